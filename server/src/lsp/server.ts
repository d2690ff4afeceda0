import { pathToFileURL } from 'node:url';
import { setFlagsFromString } from 'node:v8';
import { TextDocument } from 'vscode-languageserver-textdocument';
import {
  ErrorCodes,
  MessageType,
  ResponseError,
  ShowMessageNotification,
  TextDocumentSyncKind,
  TextDocuments,
  type CancellationToken,
  type Connection,
  type ServerCapabilities,
} from 'vscode-languageserver/node';
import { loadGoParser } from '../syntax/go/parser.js';
import { Installation } from '../workspace/installation.js';
import { API_DIFF, apiDiffCommand } from './api-diff.js';
import { APPLY_EDIT, applyEditCommand, takesActions } from './apply-edit.js';
import { APPLY_FIX, applyFixCommand, CODE_ACTION_KINDS, serveCodeActions } from './code-actions.js';
import { COMPLETION_CAPABILITIES, serveCompletion } from './completion.js';
import { connect } from './connection.js';
import { PREVIEW_CRD, previewCrd } from './crds.js';
import { Folders } from './folders.js';
import { UPDATE_GENERATED_COMMAND, updateGeneratedCommand } from './generated.js';
import { GO_TO_REGISTRATION, goToRegistration } from './go-to-registration.js';
import { History } from './history.js';
import { serveHover } from './hover.js';
import { serveKindRequests } from './kind-requests.js';
import { serveKindTree } from './kind-tree.js';
import { NEW_KIND, newKindCommand, serveNewKindChoices } from './new-kind.js';
import { Publisher } from './publisher.js';
import { RENAME_FIELD, RENAME_KIND, renameFieldCommand, renameKindCommand, serveRename } from './rename.js';
import { shrinkAtRest } from './rest.js';
import type { Session } from './session.js';
import { UNDO_REFACTORING, undoCommand, WRITE_PLAN, writePlanCommand } from './write-commands.js';

type Command = (
  connection: Connection,
  session: Session,
  args: readonly unknown[],
  token: CancellationToken,
) => unknown;

const COMMANDS = new Map<string, Command>([
  [GO_TO_REGISTRATION, goToRegistration],
  [RENAME_KIND, renameKindCommand],
  [RENAME_FIELD, renameFieldCommand],
  [APPLY_EDIT, applyEditCommand],
  [APPLY_FIX, applyFixCommand],
  [WRITE_PLAN, writePlanCommand],
  [UNDO_REFACTORING, undoCommand],
  [API_DIFF, apiDiffCommand],
  [PREVIEW_CRD, previewCrd],
  [NEW_KIND, newKindCommand],
  [UPDATE_GENERATED_COMMAND, updateGeneratedCommand],
]);

const CAPABILITIES: ServerCapabilities = {
  positionEncoding: 'utf-16',
  textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental },
  hoverProvider: true,
  ...COMPLETION_CAPABILITIES,
  definitionProvider: true,
  implementationProvider: true,
  referencesProvider: true,
  codeActionProvider: { codeActionKinds: CODE_ACTION_KINDS, resolveProvider: true },
  renameProvider: { prepareProvider: true },
  codeLensProvider: {},
  documentSymbolProvider: { label: 'Kinds' },
  workspaceSymbolProvider: true,
  executeCommandProvider: { commands: [...COMMANDS.keys()] },
  workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
};

interface Options {
  readonly besideGopls?: unknown;
  readonly hoverLinks?: unknown;
  readonly notifyIndexed?: unknown;
  readonly writePlans?: unknown;
}

/** Serves LSP on standard input and output until the editor goes away. */
export function start(installationDirectory: string): void {
  // Each edit leaves megabytes of garbage, and by default V8 lets the heap grow fourfold before it collects.
  setFlagsFromString('--heap-growing-percent=100');
  const installation = new Installation(installationDirectory);
  const parserLoaded = loadGoParser(installation.wasm);
  const connection = connect();
  const publisher = new Publisher(connection, installation);
  const folders = new Folders({
    changed: (folder, editedPath) => publisher.schedule(folder, editedPath),
    removed: (folder) => publisher.withdraw(folder),
    warn: (message) =>
      void connection.sendNotification(ShowMessageNotification.type, { type: MessageType.Warning, message }),
  });
  const noteActivity = shrinkAtRest(folders);
  const documents = new TextDocuments(TextDocument);
  const session: Session = {
    installation,
    folders,
    documents,
    history: new History(),
    capabilities: {},
    besideGopls: false,
  };
  let initialFolders: string[] = [];

  connection.onInitialize(async (params) => {
    const { capabilities, clientInfo, workspaceFolders, rootUri, rootPath } = params;
    const options = params.initializationOptions as Options | null | undefined;
    session.capabilities = capabilities;
    session.editorName = clientInfo?.name;
    session.besideGopls = options?.besideGopls === true;
    session.hoverLinks = options?.hoverLinks !== false;
    session.writesPlans = options?.writePlans === true;
    publisher.notifiesIndexed = options?.notifyIndexed === true;
    publisher.refreshesLenses = capabilities.workspace?.codeLens?.refreshSupport === true;
    const root = rootUri ?? (rootPath ? pathToFileURL(rootPath).href : undefined);
    initialFolders = workspaceFolders?.length ? workspaceFolders.map(({ uri }) => uri) : root ? [root] : [];
    await parserLoaded;
    const codeActionProvider = takesActions(session) ? CAPABILITIES.codeActionProvider : true;
    const serverInfo = { name: 'calico-lsp', version: installation.version };
    return { capabilities: { ...CAPABILITIES, codeActionProvider }, serverInfo };
  });

  connection.onInitialized(() => {
    for (const uri of initialFolders) folders.addFolder(uri);
    if (!session.capabilities.workspace?.workspaceFolders) return;
    connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
      for (const { uri } of added) folders.addFolder(uri);
      for (const { uri } of removed) folders.removeFolder(uri);
    });
  });

  // gopls may attach to a buffer after we did.
  connection.onDidChangeConfiguration(({ settings }) => {
    const besideGopls = (settings as { calico?: Options } | null)?.calico?.besideGopls;
    if (typeof besideGopls === 'boolean') session.besideGopls = besideGopls;
  });

  documents.onDidChangeContent(({ document }) => folders.setText(document.uri, document.version, document.getText()));
  documents.onDidClose(({ document }) => folders.close(document.uri));
  documents.listen(connection);
  connection.onDidChangeWatchedFiles(({ changes }) => changes.forEach(({ uri }) => folders.noticeOnDisk(uri)));

  serveHover(connection, session);
  serveCompletion(connection, session);
  serveKindRequests(connection, session);
  serveKindTree(connection, session, publisher);
  serveCodeActions(connection, session);
  serveRename(connection, session);
  serveNewKindChoices(connection, session);
  connection.onExecuteCommand(({ command, arguments: args = [] }, token) => {
    const run = COMMANDS.get(command);
    if (!run) throw new ResponseError(ErrorCodes.InvalidParams, `There is no command ${command}.`);
    return run(connection, session, args, token);
  });
  connection.onRequest('calico/settled', async () => {
    for (const folder of folders.all) folder.watcher?.flush();
    await publisher.settled();
    return null;
  });

  connection.listen();
  process.stdin.on('data', noteActivity);
  publisher.onIdle = () => {
    noteActivity();
    // Starting is quickest with late optimisation (see main.ts), but each key runs the same code again.
    if (process.versions.node.startsWith('20.')) setFlagsFromString('--interrupt-budget=60000');
  };
}
