import { posix } from 'node:path';
import { crdFile } from '../../layers/common/crd-file.js';
import { CrdRegistry } from '../../layers/common/crd-registry.js';
import { listedType, storageVersion, versionedType } from '../../layers/common/declarations.js';
import { generatedClients, generatedDeepCopy } from '../../layers/common/generated.js';
import type { GroupRegistry } from '../../layers/common/group-registry.js';
import { deepCopyTag, groupNameTag, groupVersion, schemeFunction } from '../../layers/common/package-layers.js';
import { sample } from '../../layers/common/samples.js';
import { schemeLayer } from '../../layers/common/scheme.js';
import { statusMarker } from '../../layers/common/status-marker.js';
import { storageMap } from '../../layers/common/storage.js';
import type { Kind, Layer } from '../../layers/layer.js';
import { conversionTag, generatedConversion, internalType, schemeBuilder } from './conversion.js';
import { install, installImport, restStorage } from './install.js';

const checklist: Record<string, readonly Layer<GroupRegistry>[]> = {
  Type: [versionedType, listedType, internalType, statusMarker, storageVersion],
  Package: [
    groupVersion,
    groupNameTag,
    deepCopyTag,
    conversionTag,
    schemeLayer('AddKnownTypes in register.go'),
    schemeBuilder,
    schemeFunction,
  ],
  Server: [install, installImport, restStorage, storageMap],
  Generated: [generatedDeepCopy, generatedConversion, ...generatedClients, crdFile, sample],
};

export class KubernetesRegistry extends CrdRegistry {
  readonly areas = checklist;
  override readonly usualCommands = { code: 'hack/update-codegen.sh', manifests: 'controller-gen crd' };

  override readonly codeNamesOf = (kind: Kind): Record<string, string> => {
    const stored = this.sites(restStorage).filter((site) => site.kind.type.package === kind.type.package);
    const beside = stored[0] && posix.join(stored[0].file.directory, '..', kind.name.toLowerCase());
    const directory = stored.find((site) => site.kind === kind)?.file.directory ?? beside;
    return directory ? { registry: `${directory}/` } : {};
  };
}
