import assert from 'node:assert/strict';
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { join } from 'node:path';
import { mock } from 'node:test';
import { ChangeSet } from '../../server/src/edit/change-set.js';
import { Workspace } from '../../server/src/workspace/workspace.js';
import { writeChanges } from '../../server/src/workspace/write.js';
import { filesUnder, onDisk } from '../support/workspace.js';

const BEFORE = { 'a.go': 'a', 'old/b.go': 'b' };
const AFTER = { 'c.go': 'A', 'new/b.go': 'B' };
const MOVES = [
  { from: 'old', to: 'new' },
  { from: 'a.go', to: 'c.go' },
];

function prepare() {
  const workspace = new Workspace(onDisk(BEFORE));
  const changes = new ChangeSet();
  for (const file of workspace.snapshot.files) changes.setText(file, file.text.toUpperCase());
  for (const move of MOVES) changes.move(move);
  return { root: workspace.root, write: () => writeChanges(workspace, changes) };
}

/** Does something in place of one call of a function of `fs`. */
function atCall(name, index, instead) {
  mock.method(fs, name).mock.mockImplementationOnce(instead, index);
  syncBuiltinESMExports();
}

describe('writing a plan', () => {
  afterEach(() => {
    mock.restoreAll();
    syncBuiltinESMExports();
  });

  for (const name of ['writeFileSync', 'renameSync']) {
    it(`changes nothing if the disk is full at any ${name}`, () => {
      for (const [index, { root, write }] of [prepare(), prepare(), prepare(), prepare()].entries()) {
        atCall(name, index, () => {
          throw Object.assign(new Error('full'), { code: 'ENOSPC' });
        });
        assert.throws(write, /cannot be written \(ENOSPC\)/);
        assert.deepEqual(filesUnder(root), BEFORE);
        mock.restoreAll();
      }
    });
  }

  it('finishes in spite of Ctrl-C', () => {
    const [{ root, write }, { renameSync }] = [prepare(), fs];
    const listeners = process.listenerCount('SIGINT');
    atCall('renameSync', 1, (from, to) => {
      // Mocha would stop at a real signal.
      assert.equal(process.listenerCount('SIGINT'), listeners + 1);
      renameSync(from, to);
    });
    write();
    assert.deepEqual(filesUnder(root), AFTER);
  });

  for (const [path, message] of [
    ['old/b.go', /has changed since it was read/],
    ['c.go', /exists already/],
  ]) {
    it(`notices that ${path} was written after planning`, () => {
      const { root, write } = prepare();
      fs.writeFileSync(join(root, path), 'theirs');
      assert.throws(write, message);
      assert.deepEqual(filesUnder(root), { ...BEFORE, [path]: 'theirs' });
    });
  }
});
