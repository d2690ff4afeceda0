import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { PROJECT } from './support/workspace.js';

describe('a test that runs no assertion', () => {
  it('fails, in a parallel run too, and the others go on', () => {
    const mocha = ['node_modules/mocha/bin/mocha.js', '--parallel', '--jobs=2', '--reporter=json'];
    const { stdout } = spawnSync(process.execPath, [...mocha, 'test/fixtures/assertions.js'], { cwd: PROJECT });
    const { passes, failures, pending } = JSON.parse(stdout);
    assert.deepEqual(
      [passes, failures, pending].map((tests) => tests.map(({ title }) => title.split(' ')[0])),
      [['passes', 'passes'], ['fails', 'fails', 'fails'], ['is']],
    );
  });
});
