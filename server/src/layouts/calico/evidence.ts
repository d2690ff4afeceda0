import type { Kind, Layer } from '../../layers/layer.js';
import { backendClient, keyedBackendClient } from './layers/backend-client.js';
import { backendModel } from './layers/backend-model.js';
import { statusUpdate, typedClient } from './layers/client-interface.js';
import { crdV1 } from './layers/crds.js';
import { resourceClient } from './layers/resource-client.js';
import { statusOptions } from './layers/rest-provider.js';
import { restRegistry } from './layers/rest-registry.js';
import { v1Scheme } from './layers/schemes.js';
import { statusAdapter } from './layers/storage-adapter.js';
import { statusSwitch } from './layers/storage-switch.js';
import { v1Wrapper } from './layers/v1-wrapper.js';
import type { CalicoRegistry, Evidence } from './registry.js';

/**
 * Each test rests on several layers, so that one forgotten step does not change what is asked of the others.
 * A type that was just written is exempted by none.
 */
export class LayerEvidence implements Evidence {
  constructor(private readonly registry: CalicoRegistry) {}

  isInternal(kind: Kind): boolean {
    return kind.type.package !== this.registry.parts.api.package;
  }

  isCrdBacked(kind: Kind): boolean {
    if (this.hasAny([v1Wrapper, v1Scheme, crdV1], kind)) return true;
    if (this.registry.sites(resourceClient, kind).some((site) => site.generic)) return true;
    // Where the backend is not found, the typed client shows that the Kind is no new one.
    const backend = [resourceClient, backendClient];
    return !this.isInternal(kind) && !this.hasAny(this.hasAny(backend) ? backend : [typedClient], kind);
  }

  isStorageOnly(kind: Kind): boolean {
    const hasOwnKey = kind.twin !== undefined || this.hasAny([keyedBackendClient], kind);
    return hasOwnKey && !this.hasAny([backendModel, backendClient, typedClient, restRegistry], kind);
  }

  storesStatusApart(): boolean {
    return this.hasAny([statusUpdate, statusOptions, statusAdapter, statusSwitch]);
  }

  private hasAny(layers: readonly Layer<CalicoRegistry>[], kind?: Kind): boolean {
    return layers.some((layer) => this.registry.has(layer, kind));
  }
}
