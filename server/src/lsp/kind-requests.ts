import {
  SymbolKind,
  type CancellationToken,
  type Connection,
  type Location as LspLocation,
  type ReferenceParams,
  type SymbolInformation,
} from 'vscode-languageserver';
import { belongsToGopls, definitionsOf, findKinds, kindsIn, registrationsOf, type KindInfo } from '../service/index.js';
import type { Snapshot } from '../workspace/snapshot.js';
import type { Location } from '../workspace/source-file.js';
import { rangeOf, type Folder } from './folder.js';
import { GO_TO_REGISTRATION } from './go-to-registration.js';
import { atCursor, indexedSnapshot } from './requests.js';
import type { Session } from './session.js';

function locationsIn(folder: Folder, locations: readonly Location[]): LspLocation[] | undefined {
  return locations.length > 0 ? locations.map((location) => folder.locationOf(location)) : undefined;
}

function symbolOf(folder: Folder, kind: KindInfo): SymbolInformation {
  const location = folder.locationOf(kind.declaration);
  return {
    name: kind.name,
    kind: SymbolKind.Struct,
    containerName: `${kind.apiVersion} ${kind.plural}`,
    location,
  };
}

/** Navigation between a Kind and its registrations, lenses and symbols. */
export function serveKindRequests(connection: Connection, session: Session): void {
  const { folders } = session;
  const declaredIn = async (uri: string, token: CancellationToken): Promise<{ folder: Folder; kind: KindInfo }[]> => {
    const { folder, file } = folders.locate(uri) ?? {};
    if (!folder || !file?.includes('ObjectMeta')) return [];
    return kindsIn(await indexedSnapshot(folder, token), file).map((kind) => ({ folder, kind }));
  };

  connection.onDefinition(
    atCursor(folders, async ({ folder, file, offset }, _params, token) => {
      if (session.besideGopls && belongsToGopls(file, offset)) return undefined;
      return locationsIn(folder, definitionsOf(await indexedSnapshot(folder, token), file, offset));
    }),
  );
  connection.onImplementation(
    atCursor(folders, async ({ folder, file, offset }, _params, token) =>
      locationsIn(folder, registrationsOf(await indexedSnapshot(folder, token), file, offset, false)),
    ),
  );
  connection.onReferences(
    atCursor(folders, async ({ folder, file, offset }, { context }: ReferenceParams, token) =>
      locationsIn(
        folder,
        registrationsOf(await indexedSnapshot(folder, token), file, offset, context?.includeDeclaration),
      ),
    ),
  );

  connection.onCodeLens(async ({ textDocument }, token) =>
    (await declaredIn(textDocument.uri, token)).map(({ kind }) => {
      const range = rangeOf(kind.declaration);
      const target = { textDocument, position: range.start, prompt: true };
      return { range, command: { title: kind.summary, command: GO_TO_REGISTRATION, arguments: [target] } };
    }),
  );
  connection.onDocumentSymbol(async ({ textDocument }, token) =>
    (await declaredIn(textDocument.uri, token)).map(({ folder, kind }) => symbolOf(folder, kind)),
  );
  connection.onWorkspaceSymbol(async ({ query }, token) => {
    const snapshots = new Map<Folder, Snapshot>();
    for (const folder of folders.all) snapshots.set(folder, await indexedSnapshot(folder, token));
    return findKinds(snapshots, query).map(([folder, kind]) => symbolOf(folder, kind));
  });
}
