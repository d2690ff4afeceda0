import assert from 'node:assert/strict';
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { CancellationTokenSource, LSPErrorCodes } from 'vscode-languageserver';
import { pathAfter } from '../../server/src/workspace/moves.js';
import { calicoLsp } from '../support/cli.js';
import { CODE_ACTIONS, Editor } from '../support/editor.js';
import { example, filesUnder, onDisk } from '../support/workspace.js';

const BEACON = 'api/pkg/apis/projectcalico/v3/beacon.go';
const ROLE = 'manifests/calicoctl.yaml';
const MOVING = {
  textDocument: CODE_ACTIONS,
  workspace: { applyEdit: true, workspaceEdit: { documentChanges: true, resourceOperations: ['rename'] } },
};

function renamedByCommand(files) {
  const root = onDisk(files);
  assert.equal(calicoLsp(['rename', 'Beacon', 'Signal', '--write', '--root', root]).status, 0);
  return filesUnder(root);
}

describe('rename in an editor', () => {
  let editor;
  let messages;

  async function start(overrides) {
    editor = await Editor.start(onDisk(example), overrides);
    messages = [];
    editor.connection.onNotification('window/showMessage', ({ message }) => void messages.push(message));
    editor.connection.onNotification('window/logMessage', () => {});
  }

  function applied(files, { changes = {}, documentChanges = [] }) {
    const texts = { ...files };
    const edited = documentChanges.flatMap(({ textDocument, edits }) => (edits ? [[textDocument.uri, edits]] : []));
    for (const [uri, edits] of [...Object.entries(changes), ...edited])
      texts[editor.pathOf(uri)] = TextDocument.applyEdits(
        TextDocument.create(uri, '', 0, texts[editor.pathOf(uri)]),
        edits,
      );
    const moves = documentChanges
      .filter(({ kind }) => kind === 'rename')
      .map(({ oldUri, newUri }) => ({ from: editor.pathOf(oldUri), to: editor.pathOf(newUri) }));
    return Object.fromEntries(Object.entries(texts).map(([path, text]) => [pathAfter(moves, path), text]));
  }

  const command = (argument) =>
    editor.request('workspace/executeCommand', { command: 'calico.renameKind', arguments: [argument] });

  afterEach(() => editor.stop());

  it('names the buffers in a moved directory too, for Helix alone', async () => {
    const movesUnder = async (name) => {
      await start({ capabilities: MOVING, clientInfo: { name } });
      const { edit } = await command({ kind: 'Beacon', newName: 'Signal', apply: false });
      return edit.documentChanges.flatMap(({ newUri = '' }) => /projectcalico\/(signal.*)/.exec(newUri)?.[1] ?? []);
    };
    assert.deepEqual(await movesUnder('Neovim'), ['signal']);
    await editor.stop();
    assert.deepEqual(await movesUnder('helix'), ['signal', 'signal/storage.go', 'signal/strategy.go']);
  });

  it('edits unsaved buffers at their versions, and only from the name of a Kind', async () => {
    await start({ capabilities: MOVING });
    await editor.open(BEACON);
    await editor.replace(BEACON, 'type Beacon struct', 'var /* 😀 */ first *Beacon\n\ntype Beacon struct');
    const files = { ...example, [BEACON]: editor.document(BEACON).getText() };
    assert.equal(await editor.ask('prepareRename', BEACON, 'type Beacon‸Spec'), null);
    assert.equal((await editor.ask('prepareRename', BEACON, 'type Bea‸con struct')).placeholder, 'Beacon');

    const edit = await editor.ask('rename', BEACON, 'type Bea‸con struct', { newName: 'Signal' });
    assert.deepEqual(applied(files, edit), renamedByCommand(files));
    assert.equal(
      edit.documentChanges.find((each) => each.textDocument?.uri === editor.uriOf(BEACON)).textDocument.version,
      2,
    );
    assert.match(messages[0], /not migrated/);
    await assert.rejects(
      editor.ask('rename', BEACON, 'type Bea‸con struct', { newName: 'Harbor' }),
      /There is a Kind Harbor/,
    );
  });

  it('answers while it plans, and takes in what is typed, saved or cancelled meanwhile', async () => {
    await start({ capabilities: MOVING });
    await Promise.all([BEACON, ROLE].map((path) => editor.open(path)));
    await editor.findings();
    const at = { ...editor.at(BEACON, 'type Bea‸con struct'), newName: 'Signal' };
    const [closed, added] = [BEACON.replace('beacon', 'harbor'), '\nvar first Beacon\n'];
    appendFileSync(join(editor.root, closed), added);
    const planning = editor.request('textDocument/rename', at);
    const hover = editor.ask('hover', BEACON, '+gen‸client');
    assert.ok((await Promise.race([planning, hover])).contents);
    await editor.replace(ROLE, '- beacons', '- others\n      - beacons');
    const files = { ...example, [closed]: example[closed] + added, [ROLE]: editor.document(ROLE).getText() };
    assert.deepEqual(applied(files, await planning), renamedByCommand(files));

    const source = new CancellationTokenSource();
    const [cancelled, overtaken] = [[source.token], []].map((token) =>
      editor.request('textDocument/rename', at, ...token),
    );
    await editor.ask('hover', BEACON, '+gen‸client');
    source.cancel();
    void editor.replace(BEACON, 'type Beacon struct', '\ntype Beacon struct');
    await Promise.all([
      assert.rejects(cancelled, { code: LSPErrorCodes.RequestCancelled }),
      assert.rejects(overtaken, { code: LSPErrorCodes.ContentModified }),
    ]);
  });

  it('leaves Go code to gopls, and offers the command there', async () => {
    await start({ capabilities: MOVING, initializationOptions: { besideGopls: true } });
    assert.equal(await editor.ask('rename', BEACON, 'type Bea‸con struct', { newName: 'Signal' }), null);
    assert.equal((await editor.ask('prepareRename', ROLE, '- bea‸cons')).placeholder, 'Beacon');

    const { textDocument, position } = editor.at(BEACON, 'type Bea‸con struct');
    const range = { start: position, end: position };
    const [action] = await editor.request('textDocument/codeAction', {
      textDocument,
      range,
      context: { diagnostics: [] },
    });
    const [target] = action.command.arguments;
    const requests = [];
    editor.connection.onRequest('workspace/applyEdit', ({ edit }) => ({ applied: requests.push(edit) === 1 }));
    const preview = await command({ ...target, newName: 'Signal', plural: 'signalz', apply: false, diff: true });
    assert.deepEqual([preview.applied, requests], [false, []]);
    assert.match(preview.summary, /Signal \(signalz\)/);
    assert.ok(preview.leftovers.some(({ reason, path }) => reason === 'shortName' && path === BEACON));
    assert.match(preview.diff, /^-type Beacon struct \{\n\+\/\/ Signal is .*\n\+type Signal struct \{$/m);
    assert.deepEqual(preview.brief.split('\n').slice(0, 2), [preview.report.headline, ...preview.report.next]);
    assert.ok(preview.summary.startsWith(`${preview.brief}\n\nChanges by layer:\n  API type `));
    const { after } = preview.leftovers.find(({ reason, path }) => reason === 'shortName' && path === BEACON);
    assert.equal(after.path, BEACON.replace('beacon', 'signal'));
    assert.match(after.text, /shortName=/);
    assert.equal(preview.files.find(({ uri }) => uri === editor.uriOf(BEACON)).newUri, after.uri);

    assert.deepEqual((await command({ kind: 'Beacon', newName: 'Signal' })).edit, requests[0]);
    await assert.rejects(command({ kind: 'Beacon', newName: 'Signal' }), /did not apply/);
    await assert.rejects(command({ kind: 'Baecon', newName: 'Signal' }), /The nearest is Beacon/);
    await assert.rejects(command(target), /needs newName/);
  });

  it('keeps paths and import paths for an editor that cannot move files, and says so', async () => {
    await start();
    const after = applied(example, await editor.ask('rename', BEACON, 'type Bea‸con struct', { newName: 'Signal' }));
    assert.match(after[BEACON], /type Signal struct/);
    assert.match(after['apiserver/pkg/registry/projectcalico/rest/storage_calico.go'], /calicobeacon ".*\/beacon"/);
    assert.match(messages[0], /cannot move files[^]*v3\/beacon\.go \(should be .*signal\.go\)/);
  });
});
