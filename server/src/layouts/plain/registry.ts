import type { ApiPackage } from '../../model/kind-types.js';
import type { Project } from '../../model/project.js';
import { deepCopyMarkerOf, typeMarkers } from '../../model/type-markers.js';
import { apiType } from '../common/api-type.js';
import { listType } from '../common/list-type.js';
import { statusMarker } from '../common/status-marker.js';
import type { Kind } from '../layer.js';
import { Registry } from '../registry.js';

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
    const markers = typeMarkers(type, 'controllerGen').map((marker) => marker.definition?.name ?? '');
    const isSkipped =
      markers.includes('kubebuilder:skipversion') ||
      type.package.files.some((file) => /\+kubebuilder:skip\s/.test(file.text));
    return (
      !isSkipped &&
      markers.some((name) => /^kubebuilder:(object:root|resource|subresource|printcolumn|storageversion)/.test(name))
    );
  }

  getsClient(): undefined {
    return undefined;
  }

  needsDeepCopy({ type }: Kind): boolean {
    return [type, type.list].some(
      (each) => each && (deepCopyMarkerOf(each) ?? typeMarkers(each, 'gengo', 'genclient')[0]),
    );
  }
}
