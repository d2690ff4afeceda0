import { ViewColumn, window, workspace, type Uri } from 'vscode';
import type { CrdPreview, KindTarget } from './protocol.js';
import type { ReadOnlyDocuments } from './read-only-documents.js';
import type { Server } from './server.js';
import { chooseKind, givenOrCursor } from './targets.js';

/** A Kind's CRDs beside the editor, following its unsaved text. */
export class CrdPreviews {
  /** The name of the Kind, by the URI of its preview. */
  private readonly kinds = new Map<string, string>();

  constructor(
    private readonly server: Server,
    private readonly documents: ReadOnlyDocuments,
  ) {
    // While a Kind is half typed, its last preview stays.
    server.onIndexed(() => this.refresh().catch(() => undefined));
  }

  async show(given?: Partial<KindTarget>): Promise<void> {
    // The server also knows a Kind by any type that it is made of.
    const target = await givenOrCursor(this.server, given);
    let preview = target.position && (await this.request(target));
    if (!preview) {
      const kind = await chooseKind(this.server, given);
      preview = kind && (await this.request(kind));
    }
    if (!preview) return;
    if (preview.crds.length === 0) throw new Error(`${preview.kind} has no CRD.`);
    for (const uri of this.update(preview).reverse()) {
      this.kinds.set(uri.toString(), preview.kind);
      await window.showTextDocument(uri, { viewColumn: ViewColumn.Beside, preserveFocus: true, preview: false });
    }
  }

  private async refresh(): Promise<void> {
    const open = new Set(workspace.textDocuments.flatMap(({ uri }) => this.kinds.get(uri.toString()) ?? []));
    for (const kind of open) {
      const preview = await this.request({ kind });
      if (preview) this.update(preview);
    }
  }

  private request(target: Partial<KindTarget>): Promise<CrdPreview | null> {
    return this.server.execute('calico.previewCrd', target);
  }

  private update({ crds }: CrdPreview): Uri[] {
    return crds.map(({ path, text, incomplete }) =>
      this.documents.set(
        path.replace(/[^/]*$/, 'Preview of $&'),
        incomplete ? `# Incomplete: ${incomplete}\n${text}` : text,
      ),
    );
  }
}
