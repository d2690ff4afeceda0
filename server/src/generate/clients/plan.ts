// What becomes of all the client files of one API package.
import { posix } from 'node:path';
import { clientPlural } from '../../catalog/plurals.js';
import type { Project } from '../../go/project.js';
import type { Location } from '../../workspace/source-file.js';
import { generatedTextOf } from '../generated-text.js';
import type { Output, Product } from '../generator.js';
import type { Home } from './committed.js';
import { fakePathIn, filesFrom, isWantedIn, modelFor, pathIn, type Wanted } from './kind-files.js';
import { listsOf, withEntries } from './lists.js';
import { clientsIn, pluralExceptionsOf, type Client } from './shapes.js';

export interface Planned extends Pick<Output, 'path' | 'partIn'> {
  readonly product: Product;
  readonly at?: Location;
  /** A list with its entries in the generator's order. */
  readonly sorted?: () => string | undefined;
  /** How the committed file differs, if it does. Completes "The file …". */
  readonly clause?: string;
}

/** The files refer to each other, so if one cannot be made, none is changed. */
export function planOf(project: Project, homes: readonly [Home, ...Home[]]): Planned[] {
  const clients = clientsIn(project, homes[0].api);
  const planned = homes.flatMap((home) =>
    plannedIn(
      project,
      home,
      clients.filter((each) => isWantedIn(home, each)),
    ),
  );
  const obstacle = planned.map(({ product }) => product).find((product) => product && typeof product === 'object');
  return obstacle ? planned.map((each) => (each.clause ? { ...each, product: obstacle } : each)) : planned;
}

function plannedIn({ snapshot }: Project, home: Home, clients: readonly Client[]): Planned[] {
  const kinds = clients.map((client): Wanted => {
    const own = home.kinds.find(({ name }) => name === client.name);
    const plural = own?.plural ?? pluralExceptionsOf(snapshot).get(client.name) ?? clientPlural(client.name);
    return { ...client, plural, resource: client.resource ?? plural.toLowerCase() };
  });
  const textAt = (path: string): string | undefined => {
    const file = snapshot.file(path);
    return file && generatedTextOf(file);
  };

  const written = kinds.flatMap((kind): Planned[] => {
    const { name, at } = kind;
    const clauseFor = (path: string): string => (snapshot.file(path) ? `does not fit ${name}` : 'is missing');
    const left = (cause: string, path = pathIn(home, name)): Planned[] => [
      { path, at, product: { cause }, clause: clauseFor(path) },
    ];
    const model = modelFor(snapshot, home, kind);
    if (!model) return left(`no Kind in ${home.directory} has the scope, status and verbs of ${name} to copy from`);
    const path = pathIn(home, name);
    if (snapshot.file(path) && !home.kinds.some((each) => each.path === path)) return left(`${path} is another file`);
    return [...filesFrom(snapshot, home, model, kind)].map(([each, product]) => ({
      path: each,
      at,
      product,
      clause: product === textAt(each) ? undefined : clauseFor(each),
    }));
  });

  const removal =
    kinds.length > 0 ? null : { cause: `the last ${home.family} of ${home.importPath} would have to be removed` };
  const removed = home.kinds
    .filter(({ name }) => !kinds.some((kind) => kind.name === name))
    .flatMap(({ name, path }) =>
      [path, fakePathIn(home, name)]
        .filter((each) => snapshot.file(each)?.isGenerated && !written.some((other) => other.path === each))
        .map((each) => ({ path: each, product: removal, clause: `is for ${name}, which has no client now` })),
    );

  const lists = listsOf(snapshot, home).flatMap(({ file, patterns, isExpansions, partIn }): Planned[] => {
    const part = partIn ? partIn(file.text) : { start: 0, end: file.text.length };
    if (!part) return [];
    const current = generatedTextOf(file, part);
    const isExpanded = ({ name }: Wanted): boolean =>
      !!isExpansions && !!snapshot.file(posix.join(home.directory, `${name.toLowerCase()}_expansion.go`));
    const listed = kinds.filter((kind) => !isExpanded(kind));
    const listing = (keepsOrder: boolean): string | undefined =>
      patterns.reduce<string | undefined>(
        (each, pattern) => each && withEntries(each, pattern, home, listed, keepsOrder),
        current,
      );
    // The committed order stays where nothing is added, removed or changed.
    const text = listing(true);
    const product = text ?? { cause: `${file.path} has no entry to copy from` };
    const at = [...written].find(({ clause }) => clause)?.at;
    return [
      {
        path: file.path,
        partIn,
        at,
        product,
        sorted: () => listing(false),
        clause: text === current ? undefined : 'lists other clients than the types ask for',
      },
    ];
  });
  return [...written, ...removed, ...lists];
}
