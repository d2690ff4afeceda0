import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const TOOLS = fileURLToPath(new URL('../../../.ci/tools', import.meta.url));
const PROGRAMS = fileURLToPath(new URL('../programs', import.meta.url));

/** Runs a program to its end and returns what it printed. */
export function run(file, args, options = {}) {
  return execFileSync(file, args, { encoding: 'utf8', maxBuffer: 1 << 28, stdio: 'pipe', ...options });
}

/** Installs a Go command, unless it is there already, and returns the path of its binary. */
export function installGoTool(importPath, version) {
  const name = importPath.split('/').at(-1);
  const folder = join(TOOLS, `${name}-${version}`);
  const binary = join(folder, name);
  if (!existsSync(binary))
    run('go', ['install', `${importPath}@${version}`], { env: { ...process.env, GOBIN: folder } });
  return binary;
}

export function installControllerGen(version) {
  return installGoTool('sigs.k8s.io/controller-tools/cmd/controller-gen', version);
}

/** Builds one of `programs/` against a version of a module, and returns a function from questions to its answers. */
export function buildOracle(program, module, version) {
  const source = readFileSync(join(PROGRAMS, program, 'main.go'));
  const folder = join(TOOLS, `oracle-${program}-${version}`);
  const binary = join(folder, createHash('sha256').update(source).digest('hex').slice(0, 12));
  if (!existsSync(binary)) {
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, 'main.go'), source);
    writeFileSync(join(folder, 'go.mod'), `module oracle\n\ngo 1.24\n\nrequire ${module} ${version}\n`);
    run('go', ['build', '-mod=mod', '-o', binary, '.'], { cwd: folder });
  }
  return (questions) => JSON.parse(run(binary, [], { input: JSON.stringify(questions) }));
}

export function controllerToolsOracle(version) {
  return buildOracle('controller-tools', 'sigs.k8s.io/controller-tools', version);
}

export function gengoOracle() {
  return buildOracle('gengo', 'k8s.io/code-generator', 'v0.37.2');
}

/** `go vet` type-checks the tests too. */
export function assertCompiles(root, modules = ['.']) {
  for (const module of modules) run('go', ['vet', '-trimpath', './...'], { cwd: join(root, module) });
  assert.equal(run('gofmt', ['-l', '.'], { cwd: root }), '');
}
