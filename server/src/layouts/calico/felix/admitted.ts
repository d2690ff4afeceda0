// What the API admits for a field, and what its comment says.
import { schemasOf, type DeclaredField, type Schema, type Setting } from '../../../api/schema/index.js';
import { firstIndexWhere } from '../../../base/binary-search.js';
import type { Span } from '../../../base/span.js';
import type { Project } from '../../../go/project.js';
import { docLinesAbove } from '../../../syntax/go/comments.js';
import { tagValue } from '../../../syntax/go/struct-tag.js';
import type { Sent } from './parameter-types.js';
import type { Range } from './values.js';

export interface Admitted {
  readonly schema: Schema;
  /** Undefined for a type that the syncer has a converter for, or whose text we cannot tell. */
  readonly sent: Sent | undefined;
}

export function admittedBy(project: Project, field: DeclaredField): Admitted {
  const schema = schemasOf(project).ofField(field);
  return { schema, sent: sentAs(schema) };
}

function sentAs(schema: Schema): Sent | undefined {
  const { type, wellKnown } = schema;
  if (wellKnown?.endsWith('/meta/v1.Duration')) return 'duration';
  if (schema.opaque || wellKnown) return undefined;
  const isScalar = type === 'boolean' || type === 'integer' || type === 'number' || type === 'string';
  // A struct may have the schema of a scalar, and a named list or map is printed in Go's own way.
  if (isScalar)
    return schema.namedTypes.some(({ declaration }) => declaration.type.kind === 'struct') ? undefined : type;
  const element = schema.items ?? schema.values;
  if (element?.type !== 'string' || schema.namedTypes.length + element.namedTypes.length > 0) return undefined;
  return schema.items ? 'list' : 'map';
}

/** The words of a pattern such as `^(?i)(Drop|Accept)?$`. */
export function valuesInPattern(pattern: string): string[] | undefined {
  return /^\^?(?:\(\?i\))?\(([\w|]+)\)\??\$?$/.exec(pattern)?.[1]?.split('|');
}

/** The parameter of one check of the `validate` tag, on the field itself and not on its items. */
export function checkOn({ field }: DeclaredField, name: string): string | undefined {
  const checks = tagValue(field, 'validate')
    ?.split(/\bdive\b/)[0]
    ?.split(',');
  return checks?.find((check) => check.startsWith(`${name}=`) && !check.includes('|'))?.slice(name.length + 1);
}

/** The closed set of a string, from its Enum, its pattern or its `validate` tag. An empty value is never sent. */
export function valuesOf(field: DeclaredField, schema: Schema): { values: string[]; setting?: Setting } | undefined {
  const [[listed], [pattern]] = [schema.settingsOf('enum'), schema.settingsOf('pattern')];
  const inPattern = pattern && valuesInPattern(pattern.value);
  const values =
    listed?.value.flatMap((value) => (typeof value === 'object' ? [] : String(value))) ??
    inPattern ??
    checkOn(field, 'oneof')?.match(/(?<=')[^' ][^']*(?=')|[^\s']+/g);
  return values ? { values: values.filter(Boolean), setting: listed ?? (inPattern && pattern) } : undefined;
}

/** Of an integer. The CRD's bounds count, and the `validate` tag's where it has none. */
export function rangeOf(field: DeclaredField, schema: Schema): Range {
  const checked = (name: string, offset = 0): number | undefined => {
    const text = checkOn(field, name);
    return text && /^-?\d+$/.test(text) ? Number(text) + offset : undefined;
  };
  const stated = (keyword: 'minimum' | 'maximum', offset: number): number | undefined => {
    const value = schema.get(keyword);
    const isExclusive = schema.get(keyword === 'minimum' ? 'exclusiveMinimum' : 'exclusiveMaximum');
    return value !== undefined && isExclusive ? value + offset : value;
  };
  const numbers = schema.get('enum')?.filter((value) => typeof value === 'number') ?? [];
  if (numbers.length > 0) return { min: Math.min(...numbers), max: Math.max(...numbers) };
  return {
    min: stated('minimum', 1) ?? checked('gte') ?? checked('min') ?? checked('gt', 1) ?? -Infinity,
    max: stated('maximum', -1) ?? checked('lte') ?? checked('max') ?? checked('lt', -1) ?? Infinity,
  };
}

const DOCUMENTED_DEFAULT = /\[default:\s*(?:(?<=\n\s*)\/\/\s*)?([^\]]*?)\s*\]/dgi;

/** The text in `[Default: …]`, on one line, and where it is. Undefined unless the comment has exactly one. */
export function documentedDefaultOf({ file, field }: DeclaredField): { text: string; span: Span } | undefined {
  const { comments } = file.go;
  const count = docLinesAbove(file.go, field.start).length;
  const start = comments[firstIndexWhere(comments, (comment) => comment.start >= field.start) - count]?.start;
  const comment = count > 0 && start !== undefined ? file.text.slice(start, field.start) : '';
  const [found, other] = comment.startsWith('//') ? comment.matchAll(DOCUMENTED_DEFAULT) : [];
  const [from, to] = found?.indices?.[1] ?? [];
  if (other || start === undefined || from === undefined || to === undefined) return undefined;
  const text = comment.slice(from, to).replace(/\s*\n\s*\/\/\s*/g, ' ');
  return { text: text.trim(), span: { start: start + from, end: start + to } };
}

export const UNIT_TAG = 'configv1timescale';

/** The type of parameter that reads a duration as the syncer sends it. */
export function unitOf({ field }: DeclaredField): 'seconds' | 'millis' {
  return tagValue(field, UNIT_TAG) === 'milliseconds' ? 'millis' : 'seconds';
}
