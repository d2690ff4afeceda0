import type { ApiPackage } from '../api/kind-types.js';
import type { Project } from '../go/project.js';
import { typeMarkers } from '../api/type-markers.js';
import { apiType } from './common/api-type.js';
import { listType } from './common/list-type.js';
import { statusMarker } from './common/status-marker.js';
import { hasCrdMarkers, hasDeepCopyMarkers, isSkipped } from './common/type-evidence.js';
import type { Kind } from './layer.js';
import { Registry } from './registry.js';

/** A package of Kinds in no layout that we know: only what its types and markers say is checked. */
export class PlainRegistry extends Registry {
  readonly kinds: readonly Kind[];
  readonly areas = { Type: [apiType, listType, statusMarker] };

  constructor(project: Project, { group, version, kindTypes, ...api }: ApiPackage) {
    super(project, api.package.directory);
    const kinds = kindTypes.map((type) => ({ name: type.name, group, version, type }));
    // A configuration file's type may embed the same metadata without being served by anything.
    this.kinds = kinds.filter(
      ({ type }) =>
        group ||
        type.list ||
        typeMarkers(type, 'controllerGen').length > 0 ||
        !project.modules.moduleOf(this.directory),
    );
  }

  yieldsCrd({ type }: Kind): boolean {
    return !isSkipped(type) && hasCrdMarkers(type);
  }

  getsClient(): undefined {
    return undefined;
  }

  needsDeepCopy({ type }: Kind): boolean {
    return hasDeepCopyMarkers(type);
  }
}
