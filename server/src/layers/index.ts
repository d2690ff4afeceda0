import { kindTypesIn, mayDeclareKind } from '../api/kind-types.js';
import { markersIn } from '../api/markers.js';
import type { Scope } from '../api/type-markers.js';
import { lazy, memoize, memoizeWeakly } from '../base/memoize.js';
import { dependOn } from '../base/trace.js';
import type { GoPackage } from '../go/package.js';
import { projectOf, type Project } from '../go/project.js';
import { VOLATILE } from '../workspace/reads.js';
import type { Snapshot } from '../workspace/snapshot.js';
import type { Location, SourceFile } from '../workspace/source-file.js';
import { detectRegistries } from './detect.js';
import type { Kind, LayerStatus, Site } from './layer.js';
import type { Registry } from './registry.js';

/** A Kind with everything that its layers say about it. Most requests need one Kind, so nothing is worked out until it is read. */
export class KindEntry {
  constructor(
    readonly registry: Registry,
    readonly kind: Kind,
  ) {}

  get scope(): Scope {
    return this.registry.scopeOf(this.kind);
  }

  get plural(): string {
    return this.registry.pluralOf(this.kind);
  }

  get shortNames(): readonly string[] {
    return this.registry.shortNamesOf(this.kind);
  }

  get checklist(): readonly LayerStatus[] {
    return this.registry.checklistOf(this.kind);
  }
}

export class Index {
  private readonly allEntries = lazy(() => this.entriesWhere(() => true));

  constructor(readonly project: Project) {}

  get registries(): readonly Registry[] {
    return registriesOf(this.project);
  }

  /** By name, then group and version. */
  get entries(): readonly KindEntry[] {
    return this.allEntries();
  }

  /** Those with a site in a file, which are all that can have a finding on a site there. */
  readonly entriesIn = memoize((file: SourceFile): readonly KindEntry[] => {
    const kinds = new Set<Kind>();
    for (const registry of this.registries)
      for (const layer of registry.layers)
        for (const site of registry.sites(layer)) if (isIn(file, site)) kinds.add(site.kind);
    return this.entriesWhere((kind) => kinds.has(kind));
  });

  private entriesWhere(isWanted: (kind: Kind) => boolean): KindEntry[] {
    const { settings } = this.project.snapshot;
    const entries = this.registries.flatMap((registry) =>
      registry.kinds
        .filter((kind) => !settings.excludes(kind.type.file.path) && isWanted(kind))
        .map((kind) => new KindEntry(registry, kind)),
    );
    const sortKey = ({ kind }: KindEntry): string =>
      `${kind.name} ${kind.group} ${kind.version} ${kind.type.file.path}`;
    return entries.sort((a, b) => (sortKey(a) < sortKey(b) ? -1 : 1));
  }
}

export const registriesOf = memoizeWeakly((project: Project): Registry[] => {
  // Registries and their Kinds belong to one snapshot.
  dependOn(VOLATILE);
  return detectRegistries(project);
});

const [read, indexed] = [new WeakSet<GoPackage>(), new WeakSet<Snapshot>()];

/** The first part of `indexInSteps`, which looks for Kinds in each package. */
export function* kindsInSteps(snapshot: Snapshot): Generator<number | undefined> {
  const packages = [...projectOf(snapshot).packages.values()];
  let seen = 0;
  for (const [done, goPackage] of packages.entries()) {
    if (!read.has(goPackage)) {
      for (const file of goPackage.files) if (mayDeclareKind(file)) yield void markersIn(file);
      read.add(goPackage);
    }
    seen += kindTypesIn(goPackage).length;
    yield seen > 0 ? done / packages.length / 4 : undefined;
  }
}

/**
 * Does the work of `indexOf` in short steps, between which a server can answer requests. Yields the part done, once a
 * Kind has been seen.
 */
export function* indexInSteps(snapshot: Snapshot): Generator<number | undefined> {
  if (indexed.has(snapshot)) return;
  yield* kindsInSteps(snapshot);
  const surveys = registriesOf(projectOf(snapshot)).flatMap((registry) =>
    registry.finders.map((finder) => () => registry.sites(finder)),
  );
  for (const [done, survey] of surveys.entries()) {
    survey();
    yield (1 + (3 * done) / surveys.length) / 4;
  }
  indexed.add(snapshot);
}

export const indexOf = memoizeWeakly((snapshot: Snapshot) => new Index(projectOf(snapshot)));

function isIn(file: SourceFile, site: Site): boolean {
  const isHere = (location: Location): boolean => location.file === file;
  return isHere(site) || !!(site.spellings?.some(isHere) || site.scopes?.some(isHere) || site.slips?.some(isHere));
}
