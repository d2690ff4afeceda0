import { hasNoStatus } from '../../layers/common/status-marker.js';
import {
  whenAbsent,
  type Exemption,
  type Gap,
  type Kind,
  type Layer,
  type Requirement,
  type Site,
} from '../../layers/layer.js';
import { internalOnly, without } from './exemptions.js';
import type { CalicoRegistry } from './registry.js';

/** A part of the /status plumbing, which goes beside the Kind's site in another layer. */
export function statusRequirement(
  beside: () => Layer<CalicoRegistry>,
  describe: (kind: Kind, registry: CalicoRegistry) => Pick<Gap, 'problem' | 'remedy'>,
  ...exemptions: Exemption<CalicoRegistry>[]
): Requirement<CalicoRegistry, Site> {
  return {
    code: 'status-plumbing',
    severity: 'warning',
    exemptions: [hasNoStatus, internalOnly, ...exemptions, without(beside)],
    home: (kind, registry) => registry.sites(beside(), kind)[0],
    gap: whenAbsent((kind, registry) => ({
      ...describe(kind, registry),
      effect: 'its status cannot be written through /status',
    })),
  };
}
