// The peers run with their modules downloaded and Go's build cache warm: the first round is not counted.
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { installGopls } from '../editors/gopls.js';
import { installControllerGen, installGoTool } from '../oracle/support/go.js';
import { LINTER_VERSION } from '../oracle/support/kube-api-linter.js';
import { onDisk } from '../support/workspace.js';
import { program } from './measure.js';

const LINTER = ['sigs.k8s.io/kube-api-linter/cmd/golangci-lint-kube-api-linter', LINTER_VERSION];
const LINTER_SETTINGS = {
  version: '2',
  linters: { default: 'none', enable: ['kubeapilinter'], settings: { custom: { kubeapilinter: { type: 'module' } } } },
};

const OPENAPI_GEN = ['k8s.io/kube-openapi/cmd/openapi-gen', 'v0.0.0-20260721132016-d427ff9ee9ad'];

/** Starting and reading are not counted in it. */
export function parseAll(root) {
  const { stdout } = program([process.execPath, join(import.meta.dirname, 'parse-all.js'), root]);
  return { ms: JSON.parse(stdout).milliseconds };
}

/** Without Calico's patches it complains of a few types, but it does all of the work. */
export function controllerGen({ directory, kind }) {
  const args = ['crd:allowDangerousTypes=true', 'paths=.', 'output:stdout'];
  const result = program([installControllerGen('v0.18.0'), ...args], { cwd: directory });
  assert.match(result.stdout, new RegExp(`kind: ${kind}`), result.stderr);
  return result;
}

/** Its own cache of results is empty, or it would only repeat the last run's answer. */
export function kubeApiLinter({ directory }) {
  const scratch = onDisk({ 'settings.json': JSON.stringify(LINTER_SETTINGS) });
  const env = { ...process.env, GOLANGCI_LINT_CACHE: join(scratch, 'cache') };
  const args = ['run', '--config', join(scratch, 'settings.json'), '.'];
  const result = program([installGoTool(...LINTER), ...args], { cwd: directory, env });
  assert.match(result.stdout, /\d+ issues/, result.stderr);
  return result;
}

/** The seven generators on the API package, one after another. They write into the module, so it must be a copy. */
export function generators(subject) {
  const { module, directory } = subject;
  const modulePath = /^module (\S+)/m.exec(readFileSync(join(module, 'go.mod'), 'utf8'))[1];
  const api = `${modulePath}/${relative(module, directory)}`;
  const [, base, groupVersion] = /^(.*)\/([^/]+\/[^/]+)$/.exec(api);
  const out = `${modulePath}/benchmarked`;
  const into = (name) => ['--output-dir', `benchmarked/${name}`, '--output-pkg', `${out}/${name}`];
  const generator = (name) => installGoTool(`k8s.io/code-generator/cmd/${name}-gen`, 'v0.37.2');
  const openapi = [installGoTool(...OPENAPI_GEN), '--report-filename', '/dev/null'];
  const commands = [
    [generator('deepcopy'), '--output-file', 'zz_generated.deepcopy.go', api],
    [...openapi, ...into('names'), '--output-model-name-file', 'zz_generated.model_name.go', api],
    [...openapi, ...into('openapi'), ...new Set([api, ...referencedPackages(module)])],
    [generator('applyconfiguration'), ...into('apply'), api],
    [generator('client'), ...into('client'), '--input-base', base, '--input', groupVersion],
    [generator('lister'), ...into('listers'), api],
    [
      generator('informer'),
      ...into('informers'),
      '--versioned-clientset-package',
      `${out}/client/internalclientset`,
      '--listers-package',
      `${out}/listers`,
      api,
    ],
  ];
  const results = commands.map((command) => program(command, { cwd: module }));
  for (const { failed, stderr } of results) assert.ok(!failed, stderr);
  results.push(controllerGen(subject));
  const all = (figure) => results.map((result) => result[figure]);
  const sum = (figure) => all(figure).reduce((a, b) => a + b);
  return { ms: sum('ms'), 'CPU ms': sum('CPU ms'), 'peak MB': Math.max(...all('peak MB')) };
}

/** openapi-gen rewrites its file whole, so it needs every package whose types the committed file describes. */
function referencedPackages(module) {
  const path = join(module, 'pkg/openapi/generated.openapi.go');
  const imports = existsSync(path) ? /^import \(([^)]*)/m.exec(readFileSync(path, 'utf8'))[1] : '';
  return [...imports.matchAll(/"(.*)"/g)].map(([, each]) => each).filter((each) => !each.includes('/kube-openapi/'));
}

/** It keeps its own cache on disk, as it does for a user. */
export function goplsCommand() {
  return [join(installGopls(), 'gopls'), 'serve'];
}
