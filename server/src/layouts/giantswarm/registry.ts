import { crdFile } from '../../layers/common/crd-file.js';
import { CrdRegistry } from '../../layers/common/crd-registry.js';
import { listedType, storageVersion, versionedType } from '../../layers/common/declarations.js';
import { generatedClients, generatedDeepCopy } from '../../layers/common/generated.js';
import type { GroupRegistry } from '../../layers/common/group-registry.js';
import { deepCopyTag, groupNameTag, groupVersion, schemeFunction } from '../../layers/common/package-layers.js';
import { sample } from '../../layers/common/samples.js';
import { schemeLayer } from '../../layers/common/scheme.js';
import { statusMarker } from '../../layers/common/status-marker.js';
import type { Layer } from '../../layers/layer.js';
import { typesFileName } from './conventions.js';

const checklist: Record<string, readonly Layer<GroupRegistry>[]> = {
  Type: [versionedType, listedType, statusMarker, storageVersion],
  Package: [groupVersion, groupNameTag, deepCopyTag, schemeLayer('knownTypes in register.go'), schemeFunction],
  Generated: [generatedDeepCopy, ...generatedClients, crdFile, sample],
};

export class GiantSwarmRegistry extends CrdRegistry {
  readonly areas = checklist;
  override readonly usualCommands = { code: 'make', manifests: 'make' };
  override readonly conventions = { typesFileOf: typesFileName };
}
