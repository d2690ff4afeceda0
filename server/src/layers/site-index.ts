import { groupBy } from '../base/group-by.js';
import { memoize, memoizeWeakly } from '../base/memoize.js';
import { dependOn } from '../base/trace.js';
import { projectOf } from '../go/project.js';
import { query } from '../workspace/query.js';
import { VOLATILE } from '../workspace/reads.js';
import type { Snapshot } from '../workspace/snapshot.js';
import type { Finder, Kind, SiteSource } from './layer.js';

interface Found {
  readonly kind: Kind;
}

const NONE = [] as const;

/** A query's key outlives snapshots, so it names a registry by its layout and directory. */
const registriesById = memoizeWeakly<Snapshot, Map<string, SiteSource>>(() => new Map());

function registryIn(snapshot: Snapshot, id: string): SiteSource {
  return registriesById(snapshot).get(id) as SiteSource;
}

function identityOf({ type, twin }: Kind): string {
  return `${type.package.directory} ${type.name} ${twin?.package.directory} ${twin?.name}`;
}

/** All that a finder may know of the Kinds, unless it `readsTypes`. Most edits to a type leave it equal. */
const kindNamesOf = query((snapshot: Snapshot, id: string): string => {
  dependOn(VOLATILE);
  return registryIn(snapshot, id)
    .kinds.map((kind) => `${identityOf(kind)} ${kind.group} ${kind.version}`)
    .join();
});

const queryOf = memoizeWeakly((finder: Finder) =>
  query(
    (snapshot: Snapshot, id: string) => {
      // The finder reaches these two through the registry, which records no read of them.
      projectOf(snapshot);
      const kindNames = kindNamesOf(snapshot, id);
      if (finder.readsTypes) dependOn(VOLATILE);
      return { kindNames, found: finder.find(registryIn(snapshot, id)) };
    },
    (before, after) => before.kindNames === after.kindNames && (finder.isEqual?.(before.found, after.found) ?? false),
  ),
);

/** What each finder finds in a registry. A result from an earlier snapshot is given this one's Kinds. */
export class SiteIndex {
  private readonly id: string;
  private readonly kinds: ReadonlyMap<string, Kind>;

  constructor(private readonly registry: SiteSource) {
    this.id = `${registry.constructor.name} ${registry.directory}`;
    this.kinds = new Map(registry.kinds.map((kind) => [identityOf(kind), kind]));
    registriesById(registry.project.snapshot).set(this.id, registry);
  }

  sitesOf(finder: Finder, kind?: Kind): readonly Found[] {
    const { all, byKind } = this.foundBy(finder);
    return kind ? (byKind.get(kind) ?? NONE) : all;
  }

  private readonly foundBy = memoize((finder: Finder) => {
    const all = queryOf(finder)(this.registry.project.snapshot, this.id).found.map((found) => {
      const kind = this.successorOf(found.kind);
      // Spread is several times slower where objects have many shapes.
      return kind === found.kind ? found : Object.assign({}, found, { kind });
    });
    return { all, byKind: groupBy(all, (found) => found.kind) };
  });

  private readonly successorOf = memoizeWeakly((kind: Kind) => this.kinds.get(identityOf(kind)) as Kind);
}
