import { CancellationToken, type Connection, type TextDocumentPositionParams } from 'vscode-languageserver';
import { kindAtOffset, kindsIn, type KindInfo } from '../service/index.js';
import type { Folder } from './folder.js';
import type { Publisher } from './publisher.js';
import { atCursor, indexedSnapshot, type Cursor } from './requests.js';
import type { Session } from './session.js';

/** What a client needs for a list or a tree of Kinds. The layers are asked for apart, as they are far more. */
export function serveKindTree(connection: Connection, { folders }: Session, publisher: Publisher): void {
  const kindAtCursor = atCursor(folders, (cursor) => {
    const kind = kindAt(cursor);
    return kind && [kindOf(cursor.folder, kind, publisher)];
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
      return indexed.flatMap(({ folder, snapshot }) =>
        kindsIn(snapshot).map((kind) => kindOf(folder, kind, publisher)),
      );
    },
  );
  connection.onRequest('calico/layers', atCursor(folders, layersAt));
}

function kindAt({ folder, file, offset }: Cursor): KindInfo | undefined {
  return kindAtOffset(folder.workspace.snapshot, file, offset);
}

/** With its declaration, so that it serves as the argument of a command. */
function kindOf(folder: Folder, kind: KindInfo, publisher: Publisher): object {
  const { uri, range } = folder.locationOf(kind.declaration);
  const severities = publisher
    .sentFor(folder, kind.declaration.file.path)
    .flatMap((each) => (each.range.start.line === range.start.line && each.severity) || []);
  return {
    kind: kind.name,
    apiVersion: kind.apiVersion,
    summary: kind.summary,
    isComplete: kind.isComplete,
    severity: severities.length > 0 ? Math.min(...severities) : undefined,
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
