import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { createMessageConnection } from 'vscode-languageserver/node';
import { environmentWith, EXECUTABLE } from './cli.js';

/** Marks the cursor in a piece of text. `|` would not do: it occurs in patterns and CEL. */
export const CURSOR = '‸';

const OUR_SERVER = [process.execPath, EXECUTABLE, '--stdio', `--clientProcessId=${process.pid}`];

/** The capability of a client that takes code actions, and not only commands. */
export const CODE_ACTIONS = { codeAction: { codeActionLiteralSupport: { codeActionKind: { valueSet: [] } } } };

/** Drives the real server over standard input and output, as an editor does. */
export class Editor {
  diagnostics = new Map();
  progress = [];
  logs = [];
  #documents = new Map();
  #published = new EventEmitter();

  /** `overrides` replace the parameters of the initialize request. `command` starts another server, for comparison. */
  static async start(root, overrides = {}, command = OUR_SERVER) {
    const editor = new Editor(root, command);
    const parameters = {
      processId: process.pid,
      rootUri: pathToFileURL(root).href,
      capabilities: { textDocument: CODE_ACTIONS },
      ...overrides,
    };
    editor.capabilities = (await editor.request('initialize', parameters)).capabilities;
    await editor.notify('initialized', {});
    return editor;
  }

  constructor(root, [file, ...args] = OUR_SERVER) {
    this.root = root;
    this.server = spawn(file, args, { stdio: ['pipe', 'pipe', 'inherit'], env: environmentWith() });
    this.connection = createMessageConnection(this.server.stdout, this.server.stdin);
    this.connection.onNotification('textDocument/publishDiagnostics', ({ uri, version, diagnostics }) => {
      this.#published.emit(`${uri} ${version}`, diagnostics);
      this.diagnostics.set(this.pathOf(uri), diagnostics);
    });
    this.connection.onNotification('window/logMessage', ({ message }) => void this.logs.push(message));
    this.connection.onUnhandledProgress(({ value }) => this.progress.push(value));
    this.connection.onRequest('window/workDoneProgress/create', () => null);
    this.connection.onRequest('client/registerCapability', () => null);
    this.connection.listen();
  }

  uriOf(path) {
    return pathToFileURL(join(this.root, path)).href;
  }

  pathOf(uri) {
    return relative(this.root, fileURLToPath(uri)).split(sep).join('/');
  }

  request(method, ...parameters) {
    return this.connection.sendRequest(method, ...parameters);
  }

  notify(method, ...parameters) {
    return this.connection.sendNotification(method, ...parameters);
  }

  document(path) {
    return (
      this.#documents.get(path) ??
      TextDocument.create(this.uriOf(path), '', 0, readFileSync(join(this.root, path), 'utf8'))
    );
  }

  open(path, text = this.document(path).getText()) {
    const textDocument = { uri: this.uriOf(path), languageId: path.endsWith('.go') ? 'go' : 'yaml', version: 1, text };
    this.#documents.set(path, TextDocument.create(textDocument.uri, textDocument.languageId, 1, text));
    return this.notify('textDocument/didOpen', { textDocument });
  }

  /** Replaces the first occurrence of some text in an open buffer, as an incremental change. */
  replace(path, search, text) {
    const document = this.#documents.get(path);
    const start = document.getText().indexOf(search);
    assert.notEqual(start, -1, `${search} is not in ${path}`);
    return this.#splice(document, start, start + search.length, text);
  }

  /** Gives an open buffer a new text, as one incremental change from the first line that differs. */
  change(path, text) {
    const document = this.#documents.get(path);
    const before = document.getText();
    let same = 0;
    while (same < text.length && text[same] === before[same]) same++;
    const start = before.slice(0, same).lastIndexOf('\n') + 1;
    return this.#splice(document, start, before.length, text.slice(start));
  }

  #splice(document, start, end, text) {
    const contentChanges = [{ range: { start: document.positionAt(start), end: document.positionAt(end) }, text }];
    TextDocument.update(document, contentChanges, document.version + 1);
    return this.notify('textDocument/didChange', {
      textDocument: { uri: document.uri, version: document.version },
      contentChanges,
    });
  }

  close(path) {
    this.#documents.delete(path);
    return this.notify('textDocument/didClose', { textDocument: { uri: this.uriOf(path) } });
  }

  /** The parameters of a request at the cursor in some text that the file holds. */
  at(path, marked) {
    const document = this.document(path);
    const start = document.getText().indexOf(marked.replace(CURSOR, ''));
    assert.notEqual(start, -1, `${marked} is not in ${path}`);
    return { textDocument: { uri: document.uri }, position: document.positionAt(start + marked.indexOf(CURSOR)) };
  }

  ask(method, path, marked, extra = {}) {
    return this.request(`textDocument/${method}`, { ...this.at(path, marked), ...extra });
  }

  /** `path: text` for a location. */
  describe({ uri, range }) {
    return `${this.pathOf(uri)}: ${this.document(this.pathOf(uri)).getText(range)}`;
  }

  /** The first diagnostics that are sent for a buffer as it is now. To be called straight after the edit. */
  async nextDiagnostics(path) {
    const { uri, version } = this.document(path);
    return (await once(this.#published, `${uri} ${version}`))[0];
  }

  /** Every diagnostic, with its path, once the server has caught up with all that it was told. */
  async findings() {
    await this.request('calico/settled');
    return [...this.diagnostics].flatMap(([path, diagnostics]) =>
      diagnostics.map((diagnostic) => ({ path, ...diagnostic })),
    );
  }

  /** Resolves to the exit status. */
  async exit() {
    await this.request('shutdown');
    const exited = once(this.server, 'exit');
    await this.notify('exit');
    const [status] = await exited;
    this.connection.dispose();
    return status;
  }

  async stop() {
    const status = await this.exit();
    assert.deepEqual({ status, logs: this.logs }, { status: 0, logs: [] });
  }
}
