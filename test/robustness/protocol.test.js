import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { EXECUTABLE } from '../support/cli.js';
import { Editor } from '../support/editor.js';
import { example, onDisk, pathOf } from '../support/workspace.js';
import { kiln, MISSPELT } from './support/kiln.js';

const BEACON = pathOf(example, 'v3/beacon.go');
const CANCELLED = -32800;

function framed(message) {
  const body = typeof message === 'string' ? message : JSON.stringify({ jsonrpc: '2.0', ...message });
  return `Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`;
}

/** The server with no client library in between. It fails on any output that is not a message. */
class Wire {
  messages = [];
  #unread = Buffer.alloc(0);

  constructor(root, { nodeOptions = [], processId = null } = {}) {
    this.uriOf = (path) => pathToFileURL(join(root, path)).href;
    this.server = spawn(process.execPath, [...nodeOptions, EXECUTABLE, '--stdio'], {
      stdio: ['pipe', 'pipe', 'ignore'],
    });
    this.exited = once(this.server, 'close');
    this.server.stdout.on('data', (bytes) => this.#read(bytes));
    this.send({ id: 'start', method: 'initialize', params: { processId, rootUri: this.uriOf(''), capabilities: {} } });
  }

  static async start(...parameters) {
    const wire = new Wire(...parameters);
    await wire.answerTo('start');
    wire.send({ method: 'initialized', params: {} });
    return wire;
  }

  /** In one write, so that the server has them all before it starts on the first. */
  send(...messages) {
    this.server.stdin.write(messages.map(framed).join(''));
  }

  async answerTo(id) {
    const find = () => this.messages.find((message) => message.id === id && !message.method);
    const ended = this.exited.then(() => 'ended');
    while (!find()) assert.notEqual(await Promise.race([once(this.server.stdout, 'data'), ended]), 'ended');
    return find();
  }

  ask(method, params) {
    const id = this.messages.length + method;
    this.send({ id, method, params });
    return this.answerTo(id);
  }

  sent(method) {
    return this.messages.filter((message) => message.method === method).map(({ params }) => params);
  }

  async hangUp() {
    this.server.stdin.end();
    await this.exited;
    assert.equal(this.#unread.toString(), '');
  }

  #read(bytes) {
    this.#unread = Buffer.concat([this.#unread, bytes]);
    for (;;) {
      const [header, length] = /^Content-Length: (\d+)\r\n\r\n/.exec(this.#unread.toString('latin1', 0, 50)) ?? [];
      if (!header || this.#unread.length < header.length + Number(length)) return;
      this.messages.push(JSON.parse(this.#unread.subarray(header.length, header.length + Number(length))));
      this.#unread = this.#unread.subarray(header.length + Number(length));
    }
  }
}

/** Node options that make the server run some code whenever it compiles a pattern with `sabotage` in it. */
function sabotage(statement) {
  const hook = `const { get } = Map.prototype;
    Map.prototype.get = function (key) { if (key === '^sabotage$') { ${statement} } return get.call(this, key); };`;
  return { nodeOptions: ['--import', `data:text/javascript,${encodeURIComponent(hook)}`] };
}

describe('the protocol', () => {
  const sabotaged = MISSPELT.replace('\tHeat', () => '\t// +kubebuilder:validation:Pattern=`^sabotage$`\n\tHeat');
  const at = (wire, path, line = 0) => ({ textDocument: { uri: wire.uriOf(path) }, position: { line, character: 6 } });
  const codesSent = (wire) =>
    wire.sent('textDocument/publishDiagnostics').flatMap(({ diagnostics }) => diagnostics.map(({ code }) => code));

  it('logs a rule that fails, and publishes the findings of the others', async () => {
    const wire = await Wire.start(onDisk({ 'types.go': sabotaged }), sabotage('throw new Error("broken");'));
    await wire.ask('calico/settled');
    assert.deepEqual(codesSent(wire), ['unknown-marker']);
    assert.match(wire.sent('window/logMessage')[0].message, /^The rule [\w-]+ failed: Error: broken\n +at /);
    await wire.hangUp();
  });

  it('logs a background task that fails, and goes on', async () => {
    const wire = await Wire.start(onDisk({ 'types.go': sabotaged }), sabotage('Promise.reject(new Error("broken"));'));
    await wire.ask('calico/settled');
    assert.equal((await wire.ask('workspace/symbol', { query: 'kiln' })).result.length, 1);
    assert.match(wire.sent('window/logMessage')[0].message, /^A task failed: Error: broken/);
    await wire.hangUp();
  });

  it("keeps a library's printing off standard output", async () => {
    const wire = await Wire.start(onDisk({ 'types.go': sabotaged }), sabotage('console.log("noise");'));
    await wire.ask('calico/settled');
    assert.deepEqual(codesSent(wire), ['unknown-marker']);
    await wire.hangUp();
  });

  it('logs a request that fails, and answers the next', async () => {
    const wire = await Wire.start(onDisk({ 'types.go': MISSPELT }));
    assert.ok((await wire.ask('textDocument/hover', { textDocument: at(wire, 'types.go').textDocument })).error);
    assert.match(wire.sent('window/logMessage')[0].message, /textDocument\/hover failed/);
    assert.equal((await wire.ask('workspace/symbol', { query: 'kiln' })).result.length, 1);
    await wire.hangUp();
  });

  it('outlives messages that make no sense', async () => {
    const wire = await Wire.start(onDisk({ 'types.go': MISSPELT }));
    const opening = (uri, text) => ({
      method: 'textDocument/didOpen',
      params: { textDocument: { uri, version: 1, text } },
    });
    wire.send(
      '{"jsonrpc":',
      'null',
      {
        method: 'textDocument/didChange',
        params: { textDocument: { uri: wire.uriOf('a.go'), version: 2 }, contentChanges: [{ text: '' }] },
      },
      { method: 'textDocument/didClose', params: { textDocument: { uri: wire.uriOf('a.go') } } },
      ...['textDocument/didOpen', 'workspace/didChangeConfiguration', 'workspace/didChangeWatchedFiles'].map(
        (method) => ({ method }),
      ),
      ...['untitled:a.go', 'file:///%zz.go', 'file:///a%00.go', 'git:/a.go?x'].map((uri) => opening(uri, kiln(''))),
    );
    for (const method of ['no/such', 'textDocument/codeAction', 'textDocument/rename', 'workspace/executeCommand'])
      assert.ok((await wire.ask(method, {})).error);
    assert.equal((await wire.ask('textDocument/hover', at(wire, 'types.go', 1e6))).result, null);
    await wire.ask('calico/settled');
    assert.deepEqual(codesSent(wire), ['unknown-marker']);
    await wire.hangUp();
  });

  it('drops each request that is cancelled before its turn', async () => {
    const wire = await Wire.start(onDisk(example));
    const line = example[BEACON].split('\n').indexOf('type Beacon struct {');
    const { position, ...document } = at(wire, BEACON, line);
    const params = {
      ...document,
      position,
      range: { start: position, end: position },
      context: { diagnostics: [] },
      query: '',
      newName: 'Lamp',
    };
    const methods = ['hover', 'completion', 'references', 'rename', 'codeLens', 'documentSymbol', 'codeAction']
      .map((name) => `textDocument/${name}`)
      .concat('workspace/symbol');
    wire.send(
      ...methods.flatMap((id) => [
        { id, method: id, params },
        { method: '$/cancelRequest', params: { id } },
      ]),
    );
    for (const id of methods) assert.deepEqual([id, (await wire.answerTo(id)).error?.code], [id, CANCELLED]);
    assert.match((await wire.ask('textDocument/hover', params)).result.contents.value, /Beacon/);
    await wire.hangUp();
  });

  it('ends when the process of its client does, though the pipes stay open', async () => {
    const client = spawn(process.execPath, ['-e', 'process.stdin.resume()']);
    const wire = await Wire.start(onDisk(example), { processId: client.pid });
    client.stdin.end();
    assert.deepEqual(await wire.exited, [1, null]);
  });

  it('asks nothing of a client with no capabilities, and sends it nothing that it cannot show', async () => {
    const editor = await Editor.start(onDisk({ ...example, 'v1/types.go': MISSPELT }), { capabilities: {} });
    const asked = [];
    for (const method of ['window/workDoneProgress/create', 'client/registerCapability'])
      editor.connection.onRequest(method, () => void asked.push(method));
    const [{ range }] = await editor.findings();
    const textDocument = { uri: editor.uriOf('v1/types.go') };
    const [action] = await editor.request('textDocument/codeAction', {
      textDocument,
      range,
      context: { diagnostics: [] },
    });
    const { items } = await editor.ask('completion', 'v1/types.go', 'validation:Max‸');
    const { contents } = await editor.ask('hover', BEACON, 'type Bea‸con struct');
    await editor.stop();
    assert.deepEqual([asked, editor.progress], [[], []]);
    assert.deepEqual(Object.keys(action.arguments[0]), ['changes']);
    assert.deepEqual(
      items.filter(({ textEdit }) => /\$[{\d]/.test(textEdit.newText)),
      [],
    );
    assert.equal(contents.kind, 'plaintext');
  });
});
