import { EventEmitter, Uri, type TextDocumentContentProvider } from 'vscode';

/** Text that the server made, in editors that never ask to be saved. */
export class ReadOnlyDocuments implements TextDocumentContentProvider {
  static readonly scheme = 'calico-lsp';
  private readonly changed = new EventEmitter<Uri>();
  readonly onDidChange = this.changed.event;
  private readonly texts = new Map<string, string>();

  uriOf(path: string): Uri {
    return Uri.from({ scheme: ReadOnlyDocuments.scheme, path: `/${path}` });
  }

  set(path: string, text: string): Uri {
    const uri = this.uriOf(path);
    this.texts.set(uri.path, text);
    this.changed.fire(uri);
    return uri;
  }

  provideTextDocumentContent({ path }: Uri): string | undefined {
    return this.texts.get(path);
  }
}
