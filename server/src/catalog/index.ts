import { ownMarkers } from './calico-lsp.js';
import { applyConfigurationMarkers } from './controller-gen/applyconfiguration.js';
import { crdDeclarativeMarkers } from './controller-gen/crd-declarative.js';
import { crdResourceMarkers } from './controller-gen/crd-resource.js';
import { crdSchemaMarkers } from './controller-gen/crd-schema.js';
import { crdValidationMarkers } from './controller-gen/crd-validation.js';
import { objectMarkers } from './controller-gen/object.js';
import { rbacMarkers } from './controller-gen/rbac.js';
import { webhookMarkers } from './controller-gen/webhook.js';
import { clientMarkers } from './gengo/client.js';
import { conversionMarkers } from './gengo/conversion.js';
import { deepcopyMarkers } from './gengo/deepcopy.js';
import { defaulterMarkers } from './gengo/defaulter.js';
import { lifecycleMarkers } from './gengo/lifecycle.js';
import { openapiMarkers } from './gengo/openapi.js';
import { protobufMarkers } from './gengo/protobuf.js';
import { validationMarkers } from './gengo/validation.js';
import { legacyMarkers } from './legacy.js';
import type { MarkerDefinition } from './types.js';

export const NEWEST_CONTROLLER_GEN = 'v0.23.0';

export const allMarkers: readonly MarkerDefinition[] = [
  ...crdValidationMarkers,
  ...crdSchemaMarkers,
  ...crdResourceMarkers,
  ...crdDeclarativeMarkers,
  ...objectMarkers,
  ...applyConfigurationMarkers,
  ...rbacMarkers,
  ...webhookMarkers,
  ...clientMarkers,
  ...deepcopyMarkers,
  ...defaulterMarkers,
  ...conversionMarkers,
  ...lifecycleMarkers,
  ...openapiMarkers,
  ...protobufMarkers,
  ...validationMarkers,
  ...legacyMarkers,
  ...ownMarkers,
];

const byName = new Map(allMarkers.map((definition) => [definition.name, definition]));

export function markerNamed(name: string): MarkerDefinition | undefined {
  return byName.get(name);
}
