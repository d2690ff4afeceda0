// Tells a layer that cannot be found from one that this branch, or this part of a checkout, never had.
import type { Layer } from '../../layers/layer.js';
import { backendCleanup, backendClient } from './layers/backend-client.js';
import { backendModel } from './layers/backend-model.js';
import { calicoctl } from './layers/calicoctl.js';
import { clientAccessor, clientInterface } from './layers/client-accessors.js';
import { typedClient } from './layers/client-interface.js';
import { converter } from './layers/converter.js';
import { crdMigration } from './layers/crd-migration.js';
import { crdV1 } from './layers/crds.js';
import { exportList } from './layers/datastore-export.js';
import { namespaceHelper } from './layers/namespace-helper.js';
import { operatorRole } from './layers/operator-role.js';
import { apiServerRole, calicoctlRole, controllersRole, nodeRole } from './layers/rbac.js';
import { resourceClient } from './layers/resource-client.js';
import { restOptions, restStorage } from './layers/rest-provider.js';
import { restRegistry, restStrategy } from './layers/rest-registry.js';
import { apiScheme, v1Scheme } from './layers/schemes.js';
import { storageAdapter } from './layers/storage-adapter.js';
import { storageSwitch } from './layers/storage-switch.js';
import { syncers } from './layers/syncers.js';
import { v1Wrapper } from './layers/v1-wrapper.js';
import { componentAt, type CalicoRegistry } from './registry.js';

/** Every release that has all of its components in one repository has these. */
const IN_EVERY_RELEASE: readonly Layer<CalicoRegistry>[] = [
  ...[apiScheme, v1Wrapper, v1Scheme, crdV1, backendModel, resourceClient, backendClient, backendCleanup],
  ...[namespaceHelper, typedClient, clientInterface, clientAccessor, syncers, calicoctl, exportList],
  ...[restRegistry, restStrategy, storageAdapter, storageSwitch, converter, restOptions, restStorage],
];

/** A role may grant everything by wildcard, so it is lost only with its file. */
const ROLES: readonly Layer<CalicoRegistry>[] = [nodeRole, controllersRole, operatorRole, apiServerRole, calicoctlRole];

/** Asked of a layer in which no Kind has a site. */
export function isExpected(registry: CalicoRegistry, layer: Layer<CalicoRegistry>): boolean {
  if (![...IN_EVERY_RELEASE, ...ROLES, crdMigration].includes(layer)) return false;
  const path = layer.directory === undefined ? registry.parts.api.package.directory : registry.pathOf(layer.directory);
  const hasFiles = (at: string): boolean => registry.project.snapshot.filesIn(at).length > 0;
  if (layer === crdMigration) return hasFiles(path);
  if (ROLES.includes(layer) && hasFiles(path)) return false;
  const found = IN_EVERY_RELEASE.filter((each) => registry.has(each));
  // A sparse checkout leaves out whole components.
  return 2 * found.length > IN_EVERY_RELEASE.length && hasFiles(registry.pathOf(componentAt(registry, path)));
}
