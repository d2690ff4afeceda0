// The values that a field could hold, as far as its schema, its Go type and its validate tag tell.
import { compilePattern } from '../../api/patterns.js';
import type { DeclaredField, Json, Keyword, Schema } from '../../api/schema/index.js';
import { plain } from '../../api/schema/schema.js';
import { ownViolationOf } from '../../api/schema/validate.js';
import { spelledOutBy } from './patterns.js';

export const BOUNDS = [
  'minimum',
  'maximum',
  'minLength',
  'maxLength',
  'minItems',
  'maxItems',
  'minProperties',
  'maxProperties',
] as const;
export type Bound = (typeof BOUNDS)[number];

/** All of it holds of each value. Bounds are inclusive. */
export interface Domain extends Partial<Readonly<Record<Bound, number>>> {
  /** Every value is among these. */
  readonly values?: readonly Json[];
  /** The values match in any case. */
  readonly ignoresCase?: boolean;
  readonly pattern?: string;
  readonly format?: string;
}

/** A schema, with the field that has it. `depth` counts the lists and maps between the two. */
export interface Side {
  readonly schema: Schema;
  readonly declared?: DeclaredField;
  readonly depth: number;
}

export const INT32 = { minimum: -(2 ** 31), maximum: 2 ** 31 - 1 };

/** The name of the built-in type that a field comes down to, such as `uint32`. */
export function goTypeOf({ schema, declared }: Side): string | undefined {
  const named = schema.namedTypes.at(-1);
  const [file, type] = named ? [named.file, named.declaration.type] : [declared?.file, declared?.field.type];
  return file && type && /(?<![.\w])[a-z]\w*$/.exec(file.text.slice(type.start, type.end))?.[0];
}

function rangeOf(goType = ''): Domain {
  const [, unsigned, bits] = /^(u?)int(\d*)$/.exec(goType.replace(/^byte$/, 'uint8').replace(/^rune$/, 'int32')) ?? [];
  if (bits === undefined) return {};
  const size = 2 ** Number(bits || 64);
  return unsigned ? { minimum: 0, maximum: size - 1 } : { minimum: -size / 2, maximum: size / 2 - 1 };
}

/** What the API server and Go's decoder let through. */
export function domainsOf(side: Side): Domain[] {
  const { schema } = side;
  const isInteger = schema.type === 'integer';
  return [
    ...(isInteger ? [rangeOf(goTypeOf(side))] : []),
    ...BOUNDS.flatMap((keyword) => schema.settingsOf(keyword).map(({ value }) => ({ [keyword]: value }))),
    ...schema.settingsOf('enum').map(({ value }) => ({ values: value })),
    ...schema.settingsOf('pattern').map(({ value }) => spelledOutBy(value)),
  ];
}

/** Whether a keyword's value refuses nothing that is in the domain. */
export function admitsAll(domain: Domain, keyword: Keyword, value: Json): boolean {
  const { values, ignoresCase, pattern } = domain;
  if (values) {
    const inOtherCases = (each: Json): Json[] =>
      ignoresCase && typeof each === 'string'
        ? [each, each.toLowerCase(), each.toUpperCase(), mixedCase(each)]
        : [each];
    const rule = plain({ [keyword]: value });

    const isJudged = keyword === 'pattern' ? !!compilePattern(value as string).test : keyword !== 'format';
    if (isJudged && values.flatMap(inOtherCases).every((each) => !ownViolationOf(rule, each))) return true;
  }
  if (keyword === 'pattern')
    return pattern !== undefined && (value === pattern || (value as string).startsWith(`${pattern}|`));
  if (keyword === 'format') return value === domain.format;
  const bound = BOUNDS.find((each) => each === keyword);
  const limit = bound && domain[bound];
  return limit !== undefined && (keyword.startsWith('min') ? limit >= Number(value) : limit <= Number(value));
}

function mixedCase(text: string): string {
  return text.slice(0, 1).toLowerCase() + text.slice(1).toUpperCase();
}
