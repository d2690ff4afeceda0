// Types that have the shape of a Kind, though the repository shows that no API server is to have them.
import { posix } from 'node:path';
import { invocationsOf } from '../../api/crd/invocations.js';
import { crdPlural } from '../../catalog/plurals.js';
import { hasGenclient, resourceSettingsOf, typeMarkers } from '../../api/type-markers.js';
import { groupBy } from '../../base/group-by.js';
import type { Kind } from '../layer.js';
import { crdFile } from './crd-file.js';
import type { GroupRegistry } from './group-registry.js';
import { hasDeepCopyMarkers, holdsOnlySchemas } from './type-evidence.js';

/** A duck type: controller-gen cannot be told to give it a deep copy and no CRD. */
function hasDiscardedCrd(kind: Kind, registry: GroupRegistry): boolean {
  if (registry.has(crdFile, kind)) return false;
  const name = `${kind.group}_${resourceSettingsOf(kind.type).path?.value ?? crdPlural(kind.name)}.yaml`;
  return invocationsOf(registry.project.snapshot).some(({ removed }) => removed.includes(name));
}

function isMeantForServer({ type }: Kind): boolean {
  const markers = typeMarkers(type, 'controllerGen');
  return !!type.list || hasGenclient(type) || markers.some(({ name }) => /:(subresource|printcolumn)/.test(name));
}

/** One Kind may lack its List by mistake. A whole group does not, once it has been through the generators. */
function isFileFormat(kind: Kind, registry: GroupRegistry): boolean {
  if (kind.type.list) return false;
  const group = registry.kinds.filter((each) => each.group === kind.group);
  if (group.some(isMeantForServer)) return false;
  const crds = group.flatMap((each) => registry.sites(crdFile, each));
  const isForInstalling = (directory: string): boolean =>
    !/(^|\/)docs?\//.test(`${directory}/`) && /crd|chart|deploy|manifest|install/i.test(directory);
  if (crds.length > 0)
    return !crds.some(({ file }) => isForInstalling(posix.relative(`/${registry.directory}`, `/${file.directory}`)));
  const copied = group.filter(({ name, type }) => type.package.method(name, 'DeepCopyObject'));
  return groupBy(copied, ({ name }) => name).size > 1 && !registry.isScaffolded(kind);
}

export function isUnserved(kind: Kind, registry: GroupRegistry): string | undefined {
  const { name, type } = kind;
  const isSkipped = typeMarkers(type, 'controllerGen', 'kubebuilder:skipversion').length > 0;
  if (isSkipped && !hasDeepCopyMarkers(type) && !type.package.method(name, 'DeepCopyObject'))
    return 'controller-gen is told to skip it, and it is not a runtime.Object.';
  if (hasDiscardedCrd(kind, registry)) return 'Its CRD is deleted as soon as it is generated.';
  return isFileFormat(kind, registry) ? 'It is a file format: no Kind of its group is listed or installed.' : undefined;
}

/** Its objects are served, but Go code handles them with other types. */
export function isCrdSourceOnly(kind: Kind, registry: GroupRegistry): string | undefined {
  return holdsOnlySchemas(kind.type.package) && registry.has(crdFile, kind)
    ? 'Its package has no List, deep copy or scheme: it only describes CRDs.'
    : undefined;
}
