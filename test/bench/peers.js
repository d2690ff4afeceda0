// The peers run with their modules downloaded and Go's build cache warm: the first round is not counted.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { installGopls } from '../editors/gopls.js';
import { installControllerGen, installGoTool } from '../oracle/support/go.js';
import { onDisk } from '../support/workspace.js';
import { program } from './measure.js';

const LINTER = ['sigs.k8s.io/kube-api-linter/cmd/golangci-lint-kube-api-linter', 'v0.0.0-20260716143926-092fe0c72997'];
const LINTER_SETTINGS = {
  version: '2',
  linters: { default: 'none', enable: ['kubeapilinter'], settings: { custom: { kubeapilinter: { type: 'module' } } } },
};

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

/** It keeps its own cache on disk, as it does for a user. */
export function goplsCommand() {
  return [join(installGopls(), 'gopls'), 'serve'];
}
