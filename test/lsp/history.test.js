import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { ChangeSet } from '../../server/src/edit/change-set.js';
import { Folder } from '../../server/src/lsp/folder.js';
import { History } from '../../server/src/lsp/history.js';
import { Editor } from '../support/editor.js';
import { example, filesUnder, onDisk, pathOf, writeFiles } from '../support/workspace.js';

const FILES = {
  'gone.go': '\ufeffpackage gone\n',
  'first.go': 'package first\n',
  'old/kept.go': '\ufeffpackage old\r\n\r\n// kept\r\n',
  'old/same.go': 'package same\n',
};

describe('a plan that the server writes', () => {
  let root, folder, history, id;
  const open = (path, text) => {
    folder.open.set(path, { uri: folder.uriOf(path), version: 1 });
    folder.workspace.setBuffer(path, text);
  };
  const undo = () => history.write(history.offer(history.planUndo()).id);

  beforeEach(() => {
    [root, history] = [onDisk(FILES), new History()];
    folder = new Folder(root, true);
    open('old/kept.go', 'package old\n\n// kept\n');
    const { snapshot } = folder.workspace;
    const changes = new ChangeSet()
      .delete(snapshot.file('gone.go'))
      .setText(snapshot.file('old/kept.go'), 'package old\n\n// still\n// kept\n')
      .move({ from: 'old', to: 'new' })
      .move({ from: 'first.go', to: 'second.go' })
      .create('first.go', 'package again\n')
      .create('a/b/added.go', 'package b\n');
    ({ id } = history.offer({ folder, title: 'Shuffle', changes, files: snapshot.files }));
  });

  it('is written and undone byte for byte, and the buffer of a moved file no longer counts', () => {
    history.write(id);
    assert.deepEqual(filesUnder(root), {
      'a/b/added.go': 'package b\n',
      'first.go': 'package again\n',
      'second.go': FILES['first.go'],
      'new/kept.go': '\ufeffpackage old\r\n\r\n// still\r\n// kept\r\n',
      'new/same.go': FILES['old/same.go'],
    });
    assert.equal(folder.workspace.snapshot.file('old/kept.go'), undefined);
    assert.throws(() => history.write(id), /out of date/);
    undo();
    assert.deepEqual(filesUnder(root), FILES);
    assert.deepEqual(readdirSync(root).sort(), ['first.go', 'gone.go', 'old']);
    assert.throws(undo, /no refactoring to undo/);
  });

  for (const path of ['gone.go', 'old/kept.go', 'old/same.go']) {
    it(`is refused while ${path} has unsaved text`, () => {
      open(path, 'package typed\n');
      assert.throws(() => history.write(id), /Save or reload/);
      assert.deepEqual(filesUnder(root), FILES);
    });
  }

  it('is refused if a file was saved with other text since', () => {
    writeFiles(root, { 'gone.go': 'package needed\n' });
    assert.throws(() => history.write(id), /gone\.go has changed/);
    assert.deepEqual(filesUnder(root), { ...FILES, 'gone.go': 'package needed\n' });
  });

  for (const path of ['new/kept.go', 'new/same.go', 'a/b/added.go', 'new/later.go', 'gone.go']) {
    it(`is not undone once ${path} has been written to`, () => {
      history.write(id);
      writeFiles(root, { [path]: 'package later\n' });
      folder.workspace.refresh([path]);
      const before = filesUnder(root);
      assert.throws(undo, (error) => error.message.includes(path));
      assert.deepEqual(filesUnder(root), before);
    });
  }
});

describe('a rename that the server writes', () => {
  it('leaves the Kind once and no finding, though the editor keeps the old document open', async () => {
    const workspace = { workspaceEdit: { documentChanges: true, resourceOperations: ['create', 'rename', 'delete'] } };
    const editor = await Editor.start(onDisk(example), { capabilities: { workspace } });
    const execute = (command, argument) =>
      editor.request('workspace/executeCommand', { command, arguments: [argument] });
    await editor.open(pathOf(example, 'v3/beacon.go'));
    const { id } = await execute('calico.renameKind', { kind: 'Beacon', newName: 'Proxy', apply: false });
    await execute('calico.writePlan', { id });
    const [findings, kinds] = [await editor.findings(), await editor.request('calico/kinds', {})];
    await execute('calico.undoRefactoring', {});
    await editor.stop();
    assert.deepEqual(findings, []);
    assert.deepEqual(
      kinds.map(({ kind }) => kind).filter((kind) => /^(Beacon|Proxy)$/.test(kind)),
      ['Proxy'],
    );
    assert.deepEqual(filesUnder(editor.root), example);
  });
});
