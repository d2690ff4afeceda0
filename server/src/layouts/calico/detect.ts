import { sharedDepth } from '../../api/generator-version.js';
import type { ApiPackage } from '../../api/kind-types.js';
import type { Project } from '../../go/project.js';
import { locate } from '../../layers/layer-path.js';
import { isWithin } from '../../workspace/source-file.js';
import { CalicoCheckout } from './checkout.js';
import { API_PACKAGE, LIBRARY_APIS, MODEL } from './paths.js';
import { GROUP, type CalicoRegistry } from './registry.js';

const isAtUsualPath = (api: ApiPackage): boolean => API_PACKAGE.test(api.package.directory);
/** The internal types of older releases state the same group, but are of version v3. */
const holdsWrappers = ({ group, package: { directory, name } }: ApiPackage): boolean =>
  directory.includes(`${LIBRARY_APIS}/crd.`) || (group === `crd.${GROUP}` && name === 'v1');

export function calicoRegistries(project: Project, packages: readonly ApiPackage[]): CalicoRegistry[] {
  const usual = packages.filter(isAtUsualPath);
  const apis = usual.length > 0 ? usual : movedApiPackage(packages);
  return apis.map((api) => {
    const top = topOf(api, apis.length > 1 ? [] : packages.filter(holdsWrappers));
    const below = api.package.directory.slice(top.length).replace(/^\//, '');
    const apiModule = below.replace(/pkg\/apis\/.*|(?<=\/).*/, '');
    const own = packages.filter((each) => isWithin(top, each.package.directory) && !apis.includes(each));
    const inLibrary = own.filter((each) => isWithin(pathBelow(top, LIBRARY_APIS), each.package.directory));
    const wrappers = (inLibrary.some(holdsWrappers) || apis.length > 1 ? inLibrary : own).filter(holdsWrappers);
    const usualInternal = inLibrary.filter((each) => !holdsWrappers(each));
    const internal = usualInternal.length > 0 ? usualInternal : movedInternal(project, top, own);
    return new CalicoCheckout(project, top, { api, apiModule, wrappers, internal });
  });
}

function pathBelow(top: string, path: string): string {
  return top ? `${top}/${path}` : path;
}

/** The one package that registers the types of Calico's group, in a repository that has the v1 wrappers too. */
function movedApiPackage(packages: readonly ApiPackage[]): ApiPackage[] {
  const wrappers = packages.filter(holdsWrappers).flatMap((each) => each.package.files);
  const found = packages.filter(
    ({ group, package: goPackage }) =>
      group === GROUP &&
      wrappers.length > 0 &&
      goPackage.files.some((file) => file.includes('AllKnownTypes') && file.includes('AddKnownTypes(')),
  );
  return found.length === 1 ? found : [];
}

/** The directory above `api/`, unless the rest of the checkout shows that the API module has moved. */
function topOf(api: ApiPackage, wrappers: readonly ApiPackage[]): string {
  const { directory } = api.package;
  const usual = API_PACKAGE.exec(directory);
  const top = usual?.[1] ?? '';
  const [wrapper] = wrappers.map((each) => each.package.directory);
  const isWhole = usual && (wrapper === undefined || wrappers.some((each) => isWithin(top, each.package.directory)));
  if (isWhole || wrapper === undefined) return top;
  return directory.split('/').slice(0, sharedDepth(directory, wrapper)).join('/');
}

/** The packages of Kinds that the backend model imports, besides the API's own. */
function movedInternal(project: Project, top: string, packages: readonly ApiPackage[]): ApiPackage[] {
  const { path } = locate(project.snapshot, top, MODEL, pathBelow(top, MODEL.usual));
  const files = project.packages.get(path)?.files ?? [];
  const imported = new Set(files.flatMap((file) => file.go.imports.map((each) => project.packageAt(each.path, file))));
  return packages.filter((each) => imported.has(each.package) && !holdsWrappers(each));
}
