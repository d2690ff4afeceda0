import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const example = fileURLToPath(new URL('../../example', import.meta.url));

/** Runs a program that must succeed, and returns its standard output. */
function run(directory, program, ...args) {
  const { error, status, stdout, stderr } = spawnSync(program, args, { cwd: directory, encoding: 'utf8' });
  assert.ifError(error);
  assert.equal(status, 0, `${program} ${args.join(' ')} failed in ${directory}:\n${stdout}${stderr}`);
  return stdout;
}

describe('the example workspace, judged by the Go toolchain', () => {
  it('passes go vet in the API module', () => {
    run(join(example, 'api'), 'go', 'vet', './...');
  });

  it('passes go vet in the root module', () => {
    run(example, 'go', 'vet', './...');
  });

  it('is formatted as gofmt would have it', () => {
    assert.equal(run(example, 'gofmt', '-l', '.'), '');
  });
});
