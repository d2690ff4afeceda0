import { memoizeWeakly } from '../../base/memoize.js';
import type { Schema } from '../schema/index.js';
import { amountOf, type Amount } from './amount.js';
import { celTypeOf, elementOf, visibleKeyword, type CelType } from './types.js';

// What has no bound is taken to fill a whole request. Where a schema is out of sight, these sizes err low.

const REQUEST_BYTES = 3 * 1024 * 1024;
const BYTES_IN_A_CHARACTER = 4;
const DATE_BYTES = 12;
const MOST_TIME_BYTES = 32;
const MAX_DEPTH = 64;

const BOUNDS = {
  list: 'maxItems',
  map: 'maxProperties',
  string: 'maxLength',
  bytes: 'maxLength',
  dyn: 'maxLength',
} as const;
const LEAST_BYTES_BY_FORMAT = new Map([
  ['duration', 3],
  ['date', DATE_BYTES],
  ['date-time', 21],
]);

export type Bound = (typeof BOUNDS)[keyof typeof BOUNDS];

export function boundKeywordOf({ kind }: CelType): Bound | undefined {
  return kind in BOUNDS ? BOUNDS[kind as keyof typeof BOUNDS] : undefined;
}

export function boundOf(type: CelType): number | undefined {
  const keyword = boundKeywordOf(type);
  const bound = keyword && type.schema && visibleKeyword(type.schema, keyword);
  return bound === undefined ? undefined : Math.max(bound, 0);
}

/** The number of items, entries or bytes that the API server allows for. */
export const largestSizeOf = memoizeWeakly((type: CelType): Amount => {
  const { kind, schema } = type;
  if (schema && (kind === 'duration' || kind === 'timestamp'))
    return amountOf(schema.get('format') === 'date' ? DATE_BYTES : MOST_TIME_BYTES);
  if (!schema || !boundKeywordOf(type)) return amountOf(0);
  const bound = boundOf(type);
  if (bound !== undefined)
    return { value: kind === 'string' || kind === 'dyn' ? bound * BYTES_IN_A_CHARACTER : bound, causes: [type] };
  const choices = kind === 'string' ? visibleKeyword(schema, 'enum') : undefined;
  if (choices?.length)
    return amountOf(
      choices.reduce<number>((most, each) => Math.max(most, typeof each === 'string' ? Buffer.byteLength(each) : 0), 0),
    );
  const punctuation = kind === 'list' ? ','.length : '"ab":,'.length;
  const each = kind === 'list' || kind === 'map' ? leastBytesOf(elementOf(type).schema) + punctuation : 1;
  return { value: Math.max(1, Math.floor((REQUEST_BYTES - 2) / each)), causes: [type] };
});

/** How many values of a schema one request can hold. */
export function mostInARequest(schema: Schema): number {
  return Math.max(1, Math.floor(REQUEST_BYTES / (leastBytesOf(schema) + 1)));
}

const leastBytesBySchema = new WeakMap<Schema, number>();

/** The length of the shortest JSON, or infinity where that cannot be told. */
function leastBytesOf(schema: Schema | undefined, depth = 0): number {
  if (!schema || depth > MAX_DEPTH) return Infinity;
  if (!leastBytesBySchema.has(schema)) {
    // A struct that requires itself finds the first value.
    leastBytesBySchema.set(schema, Infinity);
    leastBytesBySchema.set(schema, measure(schema, depth));
  }
  return leastBytesBySchema.get(schema) ?? Infinity;
}

function measure(schema: Schema, depth: number): number {
  const { kind } = celTypeOf(schema);
  if (kind === 'unknown' || schema.members?.complete === false) return Infinity;
  if (schema.type === 'boolean') return 'true'.length;
  if (schema.type === 'string') return LEAST_BYTES_BY_FORMAT.get(visibleKeyword(schema, 'format') ?? '') ?? 2;
  if (kind === 'int' || kind === 'double' || kind === 'dyn') return 1;
  let bytes = 2;
  for (const { name, required, schema: inner } of schema.properties?.values() ?? []) {
    if (required && inner.get('default') === undefined && celTypeOf(inner).kind !== 'hidden')
      bytes += `"${name}":,`.length + leastBytesOf(inner, depth + 1);
  }
  return bytes;
}
