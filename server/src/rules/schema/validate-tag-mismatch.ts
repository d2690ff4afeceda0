import type { Schema, Setting } from '../../api/schema/index.js';
import type { Field } from '../../syntax/go/ast.js';
import { tagValue } from '../../syntax/go/struct-tag.js';
import { withoutStrays } from '../tags/stray-oneof-character.js';
import { lackingFrom } from './enum-on-type-and-field.js';
import { schemaRule } from './scopes.js';
import { listed, remarkOn } from './wording.js';

interface Disagreement {
  readonly setting: Setting;
  /** What the marker says instead. */
  readonly clause: string;
}

/** For each JSON type, the keywords that the validator's lower and upper limits stand for. */
export const BOUNDS_BY_TYPE = {
  integer: ['minimum', 'maximum'],
  string: ['minLength', 'maxLength'],
  array: ['minItems', 'maxItems'],
  object: ['minProperties', 'maxProperties'],
} as const;

/** Which bound each check sets, and what to add to its parameter for the last value that is allowed. */
export const LIMITS = new Map<string, readonly [side: 0 | 1, offset: number]>([
  ['min', [0, 0]],
  ['gte', [0, 0]],
  ['gt', [0, 1]],
  ['max', [1, 0]],
  ['lte', [1, 0]],
  ['lt', [1, -1]],
]);

export const validateTagMismatch = schemaRule(
  'validate-tag-mismatch',
  'A marker and the validate tag of the same field set different limits.',
  (scope) => {
    const { field, schema, settings } = scope;
    if (!field?.tag?.value.includes('=') || schema.opaque || schema.wellKnown) return undefined;
    const checks = checksAt(field, scope.list ? 1 : 0);
    // The validator skips the zero value of a field that is not a pointer.
    const allowsZero = checks.includes('omitempty') && (!!scope.list || field.type.kind !== 'pointer');
    for (const check of checks) {
      const [, name = '', parameter = ''] = /^(\w+)=([^|']+)$/.exec(check) ?? [];
      const found = name === 'oneof' ? otherValues(schema, parameter) : otherLimit(schema, name, parameter, allowsZero);
      if (!found) continue;
      const own = settings.find((each) => each === found.setting);
      return {
        span: own?.origin.marker ?? field.tag,
        severity: 'warning',
        message: `The validate tag has ${check}, but ${found.clause}, so the CRD and the Go validator accept different values. Make them agree.`,
        related: own
          ? [{ file: scope.file, span: field.tag, message: 'The tag.' }]
          : remarkOn(found.setting, 'The marker.'),
      };
    }
    return undefined;
  },
);

/** The checks after `dive` are for the items. */
export function checksAt(field: Field, depth: number): string[] {
  const levels = tagValue(field, 'validate')?.split(/\bdive\b/);
  return levels?.[depth]?.split(',') ?? [];
}

function otherValues(schema: Schema, parameter: string): Disagreement | undefined {
  const [setting] = schema.settingsOf('enum');
  if (!setting?.origin) return undefined;
  const inTag = withoutStrays(parameter).split(' ');
  const inEnum = setting.value.flatMap((value) => (typeof value === 'object' || value === '' ? [] : String(value)));
  const [lacking, extra] = [lackingFrom(inTag, inEnum), lackingFrom(inEnum, inTag)];
  const parts = [lacking.length > 0 && `lacks ${listed(lacking)}`, extra.length > 0 && `also has ${listed(extra)}`];
  const clause = parts.filter(Boolean).join(' and ');
  return clause ? { setting, clause: `the Enum ${clause}` } : undefined;
}

function otherLimit(schema: Schema, name: string, parameter: string, allowsZero: boolean): Disagreement | undefined {
  const [side, offset = 0] = LIMITS.get(name) ?? [];
  const type = schema.type ?? '';
  if (side === undefined || !Object.hasOwn(BOUNDS_BY_TYPE, type) || !/^-?\d{1,15}$/.test(parameter)) return undefined;
  if (schema.get('format') === 'byte') return undefined;
  const keyword = BOUNDS_BY_TYPE[type as keyof typeof BOUNDS_BY_TYPE][side];
  const [setting] = schema.settingsOf(keyword);
  if (!setting?.origin || (side === 0 && allowsZero && setting.value === 0)) return undefined;
  const exclusive = type === 'integer' && schema.get(side === 0 ? 'exclusiveMinimum' : 'exclusiveMaximum');
  const lastAllowed = setting.value + (exclusive ? (side === 0 ? 1 : -1) : 0);
  const limit = Number(parameter) + offset;
  if (lastAllowed === limit || (side === 0 && allowsZero && limit === 0 && lastAllowed === 1)) return undefined;
  return { setting, clause: `the ${exclusive ? 'exclusive ' : ''}${keyword} is ${setting.value}` };
}
