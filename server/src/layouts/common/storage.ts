// An aggregated API server names its resources itself, and may keep any version of a type.
import type { Project } from '../../model/project.js';
import { nameOf, type Node } from '../../syntax/go/ast.js';
import { memoizeWeakly } from '../../syntax/memoize.js';
import type { Finder, Kind, Site } from '../layer.js';
import type { Scanned } from '../registry.js';
import type { GroupRegistry } from './group-registry.js';
import { matchesIn } from './sites.js';

const STORAGE_MAP = /map\[string\]\w+\.Storage\b|VersionedResourcesStorageMap/;

function keysIn({ file, section }: Scanned): Node[] {
  const assigned = file.go
    .find('assignment', section)
    .flatMap(({ targets }) => targets.flatMap((target) => (target.kind === 'index' ? target.indices : [])));
  const listed = file.go
    .find('composite', section)
    .filter(({ type }) => type?.kind === 'map' && nameOf(type.element) === 'Storage')
    .flatMap(({ elements }) => elements.flatMap(({ key }) => key ?? []));
  return [...assigned, ...listed];
}

/** A local variable has each value that the function gives it, as in `if resource := "pods"; ...`. */
function valuesOf(project: Project, { file, section }: Scanned, key: Node): string[] {
  const constant = project.stringOf(file, key);
  if (constant) return [constant.value];
  if (key.kind !== 'name') return [];
  const given = section.text.matchAll(new RegExp(String.raw`\b${key.name} :?= "([^"]+)"`, 'g'));
  return [...given].map(([, value = '']) => value);
}

/** The resources in the project's storage maps, of all its groups, without subresources. */
export const storedResourcesOf = memoizeWeakly((registry: GroupRegistry): ReadonlySet<string> => {
  const files = registry.sourcesWith('', '"k8s.io/apiserver/pkg/registry/rest"');
  const keys = registry
    .sectionsOf(files, ({ text }) => STORAGE_MAP.test(text))
    .flatMap((scanned) => keysIn(scanned).flatMap((key) => valuesOf(registry.project, scanned, key)));
  return new Set(keys.map((key) => key.replace(/\/.*/, '')));
});

/** Where code in the project returns a Kind's empty object, at the pattern's first group. */
export function newObjectSites(registry: GroupRegistry, needle: string, pattern: RegExp): Site[] {
  return registry.sourcesWith('', needle).flatMap((file) =>
    matchesIn(file, pattern)
      .flatMap(({ span }) => registry.mentions.within(file, span))
      .map(({ kind, span }) => ({ kind, file, span })),
  );
}

/** The types that a storage works with: a generic store's, and those of one that is written by hand. */
const storedTypes: Finder<GroupRegistry, Site> = {
  find: (registry) =>
    newObjectSites(
      registry,
      ') runtime.Object {',
      /\b(?:NewFunc:\s+func|New)\(\) runtime\.Object \{\s*return (&\w+\.\w+\{\}|new\(\w+\.\w+\))/dg,
    ),
};

export function hasStorage(kind: Kind, registry: GroupRegistry): boolean {
  return registry.sites(storedTypes, kind).length > 0;
}
