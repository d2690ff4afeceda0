import type { ApiPackage } from '../../api/kind-types.js';
import type { Project } from '../../go/project.js';
import { isWithin } from '../../workspace/source-file.js';
import { LIBRARY_APIS } from './paths.js';
import { CalicoRegistry } from './registry.js';

/** The API module is also published alone, with no `api/` above it. */
const API_PACKAGE = /^(?:(.*?)\/)??(api\/)?pkg\/apis\/projectcalico\/v3$/;

export function calicoRegistries(project: Project, packages: readonly ApiPackage[]): CalicoRegistry[] {
  return packages.flatMap((api) => {
    const match = API_PACKAGE.exec(api.package.directory);
    if (!match) return [];
    const [, top = '', apiModule = ''] = match;
    const libraryApis = top ? `${top}/${LIBRARY_APIS}` : LIBRARY_APIS;
    const library = packages.filter((each) => isWithin(libraryApis, each.package.directory));
    const holdsWrappers = (each: ApiPackage): boolean => each.package.directory.startsWith(`${libraryApis}/crd.`);
    const [wrappers, internal] = [library.filter(holdsWrappers), library.filter((each) => !holdsWrappers(each))];
    return [new CalicoRegistry(project, top, { api, apiModule, wrappers, internal })];
  });
}
