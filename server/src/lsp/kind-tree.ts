import { CancellationToken, type Connection, type TextDocumentPositionParams } from 'vscode-languageserver';
import { apiVersionOf, countOf, layerSummary } from '../features/checklist.js';
import { kindAround } from '../features/kind-at.js';
import type { KindEntry } from '../layouts/index.js';
import { nameLocation } from '../model/package.js';
import type { Folder } from './folder.js';
import { atCursor, awaitIndex, indexIn, type Cursor } from './requests.js';
import type { Session } from './session.js';

/** What a client needs for a list or a tree of Kinds. The layers are asked for apart, as they are far more. */
export function serveKindTree(connection: Connection, { folders }: Session): void {
  const kindAtCursor = atCursor(folders, (cursor) => {
    const entry = entryAt(cursor);
    return entry && [kindOf(cursor.folder, entry)];
  });
  connection.onRequest(
    'calico/kinds',
    async (params: Partial<TextDocumentPositionParams> | null, given?: CancellationToken) => {
      // A request with no parameters is passed only its token.
      const token = given ?? CancellationToken.None;
      const { textDocument, position } = params ?? {};
      if (textDocument && position) return (await kindAtCursor({ textDocument, position }, token)) ?? [];
      const indexed = await Promise.all(
        folders.all.map(async (folder) => ({ folder, index: await awaitIndex(folder, token) })),
      );
      return indexed.flatMap(({ folder, index }) => index.entries.map((entry) => kindOf(folder, entry)));
    },
  );
  connection.onRequest('calico/layers', atCursor(folders, layersAt));
}

function entryAt({ folder, file, offset }: Cursor): KindEntry | undefined {
  return kindAround(indexIn(folder), file, offset)?.entry;
}

/** With its declaration, so that it serves as the argument of a command. */
function kindOf(folder: Folder, entry: KindEntry): object {
  const { uri, range } = folder.locationOf(nameLocation(entry.kind.type));
  return {
    kind: entry.kind.name,
    apiVersion: apiVersionOf(entry),
    summary: layerSummary(entry),
    isComplete: countOf(entry.checklist, 'missing') === 0,
    textDocument: { uri },
    position: range.start,
  };
}

function layersAt(cursor: Cursor): object[] {
  return (entryAt(cursor)?.checklist ?? []).map(({ layer, area, status, sites, gap, reason }) => ({
    layer: layer.id,
    title: layer.title,
    area,
    status,
    note: gap?.remedy ?? reason,
    places: [...(gap?.at ? [gap.at] : []), ...sites].map((at) => ({
      ...cursor.folder.locationOf(at),
      path: at.file.path,
    })),
  }));
}
