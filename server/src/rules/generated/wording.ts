import { whyUndescribed, type CrdTarget } from '../../generate/crd/targets.js';
import { RULES } from '../../model/crd/flatten.js';
import type { Difference } from '../../generate/crd/differences.js';
import { listOf } from '../../syntax/json.js';
import { shown } from '../schema/wording.js';

/** Whether a difference is a fault, whatever is unknown about the generator. */
export function isCertain(target: CrdTarget, difference: Difference): boolean {
  return !whyUndescribed(target) || (isCoarse(difference) && !target.hasVariants);
}

/** Any generator agrees on which fields there are. */
function isCoarse({ change }: Difference): boolean {
  return change === 'added' || change === 'removed';
}

/** Completes "The CRD …". */
export function clauseOf({ change, path, key, derived, committed }: Difference): string {
  if (change === 'added') return `lacks ${path}`;
  if (change === 'removed') return `still has ${path}`;
  if (key === 'required') return derived ? `does not require ${path}` : `still requires ${path}`;
  const where = change === 'keyword' ? ` on ${path || 'the object'}` : '';
  if (key === RULES) {
    const isLonger = listOf(derived).length > listOf(committed).length;
    return `${isLonger ? 'lacks a CEL rule' : 'has other CEL rules'}${where}`;
  }
  if (derived === undefined) return `still has ${key} ${shown(committed ?? null)}${where}`;
  if (committed === undefined) return `lacks ${key} ${shown(derived)}${where}`;
  const [before, after] = [shown(committed), shown(derived)];
  return before === after ? `has other ${key}${where}` : `has ${key} ${before}${where}, not ${after}`;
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
