import type { GoPackage } from '../../go/package.js';
import type { Location, SourceFile } from '../../workspace/source-file.js';
import type { Kind, Layer, Site } from '../layer.js';
import type { GroupRegistry } from './group-registry.js';

/** Each match of a pattern with the `d` and `g` flags, located at its first group. */
export function matchesIn(file: SourceFile, pattern: RegExp): (Location & { value: string })[] {
  return [...file.text.matchAll(pattern)].map((match) => {
    const [start = 0, end = 0] = match.indices?.[1] ?? [];
    return { file, span: { start, end }, value: match[1] ?? '' };
  });
}

/** What a package has once is a site of each Kind in it. */
export function packageSites(registry: GroupRegistry, find: (goPackage: GoPackage) => readonly Location[]): Site[] {
  return registry.packages.flatMap((api) =>
    find(api.package).flatMap(({ file, span }) => registry.kindsIn(api.package).map((kind) => ({ kind, file, span }))),
  );
}

export function packageKey({ type }: Kind): string {
  return type.package.directory;
}

export function versionsKey(kind: Kind, registry: GroupRegistry): string {
  return `${registry.versionsOf(kind)[0]?.type.file.path} ${kind.name}`;
}

/** A site of any Kind in the same package, which shows that a generator is run on it. */
export function siteInPackage(layer: Layer<GroupRegistry>, kind: Kind, registry: GroupRegistry): Site | undefined {
  return registry.sites(layer).findLast((site) => site.kind.type.package === kind.type.package);
}
