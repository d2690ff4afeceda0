import type { Span } from '../../base/span.js';
import type { CelType } from './types.js';

/** A value of the schema, or else a computed one, for which the API server has no size. */
export interface Cause extends CelType {
  readonly computed?: Span;
}

/** A size or a cost, with the lists, maps and strings whose sizes make it large. */
export interface Amount {
  readonly value: number;
  readonly causes: readonly Cause[];
}

export type Term = Amount | number;

/** A term below this share of a sum is not worth bounding. */
const SIGNIFICANT_SHARE = 0.01;

/** The API server counts in 64 bits. */
const SATURATED = 2 ** 64;

/** The size of a value that the API server cannot trace to the schema. */
export const UNLIMITED: Amount = { value: SATURATED, causes: [] };

export function amountOf(term: Term): Amount {
  return typeof term === 'number' ? { value: term, causes: [] } : term;
}

export function sum(...terms: Term[]): Amount {
  const amounts = terms.map(amountOf);
  const value = amounts.reduce((total, each) => total + each.value, 0);
  return combined(
    value,
    amounts.filter((each) => each.value >= value * SIGNIFICANT_SHARE),
  );
}

/** Rounded up. */
export function product(...terms: Term[]): Amount {
  const amounts = terms.map(amountOf);
  return combined(Math.ceil(amounts.reduce((total, each) => total * each.value, 1)), amounts);
}

/** Of two equal amounts, bounding either would do. */
export function smaller(a: Amount, b: Amount): Amount {
  return a.value === b.value ? combined(a.value, [a, b]) : a.value < b.value ? a : b;
}

export function larger(a: Amount, b: Amount): Amount {
  return a.value < b.value ? b : a;
}

function combined(value: number, parts: readonly Amount[]): Amount {
  const causes: Cause[] = [];
  for (const part of parts) {
    for (const cause of part.causes) if (!causes.some(({ schema }) => schema === cause.schema)) causes.push(cause);
  }
  return { value: Math.min(value, SATURATED), causes };
}
