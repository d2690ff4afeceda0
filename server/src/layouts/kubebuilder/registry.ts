import { crdFile } from '../../layers/common/crd-file.js';
import { CrdRegistry } from '../../layers/common/crd-registry.js';
import { listedType, storageVersion, versionedType } from '../../layers/common/declarations.js';
import { generatedClients, generatedDeepCopy } from '../../layers/common/generated.js';
import type { GroupRegistry } from '../../layers/common/group-registry.js';
import { groupNameTag, groupVersion } from '../../layers/common/package-layers.js';
import { sample } from '../../layers/common/samples.js';
import { schemeLayer } from '../../layers/common/scheme.js';
import { statusMarker } from '../../layers/common/status-marker.js';
import type { DerivedName } from '../../layers/conventions.js';
import type { Kind, Layer } from '../../layers/layer.js';
import { crdKustomization, crdPatch, projectEntry } from './config.js';
import { controller, controllerSetup, conversion, managerScheme, webhook } from './manager.js';
import { managerRole, rbacMarker, userRoles, webhookMarker } from './resources.js';
import { writeSample } from './scaffold/config.js';

const checklist: Record<string, readonly Layer<GroupRegistry>[]> = {
  Type: [versionedType, listedType, statusMarker, storageVersion],
  Package: [groupVersion, groupNameTag, schemeLayer('the scheme builder')],
  Generated: [generatedDeepCopy, ...generatedClients, crdFile],
  Config: [projectEntry, crdKustomization, crdPatch, { ...sample, customary: true, scaffold: writeSample }],
  Manager: [controller, controllerSetup, managerScheme, webhook, webhookMarker, conversion],
  Access: [rbacMarker, managerRole, userRoles],
};

/** controller-runtime serves a webhook at a path that it makes from the Kind, whatever the marker says. */
const namesDerivedFrom = ({ group, version }: Kind): DerivedName[] => [
  ...['mutate', 'validate'].flatMap((verb) => [
    { before: `${verb}-${group.replaceAll('.', '-')}-${version}-`, after: '', hasGroup: true },
    ...[`-${version}.kb.io`, '.kb.io'].map((after) => ({ before: verb.charAt(0), after })),
  ]),
  ...['-admin-role', '-editor-role', '-viewer-role', '-sample'].map((after) => ({ before: '', after })),
];

export class KubebuilderRegistry extends CrdRegistry {
  readonly areas = checklist;
  override readonly usualCommands = { code: 'make generate', manifests: 'make manifests' };

  override readonly conventions = { namesDerivedFrom };
}
