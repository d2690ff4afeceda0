// What in the code shows that a Kind does without a layer on purpose. Each test rests on several layers, so that
// one forgotten step does not change what is asked of the others. A type that was just written passes none of them.
import type { Excuse, Kind, Layer } from '../layer.js';
import { backendClient, keyedBackendClient } from './layers/backend-client.js';
import { backendModel } from './layers/backend-model.js';
import { typedClient } from './layers/client-interface.js';
import { crdV1 } from './layers/crds.js';
import { resourceClient } from './layers/resource-client.js';
import { restRegistry } from './layers/rest-registry.js';
import { v1Scheme } from './layers/schemes.js';
import { v1Wrapper } from './layers/v1-wrapper.js';
import type { CalicoRegistry } from './registry.js';

export function isInternal(kind: Kind, registry: CalicoRegistry): boolean {
  return kind.type.package !== registry.parts.api.package;
}

export function isCrdBacked(kind: Kind, registry: CalicoRegistry): boolean {
  const hasAny = (...layers: Layer<CalicoRegistry>[]): boolean => layers.some((layer) => registry.has(layer, kind));
  if (hasAny(v1Wrapper, v1Scheme, crdV1) || registry.sites(resourceClient, kind).some((site) => site.generic))
    return true;
  return !isInternal(kind, registry) && !hasAny(resourceClient, backendClient);
}

export function internalOnly(kind: Kind, registry: CalicoRegistry): string | undefined {
  return isInternal(kind, registry) ? 'It is declared only in the internal package.' : undefined;
}

export function notCrdBacked(kind: Kind, registry: CalicoRegistry): string | undefined {
  return isCrdBacked(kind, registry) ? undefined : 'A hand-written resource client serves it, not a CRD.';
}

export function storageOnly(kind: Kind, registry: CalicoRegistry): string | undefined {
  const hasOwnKey = kind.twin !== undefined || registry.has(keyedBackendClient, kind);
  const isExposed = [backendModel, backendClient, typedClient, restRegistry].some((layer) => registry.has(layer, kind));
  return hasOwnKey && !isExposed
    ? 'It is reached only through a backend key of its own, not as a resource.'
    : undefined;
}

/** For a layer that has nothing to do until another is there. */
export function without(layer: () => Layer<CalicoRegistry>): Excuse<CalicoRegistry> {
  return (kind, registry) => (registry.has(layer(), kind) ? undefined : `It has no site in "${layer().title}".`);
}
