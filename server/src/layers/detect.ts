// Which layout a package of Kinds is in, and which project it belongs to. Calico's packages never come here.
import { posix } from 'node:path';
import { VERSION_NAME, type ApiPackage } from '../api/kind-types.js';
import type { Project } from '../go/project.js';
import { groupBy } from '../base/group-by.js';
import { directoryOf } from '../workspace/source-file.js';
import { GiantSwarmRegistry } from '../layouts/giantswarm/registry.js';
import { KubebuilderRegistry } from '../layouts/kubebuilder/registry.js';
import { KubernetesRegistry } from '../layouts/kubernetes/registry.js';
import { PlainRegistry } from './plain-registry.js';
import type { Registry } from './registry.js';

type Layout = typeof KubebuilderRegistry | typeof GiantSwarmRegistry | typeof KubernetesRegistry;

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

/** Undefined for a package that has nothing to do with a scheme. */
function ownLayoutOf({ snapshot }: Project, api: ApiPackage, root: string): Layout | undefined {
  const files = api.package.files.filter((file) => !file.isGenerated || file.path.includes('register'));
  const holds = (needle: string): boolean => files.some((file) => file.includes(needle));
  if (!['AddKnownType', 'chemeBuilder', 'scheme.Builder'].some(holds)) return undefined;
  if (snapshot.file(posix.join(root, 'PROJECT')) || files.some(({ path }) => path.endsWith('groupversion_info.go')))
    return KubebuilderRegistry;
  if (holds('var knownTypes')) return GiantSwarmRegistry;
  const isKubebuilder =
    holds('scheme.Builder') || (holds('+kubebuilder:object:') && !holds('+k8s:deepcopy-gen=package'));
  return isKubebuilder ? KubebuilderRegistry : KubernetesRegistry;
}

export function otherRegistries(project: Project, packages: readonly ApiPackage[]): Registry[] {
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
  return [...groupBy(placed, ({ layout }) => layout)].flatMap(([Layout, members]): Registry[] =>
    Layout
      ? [...groupBy(members, ({ root }) => root)].map(
          ([root, own]) =>
            new Layout(
              project,
              root,
              own.map(({ api }) => api),
            ),
        )
      : members.map(({ api }) => new PlainRegistry(project, api)),
  );
}
