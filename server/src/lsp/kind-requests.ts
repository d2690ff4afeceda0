import {
  SymbolKind,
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
import { atCursor, indexIn, projectIn } from './requests.js';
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
  const declaredIn = (uri: string): { folder: Folder; entry: KindEntry }[] => {
    const { folder, file } = folders.locate(uri) ?? {};
    const entries =
      folder && file?.includes('ObjectMeta')
        ? indexIn(folder).entries.filter(({ kind }) => kind.type.file === file)
        : [];
    return entries.flatMap((entry) => (folder ? [{ folder, entry }] : []));
  };

  connection.onDefinition(
    atCursor(folders, ({ folder, file, offset }) =>
      session.besideGopls && belongsToGopls(file, offset)
        ? undefined
        : locationsIn(folder, [
            ...definitionsAt(indexIn(folder), file, offset),
            ...crdCounterpartsAt(projectIn(folder), file, offset),
          ]),
    ),
  );
  connection.onImplementation(
    atCursor(folders, ({ folder, file, offset }) =>
      locationsIn(folder, registrationsAt(indexIn(folder), file, offset, false)),
    ),
  );
  connection.onReferences(
    atCursor(folders, ({ folder, file, offset }, { context }: ReferenceParams) =>
      locationsIn(folder, registrationsAt(indexIn(folder), file, offset, context?.includeDeclaration)),
    ),
  );

  connection.onCodeLens(({ textDocument }) =>
    declaredIn(textDocument.uri).map(({ entry }) => {
      const range = rangeOf(nameLocation(entry.kind.type));
      const target = { textDocument, position: range.start, prompt: true };
      return { range, command: { title: layerSummary(entry), command: GO_TO_REGISTRATION, arguments: [target] } };
    }),
  );
  connection.onDocumentSymbol(({ textDocument }) =>
    declaredIn(textDocument.uri).map(({ folder, entry }) => symbolOf(folder, entry)),
  );
  connection.onWorkspaceSymbol(({ query }) => {
    const owners = new Map(
      folders.all.flatMap((folder) => indexIn(folder).entries.map((entry) => [entry, folder] as const)),
    );
    return searchKinds([...owners.keys()], query).map((entry) => symbolOf(owners.get(entry) as Folder, entry));
  });
}
