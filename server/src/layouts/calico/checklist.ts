import { apiType } from '../../layers/common/api-type.js';
import { statusMarker } from '../../layers/common/status-marker.js';
import type { Layer } from '../../layers/layer.js';
import { admission } from './layers/admission.js';
import { backendCleanup, backendClient, keyedBackendClient } from './layers/backend-client.js';
import { backendModel } from './layers/backend-model.js';
import { calicoctl } from './layers/calicoctl.js';
import { clientAccessor, clientFakes, clientInterface } from './layers/client-accessors.js';
import { statusUpdate, typedClient } from './layers/client-interface.js';
import { converter } from './layers/converter.js';
import { crdMigration } from './layers/crd-migration.js';
import { crdV1, crdV3 } from './layers/crds.js';
import { exportDisplayName, exportList, exportNamespaces } from './layers/datastore-export.js';
import {
  internalTwin,
  kindConstant,
  kindConstructor,
  listConstant,
  listConstructor,
  requiredListType,
} from './layers/declarations.js';
import { felixParameters } from './layers/felix-parameters.js';
import { fieldLabels } from './layers/field-labels.js';
import {
  generatedDeepCopy,
  generatedClientset,
  generatedInformer,
  generatedLister,
  generatedApplyConfiguration,
  generatedOpenApi,
} from './layers/generated.js';
import { informerPatch } from './layers/informer-patch.js';
import { namespaceHelper } from './layers/namespace-helper.js';
import { operatorRole } from './layers/operator-role.js';
import { apiServerRole, calicoctlRole, controllersRole, nodeRole } from './layers/rbac.js';
import { resourceClient } from './layers/resource-client.js';
import { restOptions, restStorage, statusOptions, statusStorage } from './layers/rest-provider.js';
import { restRegistry, restStrategy, statusRest } from './layers/rest-registry.js';
import { apiScheme, v1Scheme } from './layers/schemes.js';
import { statusAdapter, storageAdapter } from './layers/storage-adapter.js';
import { statusSwitch, storageSwitch } from './layers/storage-switch.js';
import { syncers } from './layers/syncers.js';
import { v1Wrapper, wrapperStatusField, wrapperStatusMarker } from './layers/v1-wrapper.js';
import { validator } from './layers/validator.js';
import type { CalicoRegistry } from './registry.js';

/** Every layer, by area, in the order in which someone who adds a Kind meets them. */
export const checklist: Record<string, readonly Layer<CalicoRegistry>[]> = {
  Type: [
    apiType,
    requiredListType,
    kindConstant,
    listConstant,
    kindConstructor,
    listConstructor,
    statusMarker,
    internalTwin,
    apiScheme,
    fieldLabels,
  ],
  Generated: [
    generatedDeepCopy,
    generatedClientset,
    generatedInformer,
    generatedLister,
    generatedApplyConfiguration,
    generatedOpenApi,
    informerPatch,
    crdV3,
  ],
  'CRD v1': [v1Wrapper, wrapperStatusField, wrapperStatusMarker, v1Scheme, crdV1],
  Backend: [backendModel, resourceClient, backendClient, keyedBackendClient, backendCleanup, namespaceHelper],
  Client: [validator, typedClient, statusUpdate, clientInterface, clientAccessor, clientFakes],
  'API server': [
    restRegistry,
    restStrategy,
    statusRest,
    storageAdapter,
    statusAdapter,
    storageSwitch,
    statusSwitch,
    converter,
    restOptions,
    statusOptions,
    restStorage,
    statusStorage,
  ],
  Syncer: [syncers, felixParameters],
  calicoctl: [calicoctl],
  Migration: [exportList, exportDisplayName, exportNamespaces, crdMigration],
  Access: [nodeRole, controllersRole, operatorRole, apiServerRole, calicoctlRole, admission],
};
