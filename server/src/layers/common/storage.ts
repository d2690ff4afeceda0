// An aggregated API server names its resources itself, and may keep any version of a type.
import type { Project, StringValue } from '../../go/project.js';
import { nameOf, type Node } from '../../syntax/go/ast.js';
import { memoizeWeakly } from '../../base/memoize.js';
import type { Finder, Kind, Layer, Site } from '../layer.js';
import type { Scanned } from '../registry.js';
import { crdFile } from './crd-file.js';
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
function valuesOf(project: Project, { file, section }: Scanned, key: Node): StringValue[] {
  const constant = project.stringOf(file, key);
  if (constant) return [constant];
  if (key.kind !== 'name') return [];
  return file.go
    .find('assignment', section)
    .flatMap(({ targets, values }) => values.filter((_, at) => nameOf(targets[at]) === key.name))
    .flatMap((value) => project.stringOf(file, value) ?? []);
}

/** The keys of the project's storage maps, of all its groups. Their values are without the subresource. */
function storageKeysOf(registry: GroupRegistry): StringValue[] {
  const files = registry.sourcesWith('', '"k8s.io/apiserver/pkg/registry/rest"');
  return registry
    .sectionsOf(files, ({ text }) => STORAGE_MAP.test(text))
    .flatMap((scanned) => keysIn(scanned).flatMap((key) => valuesOf(registry.project, scanned, key)))
    .map((key) => ({ ...key, value: key.value.replace(/\/.*/, '') }));
}

export const storedResourcesOf = memoizeWeakly(
  (registry: GroupRegistry): ReadonlySet<string> => new Set(storageKeysOf(registry).map(({ value }) => value)),
);

export const storageMap: Layer<GroupRegistry> = {
  id: 'storage-map',
  title: 'Storage map',
  keyedByPlural: true,
  find: (registry) =>
    storageKeysOf(registry).flatMap((key) => {
      const kinds = registry.kinds.filter(
        (kind) => registry.pluralOf(kind) === key.value && !registry.has(crdFile, kind),
      );
      // Which group a map is for is not worked out, so a plural that two of them have is neither's.
      if (new Set(kinds.map(({ group }) => group)).size > 1) return [];
      return kinds.map((kind) => ({ kind, file: key.file, span: key.span, spellings: [{ ...key, form: 'plural' }] }));
    }),
  required: 'Only a Kind that an aggregated server of the project serves has an entry.',
};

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
