import { crdFile } from '../common/crd-file.js';
import { listedType, storageVersion, versionedType } from '../common/declarations.js';
import { generatedClients, generatedDeepCopy } from '../common/generated.js';
import { GroupRegistry } from '../common/group-registry.js';
import { deepCopyTag, groupNameTag, groupVersion, schemeFunction } from '../common/package-layers.js';
import { sample } from '../common/samples.js';
import { schemeLayer } from '../common/scheme.js';
import { statusMarker } from '../common/status-marker.js';
import type { Layer } from '../layer.js';
import { typesFileName } from './conventions.js';

const checklist: Record<string, readonly Layer<GroupRegistry>[]> = {
  Type: [versionedType, listedType, statusMarker, storageVersion],
  Package: [groupVersion, groupNameTag, deepCopyTag, schemeLayer('knownTypes in register.go'), schemeFunction],
  Generated: [generatedDeepCopy, ...generatedClients, crdFile, sample],
};

export class GiantSwarmRegistry extends GroupRegistry {
  readonly areas = checklist;
  readonly commands = { code: 'make', manifests: 'make' };
  override readonly typesFileOf = typesFileName;
}
