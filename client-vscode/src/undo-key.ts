import { commands, Uri, window, workspace, type Disposable } from 'vscode';

/**
 * Gives the undo key to Undo Last Refactoring in the files that one has just written. The editor's own undo would
 * take back only that file's reload.
 */
export class UndoKey implements Disposable {
  private uris = new Set<string>();
  private readonly listeners = [
    window.onDidChangeActiveTextEditor(() => this.update()),
    workspace.onDidSaveTextDocument(({ uri }) => this.uris.delete(uri.toString()) && this.update()),
  ];

  async claim(uris: readonly string[]): Promise<void> {
    this.uris = new Set(uris.map((uri) => Uri.parse(uri).toString()));
    await this.update();
  }

  dispose(): void {
    for (const listener of this.listeners) listener.dispose();
  }

  private update(): Thenable<unknown> {
    const isOurs = this.uris.has(window.activeTextEditor?.document.uri.toString() ?? '');
    return commands.executeCommand('setContext', 'calico-lsp.justRefactored', isOurs);
  }
}
