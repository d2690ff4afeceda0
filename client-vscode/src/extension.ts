import { commands, window, workspace, type ExtensionContext } from 'vscode';
import { CrdPreviews } from './crd-preview.js';
import { KindsTree } from './kinds-tree.js';
import { LeftoversTree } from './leftovers-tree.js';
import { newKind } from './new-kind.js';
import { ReadOnlyDocuments } from './read-only-documents.js';
import { Refactorings } from './refactorings.js';
import { goToRegistration } from './registrations.js';
import { renameKind } from './rename.js';
import { Server, type Action } from './server.js';

let running: Server | undefined;

export async function activate(context: ExtensionContext): Promise<void> {
  const output = window.createOutputChannel('Calico API Types', { log: true });
  const actions = new Map<string, Action>();
  const server = (running = new Server(context, output, actions));
  const documents = new ReadOnlyDocuments();
  const leftovers = new LeftoversTree();
  const refactorings = new Refactorings(server, documents, leftovers);
  const crds = new CrdPreviews(server, documents);

  const register = (name: string, action: Action): void => {
    const reporting: Action = async (target) => {
      try {
        await action(target);
      } catch (error) {
        void window.showErrorMessage(error instanceof Error ? error.message : String(error));
      }
    };
    actions.set(`calico.${name}`, reporting);
    context.subscriptions.push(commands.registerCommand(`calico-lsp.${name}`, reporting));
  };
  register('goToRegistration', (target) => goToRegistration(server, target));
  register('renameKind', (target) => renameKind(server, refactorings, target));
  register('renameField', (target) => renameKind(server, refactorings, target, true));
  register('newKind', () => newKind(server, refactorings));
  register('previewCrd', (target) => crds.show(target));

  context.subscriptions.push(
    output,
    commands.registerCommand('calico-lsp.restart', () => server.restart()),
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
