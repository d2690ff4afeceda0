import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { symlinkSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { calicoLsp } from '../support/cli.js';
import { CODE_ACTIONS, Editor } from '../support/editor.js';
import { scaffolded } from '../support/scaffold.js';
import { example, filesUnder, onDisk } from '../support/workspace.js';

const REQUEST = { name: 'Lantern', scope: 'Namespaced', status: true, shortNames: ['ln'] };
const ARGS = ['new', 'Lantern', '--scope', 'Namespaced', '--status', '--short-name', 'ln', '--root'];
const CRD = 'api/config/crd/projectcalico.org_lanterns.yaml';
const TYPE = 'api/pkg/apis/projectcalico/v3/lantern.go';

describe('a new Kind, from the two fronts', () => {
  let editor;
  let byHand;
  let expected;
  before(async () => {
    byHand = scaffolded(example, REQUEST).after;
    const root = onDisk(example);
    calicoLsp([...ARGS, root, '--write']);
    expected = filesUnder(root);
    const workspace = { applyEdit: true, workspaceEdit: { documentChanges: true, resourceOperations: ['create'] } };
    editor = await Editor.start(onDisk(example), { capabilities: { workspace, textDocument: CODE_ACTIONS } });
    editor.connection.onNotification('window/showMessage', () => {});
  });
  after(() => editor.stop());

  function applied(files, { documentChanges }) {
    const texts = { ...files };
    for (const { kind, uri, textDocument, edits } of documentChanges) {
      const path = editor.pathOf(uri ?? textDocument.uri);
      texts[path] =
        kind === 'create' ? '' : TextDocument.applyEdits(TextDocument.create(path, '', 0, texts[path]), edits);
    }
    return texts;
  }

  const command = (argument) =>
    editor.request('workspace/executeCommand', { command: 'calico.newKind', arguments: [argument] });

  it('comes with its generated files', () => {
    for (const [path, text] of Object.entries(byHand)) if (text !== example[path]) assert.equal(expected[path], text);
    assert.match(expected[CRD], /kind: Lantern\n/);
  });

  it('has its choices listed by the server', async () => {
    const { shapes, optionalLayers } = await editor.request('calico/newKindChoices', {});
    assert.deepEqual(
      shapes.map(({ label }) => label),
      ['Cluster', 'Cluster, with status', 'Namespaced', 'Namespaced, with status'],
    );
    const { report } = await command({ ...REQUEST, apply: false });
    assert.deepEqual(
      optionalLayers.map(({ name, gives }) => `--with ${name}: ${gives}`),
      report.details.at(-1).items,
    );
  });

  it('is previewed and applied by calico.newKind', async () => {
    const preview = await command({ ...REQUEST, plural: null, apply: false });
    assert.deepEqual([preview.applied, preview.leftovers], [false, []]);
    assert.match(preview.summary, /the action "Update generated files"/);
    assert.deepEqual(applied(example, preview.edit), expected);

    editor.connection.onRequest('workspace/applyEdit', ({ edit }) => ({ applied: edit.documentChanges.length > 0 }));
    assert.equal((await command({ ...REQUEST, textDocument: { uri: editor.uriOf('README.md') } })).applied, true);
    assert.deepEqual(editor.logs.splice(0), [preview.summary]);
    await assert.rejects(command({ name: 'Beacon' }), /Beacon already/);
    await assert.rejects(command({ name: 'Lantern', scope: 'Global' }), /Cluster or Namespaced/);
  });

  it('gets every layer from one code action on a type that was just typed', async () => {
    const text = expected[TYPE];
    await editor.open(TYPE, text);
    const position = { line: text.split('\n').indexOf('type Lantern struct {'), character: 0 };
    const [all, ...each] = await editor.request('textDocument/codeAction', {
      textDocument: { uri: editor.uriOf(TYPE) },
      range: { start: position, end: position },
      context: { diagnostics: [], only: ['quickfix'] },
    });
    assert.equal(all.title, 'Add all missing layers of Lantern (changes what is served, installed or permitted)');
    const fixed = applied({ ...example, [TYPE]: text }, all.edit);
    for (const [path, wanted] of Object.entries(byHand))
      if (wanted !== example[path]) assert.equal(fixed[path], wanted);
    assert.equal(fixed[CRD], expected[CRD]);
    assert.ok(each.some(({ title }) => title === 'Add Lantern to: API scheme (changes what is served or installed)'));
  });

  it('is printed as a diff that git applies, and written all or nothing', () => {
    const [patched, written] = [onDisk(example), onDisk(example)];
    execFileSync('git', ['apply'], { cwd: patched, input: calicoLsp([...ARGS, patched]).stdout, stdio: 'pipe' });
    assert.deepEqual(filesUnder(patched), expected);

    const taken = join(written, 'apiserver/pkg/registry/projectcalico/lantern');
    symlinkSync(onDisk({}), taken);
    const refused = calicoLsp([...ARGS, written, '--write']);
    assert.deepEqual([refused.status, filesUnder(written)], [2, example]);
    renameSync(taken, `${written}.link`);
    assert.equal(calicoLsp([...ARGS, written, '--write']).status, 0);
    assert.deepEqual(filesUnder(written), expected);
  });
});
