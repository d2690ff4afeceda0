import { hasNoStatus } from '../common/status-marker.js';
import { whenAbsent, type Excuse, type Gap, type Kind, type Layer, type Requirement, type Site } from '../layer.js';
import { internalOnly, without } from './evidence.js';
import { statusUpdate } from './layers/client-interface.js';
import { statusOptions } from './layers/rest-provider.js';
import { statusAdapter } from './layers/storage-adapter.js';
import { statusSwitch } from './layers/storage-switch.js';
import type { CalicoRegistry } from './registry.js';

/** Older releases serve /status from the resource's own storage, and have none of these layers. */
export function sharesStorageWithStatus(_kind: Kind, registry: CalicoRegistry): string | undefined {
  const isSeparate = [statusUpdate, statusOptions, statusAdapter, statusSwitch].some((layer) => registry.has(layer));
  return isSeparate ? undefined : 'This repository writes status through the storage of the resource itself.';
}

/** A part of the /status plumbing, which goes beside the Kind's site in another layer. */
export function statusRequirement(
  beside: () => Layer<CalicoRegistry>,
  describe: (kind: Kind, registry: CalicoRegistry) => Pick<Gap, 'problem' | 'remedy'>,
  ...excuses: Excuse<CalicoRegistry>[]
): Requirement<CalicoRegistry, Site> {
  return {
    code: 'status-plumbing',
    severity: 'warning',
    excuses: [hasNoStatus, internalOnly, ...excuses, without(beside)],
    home: (kind, registry) => registry.sites(beside(), kind)[0],
    gap: whenAbsent((kind, registry) => ({
      ...describe(kind, registry),
      effect: 'its status cannot be written through /status',
    })),
  };
}
