import { commands, Uri, window, workspace, type ExtensionContext } from 'vscode';
import { showApiDiff } from './api-diff.js';
import { CrdPreviews } from './crd-preview.js';
import { KindsTree } from './kinds-tree.js';
import { LeftoversTree } from './leftovers-tree.js';
import { newKind } from './new-kind.js';
import { ReadOnlyDocuments } from './read-only-documents.js';
import { plain, Refactorings } from './refactorings.js';
import { goToRegistration } from './registrations.js';
import { renameKind } from './rename.js';
import { Server, SHOW_RULE, type Action } from './server.js';
import { UndoKey } from './undo-key.js';

let running: Server | undefined;

export async function activate(context: ExtensionContext): Promise<void> {
  const output = window.createOutputChannel('Calico API Types', { log: true });
  const actions = new Map<string, Action>();
  const server = (running = new Server(context, output, actions));
  const documents = new ReadOnlyDocuments();
  const leftovers = new LeftoversTree();
  const undoKey = new UndoKey();
  const refactorings = new Refactorings(server, documents, leftovers, undoKey);
  const crds = new CrdPreviews(server, documents);

  const register = (name: string, action: Action): void => {
    const reporting: Action = async (target) => {
      try {
        await action(target);
      } catch (error) {
        void window.showErrorMessage(plain(error instanceof Error ? error.message : String(error)));
      }
    };
    actions.set(`calico.${name}`, reporting);
    context.subscriptions.push(commands.registerCommand(`calico-lsp.${name}`, reporting));
  };
  register('goToRegistration', (target) => goToRegistration(server, target));
  register('renameKind', (target) => renameKind(server, refactorings, target));
  register('renameField', (target) => renameKind(server, refactorings, target, true));
  register('newKind', () => newKind(server, refactorings));
  register('applyPreview', () => refactorings.apply());
  register('discardPreview', () => refactorings.discard());
  register('undoRefactoring', () => refactorings.undo());
  register('applyFix', (target) => refactorings.run('Quick fix', 'calico.applyFix', target ?? {}));
  register('updateGenerated', (target) => {
    const uri = target?.textDocument?.uri ?? window.activeTextEditor?.document.uri.toString();
    return refactorings.run('Update generated files', 'calico.updateGenerated', { uri });
  });
  register('apiDiff', () => showApiDiff(server, documents));
  register('previewCrd', (target) => crds.show(target));

  context.subscriptions.push(
    output,
    undoKey,
    commands.registerCommand('calico-lsp.restart', () => server.restart()),
    commands.registerCommand(SHOW_RULE, (page: string) =>
      commands.executeCommand('markdown.showPreview', Uri.file(page)),
    ),
    commands.registerCommand('calico-lsp.showOutput', () => output.show()),
    commands.registerCommand('calico-lsp.clearLeftovers', () => leftovers.show([])),
    window.registerTreeDataProvider('calico-lsp.kinds', new KindsTree(server)),
    window.registerTreeDataProvider(LeftoversTree.id, leftovers),
    workspace.registerTextDocumentContentProvider(ReadOnlyDocuments.scheme, documents),
  );
  await server.restart();
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
