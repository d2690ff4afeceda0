import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { EXECUTABLE } from '../support/cli.js';
import { Editor } from '../support/editor.js';
import { goFile, onDisk } from '../support/workspace.js';

const FILES = { 'types.go': goFile('// +kubebuilder:validation:MinLenght=1\ntype Name string') };

describe('the life cycle', () => {
  it('refuses requests before initialize and after shutdown', async () => {
    const editor = new Editor(onDisk(FILES));
    const initialize = () => editor.request('initialize', { processId: null, rootUri: null, capabilities: {} });
    await assert.rejects(editor.request('workspace/symbol', { query: '' }), { code: -32002 });
    await initialize();
    await assert.rejects(initialize(), { code: -32600 });
    await editor.request('shutdown');
    await assert.rejects(editor.request('workspace/symbol', { query: '' }), { code: -32600 });
    const exited = once(editor.server, 'exit');
    await editor.notify('exit');
    assert.deepEqual(await exited, [0, null]);
    editor.connection.dispose();
  });

  it('ends in silence when its output is closed', async () => {
    const server = spawn(process.execPath, [EXECUTABLE, '--stdio']);
    server.stdout.destroy();
    const body = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'initialize', params: { capabilities: {} } });
    server.stdin.write(`Content-Length: ${body.length}\r\n\r\n${body}`);
    assert.deepEqual(await Promise.all([text(server.stderr), once(server, 'exit')]), ['', [1, null]]);
  });
});

describe('a client that takes only commands', () => {
  for (const applyEdit of [true, false]) {
    it(`gets a quick fix as one, and ${applyEdit ? 'its edit' : 'no edit unless it takes edits'}`, async () => {
      const editor = await Editor.start(onDisk(FILES), { capabilities: { workspace: { applyEdit } } });
      const [edits, messages] = [[], []];
      editor.connection.onRequest('workspace/applyEdit', ({ edit }) => ({ applied: edits.push(edit) > 0 }));
      editor.connection.onNotification('window/showMessage', ({ message }) => void messages.push(message));
      const [{ range }] = await editor.findings();
      const params = { textDocument: { uri: editor.uriOf('types.go') }, range, context: { diagnostics: [] } };
      const [command] = await editor.request('textDocument/codeAction', params);
      assert.deepEqual(Object.keys(command), ['title', 'command', 'arguments']);
      assert.deepEqual(await editor.request('workspace/executeCommand', command), { applied: applyEdit });
      await editor.stop();
      assert.equal(editor.capabilities.codeActionProvider, true);
      assert.deepEqual([edits.length, messages.length], applyEdit ? [1, 0] : [0, 1]);
    });
  }
});
