import { apiPackagesOf, kindTypesIn } from '../model/kind-types.js';
import { projectOf, type Project } from '../model/project.js';
import type { Scope } from '../model/type-markers.js';
import { memoizeWeakly } from '../syntax/memoize.js';
import type { Snapshot } from '../workspace/snapshot.js';
import { calicoRegistries } from './calico/detect.js';
import type { Kind, LayerStatus } from './layer.js';
import { PlainRegistry } from './plain/registry.js';
import type { Registry } from './registry.js';

/** A Kind with everything that its layers say about it. */
export interface KindEntry {
  readonly registry: Registry;
  readonly kind: Kind;
  readonly scope: Scope;
  readonly plural: string;
  readonly shortNames: readonly string[];
  readonly checklist: readonly LayerStatus[];
}

export interface Index {
  readonly project: Project;
  readonly registries: readonly Registry[];
  /** By name, then group and version. */
  readonly entries: readonly KindEntry[];
}

const registriesOf = memoizeWeakly((project: Project): Registry[] => {
  const packages = apiPackagesOf(project);
  const calico = calicoRegistries(project, packages);
  const others = packages.filter((each) => !calico.some((registry) => registry.packages.includes(each)));
  return [...calico, ...others.map((each) => new PlainRegistry(project, each))];
});

/** Does the work of `indexOf` in short steps, between which a server can answer requests. Yields the part done. */
export function* indexInSteps(snapshot: Snapshot): Generator<number> {
  const project = projectOf(snapshot);
  const packages = [...project.packages.values()];
  for (const [done, goPackage] of packages.entries()) {
    kindTypesIn(goPackage);
    yield done / packages.length / 4;
  }
  const surveys = registriesOf(project).flatMap((registry) =>
    registry.layers.map((layer) => () => registry.sites(layer)),
  );
  for (const [done, survey] of surveys.entries()) {
    survey();
    yield (1 + (3 * done) / surveys.length) / 4;
  }
}

export const indexOf = memoizeWeakly((snapshot: Snapshot): Index => {
  const project = projectOf(snapshot);
  const registries = registriesOf(project);
  const entries = registries
    .flatMap((registry) => registry.kinds.map((kind) => describe(registry, kind)))
    .filter(({ kind }) => !snapshot.settings.excludes(kind.type.file.path));
  const sortKey = ({ kind }: KindEntry): string => `${kind.name} ${kind.group} ${kind.version} ${kind.type.file.path}`;
  return { project, registries, entries: entries.sort((a, b) => (sortKey(a) < sortKey(b) ? -1 : 1)) };
});

function describe(registry: Registry, kind: Kind): KindEntry {
  const checklist = registry.checklistOf(kind);
  const shortNames = checklist.flatMap((entry) => entry.sites).flatMap((site) => site.shortNames ?? []);
  const [scope, plural] = [registry.scopeOf(kind), registry.pluralOf(kind)];
  return { kind, registry, scope, plural, shortNames: [...new Set(shortNames)], checklist };
}
