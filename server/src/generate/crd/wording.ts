import { RULES } from '../../api/crd/flatten.js';
import { listOf, shown } from '../../base/json.js';
import type { Difference } from './differences.js';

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
