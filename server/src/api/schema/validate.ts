import { isDeepStrictEqual } from 'node:util';
import { isList, type Json } from '../../base/json.js';
import { memoizeWeakly } from '../../base/memoize.js';
import { compilePattern } from '../patterns.js';
import { formatProblem } from './formats.js';
import { isClosed } from './json-path.js';
import type { Setting } from './keywords.js';
import type { Schema } from './schema.js';

export { isList };

export interface Violation {
  /** From the value to the part at fault, such as `.ports[0]`. Empty for the value itself. */
  readonly path: string;
  /** A predicate, such as "is above the maximum of 5". */
  readonly problem: string;
  readonly setting?: Setting;
}

const MAX_DEPTH = 32;

/** The first thing that the API server would hold against a value. CEL rules are not tried. */
export function violationOf(schema: Schema, value: Json, path = '', depth = 0): Violation | undefined {
  if (value === null || depth > MAX_DEPTH) return undefined;
  const own = ownViolationOf(schema, value);
  if (own) return { ...own, path };
  if (typeof value !== 'object') return undefined;
  if (isList(value)) {
    const { items } = schema;
    return items && firstOf(value, (item, index) => violationOf(items, item, `${path}[${index}]`, depth + 1));
  }
  const lacking = [...(schema.properties?.values() ?? [])].find(
    ({ name, required }) => required && !Object.hasOwn(value, name),
  );
  if (lacking) return { path, problem: `lacks the required field ${lacking.name}` };
  return firstOf(Object.entries(value), ([name, part]) => {
    const partSchema = schema.properties?.get(name)?.schema ?? schema.values;
    if (partSchema) return violationOf(partSchema, part, `${path}.${name}`, depth + 1);
    return isClosed(schema) ? { path, problem: `has the unknown field ${name}` } : undefined;
  });
}

/** The same for a value itself, without its items and fields. A wrong type comes before all else. */
export function ownViolationOf(schema: Schema, value: Json): Violation | undefined {
  const isTyped = hasTypeOf(schema, value);
  for (const setting of schema.settings) {
    if (!isTyped && setting.keyword !== 'type' && setting.keyword !== 'x-kubernetes-int-or-string') continue;
    const problem = problemWith(schema, setting, value);
    if (problem) return { path: '', problem, setting };
  }
  return undefined;
}

/** Whether a value is of the schema's JSON type, which it is where the schema has none. */
export function hasTypeOf(schema: Schema, value: Json): boolean {
  const actual = typeOf(value);
  if (schema.get('x-kubernetes-int-or-string')) return actual === 'integer' || actual === 'string';
  return !schema.type || schema.type === actual || (schema.type === 'number' && actual === 'integer');
}

/** "a string", "an integer". */
export function typeInWords(schema: Schema): string {
  return schema.get('x-kubernetes-int-or-string')
    ? 'an integer or a string'
    : withArticle(schema.type ?? 'untyped value');
}

function withArticle(type: string): string {
  return type === 'array' ? 'a list' : `${/^[aeiou]/.test(type) ? 'an' : 'a'} ${type}`;
}

function typeOf(value: Json): string {
  return isList(value) ? 'array' : Number.isInteger(value) ? 'integer' : typeof value;
}

function firstOf<T>(
  items: readonly T[],
  check: (item: T, index: number) => Violation | undefined,
): Violation | undefined {
  for (const [index, item] of items.entries()) {
    const violation = check(item, index);
    if (violation) return violation;
  }
  return undefined;
}

function problemWith(schema: Schema, { keyword, value: limit }: Setting, value: Json): string | false | undefined {
  switch (keyword) {
    case 'type':
    case 'x-kubernetes-int-or-string':
      return !hasTypeOf(schema, value) && `is ${withArticle(typeOf(value))}, not ${typeInWords(schema)}`;
    case 'enum':
      return isList(limit) && !isAmong(limit, value) && 'is not in the Enum';
    case 'pattern':
      return (
        typeof value === 'string' &&
        compilePattern(limit as string).test?.(value) === false &&
        'does not match the Pattern'
      );
    case 'format':
      return typeof value === 'string' && formatProblem(limit as string, value);
    case 'multipleOf':
      return (
        Number.isInteger(value) &&
        Number.isInteger(limit) &&
        Math.abs((value as number) % (limit as number)) > 0 &&
        `is not a multiple of ${limit as number}`
      );
    default:
      return typeof limit === 'number' && boundProblem(schema, keyword, limit, value);
  }
}

const setOf = memoizeWeakly((values: readonly Json[]) => new Set(values));

function isAmong(values: readonly Json[], value: Json): boolean {
  return typeof value === 'object' ? values.some((each) => isDeepStrictEqual(each, value)) : setOf(values).has(value);
}

function boundProblem(schema: Schema, keyword: string, limit: number, value: Json): string | false {
  const [, side, measured] = /^(min|max)(.*)/.exec(keyword) ?? [];
  const size = sizeOf(value, measured);
  if (size === undefined) return false;
  const exclusive = measured === 'imum' && schema.get(side === 'min' ? 'exclusiveMinimum' : 'exclusiveMaximum');
  const isBeyond = size === limit ? exclusive : side === 'min' ? size < limit : size > limit;
  return !!isBeyond && `breaks the ${exclusive ? 'exclusive ' : ''}${keyword} of ${limit}`;
}

/** What a bound measures, by the end of its keyword. */
function sizeOf(value: Json, measured: string | undefined): number | undefined {
  if (typeof value === 'number') return measured === 'imum' ? value : undefined;
  if (typeof value === 'string') return measured === 'Length' ? [...value].length : undefined;
  if (isList(value)) return measured === 'Items' ? value.length : undefined;
  return value && typeof value === 'object' && measured === 'Properties' ? Object.keys(value).length : undefined;
}
