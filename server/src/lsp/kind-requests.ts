import {
  SymbolKind,
  type CancellationToken,
  type Connection,
  type Location as LspLocation,
  type ReferenceParams,
  type SymbolInformation,
} from 'vscode-languageserver';
import { apiVersionOf, layerSummary } from '../features/checklist.js';
import { crdCounterpartsAt } from '../features/crds.js';
import { belongsToGopls, definitionsAt, registrationsAt } from '../features/navigation.js';
import { searchKinds } from '../features/symbols.js';
import type { KindEntry } from '../layouts/index.js';
import { nameLocation } from '../model/package.js';
import type { Location } from '../workspace/source-file.js';
import { rangeOf, type Folder } from './folder.js';
import { GO_TO_REGISTRATION } from './go-to-registration.js';
import { atCursor, awaitIndex } from './requests.js';
import type { Session } from './session.js';

function locationsIn(folder: Folder, locations: readonly Location[]): LspLocation[] | undefined {
  return locations.length > 0 ? locations.map((location) => folder.locationOf(location)) : undefined;
}

function symbolOf(folder: Folder, entry: KindEntry): SymbolInformation {
  const location = folder.locationOf(nameLocation(entry.kind.type));
  return {
    name: entry.kind.name,
    kind: SymbolKind.Struct,
    containerName: `${apiVersionOf(entry)} ${entry.plural}`,
    location,
  };
}

/** Navigation between a Kind and its registrations, lenses and symbols. */
export function serveKindRequests(connection: Connection, session: Session): void {
  const { folders } = session;
  const declaredIn = async (uri: string, token: CancellationToken): Promise<{ folder: Folder; entry: KindEntry }[]> => {
    const { folder, file } = folders.locate(uri) ?? {};
    if (!folder || !file?.includes('ObjectMeta')) return [];
    const { entries } = await awaitIndex(folder, token);
    return entries.filter(({ kind }) => kind.type.file === file).map((entry) => ({ folder, entry }));
  };

  connection.onDefinition(
    atCursor(folders, async ({ folder, file, offset }, _params, token) => {
      if (session.besideGopls && belongsToGopls(file, offset)) return undefined;
      const index = await awaitIndex(folder, token);
      return locationsIn(folder, [
        ...definitionsAt(index, file, offset),
        ...crdCounterpartsAt(index.project, file, offset),
      ]);
    }),
  );
  connection.onImplementation(
    atCursor(folders, async ({ folder, file, offset }, _params, token) =>
      locationsIn(folder, registrationsAt(await awaitIndex(folder, token), file, offset, false)),
    ),
  );
  connection.onReferences(
    atCursor(folders, async ({ folder, file, offset }, { context }: ReferenceParams, token) =>
      locationsIn(folder, registrationsAt(await awaitIndex(folder, token), file, offset, context?.includeDeclaration)),
    ),
  );

  connection.onCodeLens(async ({ textDocument }, token) =>
    (await declaredIn(textDocument.uri, token)).map(({ entry }) => {
      const range = rangeOf(nameLocation(entry.kind.type));
      const target = { textDocument, position: range.start, prompt: true };
      return { range, command: { title: layerSummary(entry), command: GO_TO_REGISTRATION, arguments: [target] } };
    }),
  );
  connection.onDocumentSymbol(async ({ textDocument }, token) =>
    (await declaredIn(textDocument.uri, token)).map(({ folder, entry }) => symbolOf(folder, entry)),
  );
  connection.onWorkspaceSymbol(async ({ query }, token) => {
    const owners = new Map<KindEntry, Folder>();
    for (const folder of folders.all)
      for (const entry of (await awaitIndex(folder, token)).entries) owners.set(entry, folder);
    return searchKinds([...owners.keys()], query).map((entry) => symbolOf(owners.get(entry) as Folder, entry));
  });
}
