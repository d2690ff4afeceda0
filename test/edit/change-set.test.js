import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { ChangeSet, OverlapError } from '../../server/src/edit/change-set.js';
import { diffOf } from '../../server/src/edit/diff.js';
import { workspaceEditOf } from '../../server/src/lsp/workspace-edit.js';
import { Decisions } from '../../server/src/refactor/rename/decisions.js';
import { SourceFile } from '../../server/src/workspace/source-file.js';
import { snapshotOf } from '../support/analysis.js';
import { Workspace } from '../../server/src/workspace/workspace.js';
import { writeChanges } from '../../server/src/workspace/write.js';
import { filesUnder, onDisk } from '../support/workspace.js';

const FILES = { 'a.go': 'one\ntwo\n', 'old/b.go': '\ufeffbee\r\n', 'gone/c.go': '\ufeffsea' };

const textsOf = ({ files }) =>
  Object.fromEntries(files.map((file) => [file.path, (file.hasByteOrderMark ? '\ufeff' : '') + file.text]));
const editOf = (file, start, end, newText) => ({ file, span: { start, end }, newText });

/** Steps such as `move old new`, as a change set of a snapshot. */
function changesOf(snapshot, steps) {
  const changes = new ChangeSet();
  for (const [verb, path, argument] of steps.split(', ').map((step) => step.split(' '))) {
    if (verb === 'edit') changes.edit([editOf(snapshot.file(path), 0, 1, argument)]);
    if (verb === 'create') changes.create(path, argument);
    if (verb === 'move') changes.move({ from: path, to: argument });
    if (verb === 'delete') changes.delete(snapshot.file(path));
  }
  return changes;
}

describe('a change set', () => {
  const ALL = 'edit a.go X, edit old/b.go Y, move old new, delete gone/c.go, create new/sub/d.go dee';
  const AFTER = { 'a.go': 'Xne\ntwo\n', 'new/b.go': '\ufeffYee\r\n', 'new/sub/d.go': 'dee' };
  const open = () => new Workspace(onDisk(FILES));

  for (const steps of [
    'edit a.go X, edit a.go Y',
    'edit a.go X, delete a.go',
    'delete a.go, edit a.go X',
    'delete a.go, move a.go z.go',
    'create z.go X, create z.go Y',
    'create z.go X, move a.go z.go',
    'move a.go z.go, move a.go y.go',
    'move old z, move gone z',
  ])
    it(`refuses ${steps}`, () => assert.throws(() => changesOf(open().snapshot, steps), OverlapError));

  it('gives the same files each time that it is applied, until it changes', () => {
    const snapshot = snapshotOf({ 'a.go': 'package a\n' });
    const file = snapshot.file('a.go');
    const changes = new ChangeSet().setText(file, 'package b\n');
    const result = () => changes.appliedTo(snapshot).file('a.go');
    assert.equal(result().version, result().version);
    changes.edit([{ file, span: { start: 0, end: 0 }, newText: '// B.\n' }]);
    assert.equal(result().text, '// B.\npackage b\n');
    changes.move({ from: 'a.go', to: 'b.go' }).create('a.go', 'package c\n');
    assert.equal(result().text, 'package c\n');
    assert.equal(changes.appliedTo(snapshot).file('b.go').text, '// B.\npackage b\n');
  });

  it('keeps the order of insertions at one place, and counts a repeated edit once', () => {
    const file = open().snapshot.file('a.go');
    const edits = [editOf(file, 0, 3, '1'), ...['b', 'a', 'b'].map((text) => editOf(file, 0, 0, text))];
    assert.equal(new ChangeSet().edit(edits).results().get(file), 'ba1\ntwo\n');
  });

  it('gives the same files in a snapshot, through its diff and on disk, and its inverse undoes it', () => {
    const [workspace, patched] = [open(), onDisk(FILES)];
    const { snapshot, root } = workspace;
    const changes = changesOf(snapshot, ALL);
    const after = changes.appliedTo(snapshot);
    assert.deepEqual(textsOf(after), AFTER);
    assert.deepEqual(textsOf(snapshot), FILES);
    execFileSync('git', ['apply', '--whitespace=nowarn'], { cwd: patched, input: diffOf(changes, snapshot.files) });
    assert.deepEqual(filesUnder(patched), AFTER);
    writeChanges(workspace, changes);
    assert.deepEqual(filesUnder(root), AFTER);
    assert.deepEqual(readdirSync(root), ['a.go', 'new']);

    assert.deepEqual(textsOf(changes.inverse(after).appliedTo(after)), FILES);
    writeChanges(workspace, changes.inverse());
    assert.deepEqual(filesUnder(root), FILES);
  });

  it('becomes a workspace edit, unless the editor cannot delete', () => {
    const changes = changesOf(open().snapshot, ALL);
    const editFor = (...resourceOperations) =>
      workspaceEditOf(
        changes,
        { uriOf: (path) => path },
        { capabilities: { workspace: { workspaceEdit: { resourceOperations } } }, documents: new Map() },
      );
    assert.deepEqual(
      editFor('create', 'rename', 'delete').documentChanges.flatMap(({ kind, uri, oldUri }) =>
        kind ? `${kind} ${uri ?? oldUri}` : [],
      ),
      ['delete gone/c.go', 'create old/sub/d.go', 'rename old'],
    );
    assert.throws(() => editFor('create', 'rename'), /gone\/c\.go must be deleted/);
  });

  for (const [first, second] of [
    [ALL, 'edit a.go ZZ, edit new/b.go Z, edit new/sub/d.go Z'],
    [ALL, 'delete a.go, delete new/sub/d.go, create gone/c.go \ufeffagain'],
    [ALL, 'move new newer, move a.go z.go'],
    [ALL, 'move new/b.go new/z.go, move new/sub new/other'],
    ['move a.go z.go', 'edit z.go Z, create a.go fresh'],
    ['move a.go z.go', 'delete z.go'],
    ['delete a.go, move old new', 'edit new/b.go Z'],
    ['create n.go en', 'move n.go m.go'],
  ]) {
    it(`composes "${first}" with "${second}"`, () => {
      const workspace = open();
      const { snapshot } = workspace;
      const earlier = changesOf(snapshot, first);
      const between = earlier.appliedTo(snapshot);
      const later = changesOf(between, second);
      const [both, expected] = [earlier.followedBy(later, snapshot), textsOf(later.appliedTo(between))];
      assert.deepEqual(textsOf(both.appliedTo(snapshot)), expected);
      writeChanges(workspace, both);
      assert.deepEqual(filesUnder(workspace.root), expected);
      writeChanges(workspace, both.inverse());
      assert.deepEqual(filesUnder(workspace.root), FILES);
    });
  }
});

describe("a rename's edits", () => {
  const draftOf = (...edits) => {
    const [decisions, file] = [new Decisions(), SourceFile.withText('a.go', 'one two')];
    for (const [start, end, text] of edits) decisions.edit(file, { start, end }, text);
    return [...decisions.edits().values()].flat().map(({ newText }) => newText);
  };

  it('give way to a wider one', () => assert.deepEqual(draftOf([0, 3, 'part'], [0, 7, 'whole']), ['whole']));

  it('must not otherwise overlap', () => {
    assert.throws(() => draftOf([0, 5, 'a'], [4, 7, 'b']), OverlapError);
    assert.throws(() => draftOf([0, 3, 'a'], [0, 3, 'b']), OverlapError);
  });
});
