import { isEditedByScript } from '../../api/crd/invocations.js';
import type { Snapshot } from '../../workspace/snapshot.js';
import { whyUndescribed, type CrdTarget } from '../../generate/crd/targets.js';
import type { Difference } from '../../generate/crd/differences.js';

/** Why a committed CRD may differ from the types in details, and be right. */
export function whyInexact(snapshot: Snapshot, target: CrdTarget): string | undefined {
  const isScripted = target.path !== undefined && isEditedByScript(snapshot, target.path);
  return whyUndescribed(target) ?? (isScripted ? 'a script edits it' : undefined);
}

/** Whether a difference is a fault, whatever is unknown about the generator. */
export function isCertain(snapshot: Snapshot, target: CrdTarget, difference: Difference): boolean {
  return !whyInexact(snapshot, target) || (isCoarse(difference) && !target.hasVariants);
}

/** Any generator agrees on which fields there are. */
function isCoarse({ change }: Difference): boolean {
  return change === 'added' || change === 'removed';
}

/** Completes "…, so …". */
export function effectOf({ change, key, derived, committed, isPreserved }: Difference): string {
  if (change === 'added')
    return isPreserved ? 'the API server stores the field unchecked' : 'the API server prunes the field as unknown';
  if (change === 'removed') return `the API server still ${committed ? 'demands' : 'accepts'} a field that Go drops`;
  if (change === 'setting') return 'clusters serve the Kind as before';
  if (key === 'required') return `the API server ${derived ? 'accepts' : 'rejects'} an object without it`;
  if (key === 'type') return 'the API server rejects values of the new type';
  if (key === 'default') return `the API server fills in ${committed === undefined ? 'nothing' : 'the old default'}`;
  if (/^x-kubernetes-(list|map)-/.test(key)) return 'server-side apply merges it as before';
  if (/^(title|example|externalDocs)$/.test(key)) return 'its documentation is out of date';
  return committed === undefined ? 'the API server does not apply it' : 'the API server validates by the old schema';
}
