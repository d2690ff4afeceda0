// Which layout a package of Kinds is in, and which project it belongs to.
import { posix } from 'node:path';
import { apiPackagesOf, VERSION_NAME, type ApiPackage } from '../api/kind-types.js';
import { groupBy } from '../base/group-by.js';
import type { Project } from '../go/project.js';
import { directoryOf } from '../workspace/source-file.js';
import { FITS, layoutsOf, type Layout } from './layout.js';
import { PlainRegistry } from './plain-registry.js';
import type { Registry } from './registry.js';

function ancestorsOf(directory: string): string[] {
  return directory === '' ? [''] : [directory, ...ancestorsOf(directoryOf(directory))];
}

/** The nearest directory with a project's configuration, or above `pkg/apis`; else the outermost module. */
function rootOf({ snapshot }: Project, { package: { directory } }: ApiPackage): string {
  const has = (name: string) => (ancestor: string) => snapshot.filesIn(posix.join(ancestor, name)).length > 0;
  const ancestors = ancestorsOf(directory);
  const isRoot = (ancestor: string): boolean =>
    ['PROJECT', 'config/crd'].some((name) => has(name)(ancestor)) ||
    directory.startsWith(posix.join(ancestor, 'pkg/apis/'));
  return ancestors.find(isRoot) ?? ancestors.findLast(has('go.mod')) ?? '';
}

type ByPackage = NonNullable<Layout['byPackage']>;

/** Undefined for a package that has nothing to do with a scheme. */
function ownLayoutOf(project: Project, api: ApiPackage, root: string): ByPackage | undefined {
  const files = api.package.files.filter((file) => !file.isGenerated || file.path.includes('register'));
  const holds = (needle: string): boolean => files.some((file) => file.includes(needle));
  if (!['AddKnownType', 'chemeBuilder', 'scheme.Builder'].some(holds)) return undefined;
  const fitting = layoutsOf(project.snapshot).flatMap(({ byPackage }) => {
    const fit = byPackage?.fit(project, { api, root, holds });
    return fit ? [{ byPackage, rank: FITS.indexOf(fit) }] : [];
  });
  return fitting.sort((a, b) => b.rank - a.rank)[0]?.byPackage;
}

export function detectRegistries(project: Project): Registry[] {
  const registries: Registry[] = [];
  let left = apiPackagesOf(project);
  for (const layout of layoutsOf(project.snapshot)) {
    const own = layout.registriesIn?.(project, left) ?? [];
    registries.push(...own);
    left = left.filter((api) => !own.some(({ packages }) => packages.includes(api)));
  }
  return [...registries, ...registriesByPackage(project, left)];
}

function registriesByPackage(project: Project, packages: readonly ApiPackage[]): Registry[] {
  const found = packages.map((api) => {
    const root = rootOf(project, api);
    return { api, root, layout: ownLayoutOf(project, api, root) };
  });
  // A version that has only its types so far is in the layout of the versions beside it.
  const placed = found.map((each) => {
    const { directory } = each.api.package;
    if (each.layout || !VERSION_NAME.test(posix.basename(directory))) return each;
    const tree = /^(.*\/)?apis?\//.exec(directory)?.[0] ?? `${directoryOf(directory)}/`;
    const neighbour = found.find(
      ({ api, root, layout }) => layout && root === each.root && `${api.package.directory}/`.startsWith(tree),
    );
    return { ...each, layout: neighbour?.layout };
  });
  return [...groupBy(placed, ({ layout }) => layout)].flatMap(([layout, members]): Registry[] =>
    layout
      ? [...groupBy(members, ({ root }) => root)].map(
          ([root, own]) =>
            new layout.Registry(
              project,
              root,
              own.map(({ api }) => api),
            ),
        )
      : members.map(({ api }) => new PlainRegistry(project, api)),
  );
}
