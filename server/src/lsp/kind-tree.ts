import { CancellationToken, type Connection, type TextDocumentPositionParams } from 'vscode-languageserver';
import { kindAtOffset, kindsIn, type KindInfo } from '../service/index.js';
import type { Folder } from './folder.js';
import { atCursor, indexedSnapshot, type Cursor } from './requests.js';
import type { Session } from './session.js';

/** What a client needs for a list or a tree of Kinds. The layers are asked for apart, as they are far more. */
export function serveKindTree(connection: Connection, { folders }: Session): void {
  const kindAtCursor = atCursor(folders, (cursor) => {
    const kind = kindAt(cursor);
    return kind && [kindOf(cursor.folder, kind)];
  });
  connection.onRequest(
    'calico/kinds',
    async (params: Partial<TextDocumentPositionParams> | null, given?: CancellationToken) => {
      // A request with no parameters is passed only its token.
      const token = given ?? CancellationToken.None;
      const { textDocument, position } = params ?? {};
      if (textDocument && position) return (await kindAtCursor({ textDocument, position }, token)) ?? [];
      const indexed = await Promise.all(
        folders.all.map(async (folder) => ({ folder, snapshot: await indexedSnapshot(folder, token) })),
      );
      return indexed.flatMap(({ folder, snapshot }) => kindsIn(snapshot).map((kind) => kindOf(folder, kind)));
    },
  );
  connection.onRequest('calico/layers', atCursor(folders, layersAt));
}

function kindAt({ folder, file, offset }: Cursor): KindInfo | undefined {
  return kindAtOffset(folder.workspace.snapshot, file, offset);
}

/** With its declaration, so that it serves as the argument of a command. */
function kindOf(folder: Folder, kind: KindInfo): object {
  const { uri, range } = folder.locationOf(kind.declaration);
  return {
    kind: kind.name,
    apiVersion: kind.apiVersion,
    summary: kind.summary,
    isComplete: kind.isComplete,
    textDocument: { uri },
    position: range.start,
  };
}

function layersAt(cursor: Cursor): object[] {
  return (kindAt(cursor)?.layers ?? []).map(({ id, title, area, status, note, gap, sites }) => ({
    layer: id,
    title,
    area,
    status,
    note,
    places: [...(gap ? [gap] : []), ...sites].map((at) => ({
      ...cursor.folder.locationOf(at),
      path: at.file.path,
    })),
  }));
}
