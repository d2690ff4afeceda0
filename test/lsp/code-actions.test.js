import assert from 'node:assert/strict';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { CODE_ACTIONS, Editor } from '../support/editor.js';
import { onDisk } from '../support/workspace.js';

const TEXT =
  'package v1\n\n// 😀\n// +kubebuilder:validation:enum=A;B\n// kubebuilder:validation:MaxLength=3\ntype Mode string\n';

describe('code actions', () => {
  let editor;
  afterEach(() => editor.stop());

  async function actionsOnLine(line, context) {
    const position = { line, character: 0 };
    const textDocument = { uri: editor.uriOf('types.go') };
    return editor.request('textDocument/codeAction', {
      textDocument,
      range: { start: position, end: position },
      context: { diagnostics: [], ...context },
    });
  }

  it("offer the line's fix for the buffer's version, tied to its diagnostic", async () => {
    const capabilities = { textDocument: CODE_ACTIONS, workspace: { workspaceEdit: { documentChanges: true } } };
    editor = await Editor.start(onDisk({ 'types.go': TEXT }), { capabilities });
    await editor.open('types.go');
    await editor.replace('types.go', 'A;B', 'A;C');
    const [action, ...others] = await actionsOnLine(3, { diagnostics: await editor.findings() });
    const [{ textDocument, edits }] = action.edit.documentChanges;
    assert.deepEqual([others, action.kind, textDocument.version], [[], 'quickfix', 2]);
    assert.deepEqual(
      action.diagnostics.map(({ code }) => code),
      ['unknown-marker'],
    );
    assert.equal(TextDocument.applyEdits(editor.document('types.go'), edits), TEXT.replace('enum=A;B', 'Enum=A;C'));
    assert.deepEqual(await actionsOnLine(0), []);
    assert.deepEqual(await actionsOnLine(3, { only: ['refactor'] }), []);
  });

  it('apply only the safe fixes to a whole file, with plain changes for a plain client', async () => {
    const line = '// +kubebuilder:validation:MinLength=1\n';
    const withLines = (count) => `${TEXT}\n${line.repeat(count)}type Name string\n`;
    editor = await Editor.start(onDisk({ 'types.go': withLines(2) }));
    const [{ edit }] = await actionsOnLine(0, { only: ['source.fixAll'] });
    const fixed = TextDocument.applyEdits(editor.document('types.go'), edit.changes[editor.uriOf('types.go')]);
    assert.equal(fixed, withLines(1));
  });
});
