import { hasNoStatus } from '../../layers/common/status-marker.js';
import {
  whenAbsent,
  type Excuse,
  type Gap,
  type Kind,
  type Layer,
  type Requirement,
  type Site,
} from '../../layers/layer.js';
import { internalOnly, without } from './excuses.js';
import type { CalicoRegistry } from './registry.js';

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
