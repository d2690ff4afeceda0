// What the API server asks of any schema, wherever it stands.
import { isList, isRecord, type Json, type JsonRecord } from '../../base/json.js';
import { RULES } from '../crd/flatten.js';
import { compilePattern } from '../patterns.js';
import { listRefusals, MAP_TYPE } from './lists.js';
import { below, isNonZero, isSet, PARTIAL, recordsIn, refusal, textOf, type Refusal } from './refusal.js';
import { choiceRefusals, schemaAtPath } from './versions.js';

export const PRESERVES = 'x-kubernetes-preserve-unknown-fields';
export const EMBEDDED = 'x-kubernetes-embedded-resource';
export const INT_OR_STRING = 'x-kubernetes-int-or-string';

const TYPES = ['string', 'integer', 'number', 'boolean', 'array', 'object'];
const REASONS = ['FieldValueInvalid', 'FieldValueForbidden', 'FieldValueRequired', 'FieldValueDuplicate'];
const UNSUPPORTED = ['$ref', '$schema', 'id', 'definitions', 'dependencies', 'patternProperties', 'additionalItems'];

type Shape = readonly [words: string, test: (value: Json) => boolean];

const listOfAll = (test: (value: Json) => boolean) => (value: Json) =>
  isList(value) && value.every((item) => item === null || test(item));
const isText = (value: Json): boolean => typeof value === 'string';

/** What each keyword must be for the server to decode the CRD at all. */
const SHAPES = new Map(
  Object.entries<Shape>({
    'type format pattern title description x-kubernetes-list-type x-kubernetes-map-type': ['a string', isText],
    'minimum maximum multipleOf': ['a number', (value) => typeof value === 'number'],
    'minLength maxLength minItems maxItems minProperties maxProperties': ['a whole number', Number.isInteger],
    [`nullable uniqueItems exclusiveMinimum exclusiveMaximum ${PRESERVES} ${EMBEDDED} ${INT_OR_STRING}`]: [
      'true or false',
      (value) => typeof value === 'boolean',
    ],
    'required x-kubernetes-list-map-keys': ['a list of names', listOfAll(isText)],
    enum: ['a list', isList],
    [`allOf anyOf oneOf ${RULES}`]: ['a list of objects', listOfAll(isRecord)],
    'items not': ['one schema', isRecord],
    properties: ['a schema for each name', (value) => isRecord(value) && listOfAll(isRecord)(Object.values(value))],
  }).flatMap(([keywords, shape]) => keywords.split(' ').map((keyword) => [keyword, shape] as const)),
);

/** For keywords that are not even of the right JSON type. Anything more about such a schema would be noise. */
export function shapeRefusals(schema: JsonRecord): Refusal[] {
  return Object.keys(schema).flatMap((keyword) => {
    const [shape, value] = [SHAPES.get(keyword), schema[keyword]];
    return shape && isSet(value) && !shape[1](value)
      ? refusal([keyword], `${keyword} has a value of the wrong kind`, `Write ${shape[0]}.`)
      : [];
  });
}

export function* keywordRefusals(schema: JsonRecord): Generator<Refusal> {
  const { type, pattern, properties, additionalProperties: values } = schema;
  if (type) yield* choiceRefusals('type', 'type', type, TYPES);
  for (const keyword of UNSUPPORTED)
    if (keyword === 'additionalItems' ? isSet(schema[keyword]) : isNonZero(schema[keyword]))
      yield refusal([keyword], `A CRD cannot use ${keyword}`, 'Write the schema out without it.');
  const error = pattern && compilePattern(textOf(pattern)).error;
  if (error) yield refusal(['pattern'], `Go's regexp refuses the pattern (${error})`, 'Write it in RE2 syntax.');
  if (isNonZero(properties) && isSet(values) && values !== true)
    yield refusal(
      ['additionalProperties'],
      'The object has both properties and additionalProperties',
      'Keep one of the two.',
      'Give the inline map a JSON name.',
    );
  if (schema[PRESERVES] === false) yield refusal([PRESERVES], `${PRESERVES} is false`, 'Leave it out.');
  yield* choiceRefusals(MAP_TYPE, 'map type', schema[MAP_TYPE], ['atomic', 'granular']);
  if (isSet(schema[MAP_TYPE]) && type !== 'object' && !schema[PARTIAL])
    yield refusal([MAP_TYPE], 'Only an object can have a map or struct type', 'Remove it.');
  yield* listRefusals(schema);
  for (const [index, rule] of recordsIn(schema[RULES])) yield* below([RULES, index], ruleRefusals(rule, schema));
}

/** All but what the expressions say. */
function* ruleRefusals(rule: JsonRecord, schema: JsonRecord): Generator<Refusal> {
  const trimmed = (key: string): string => textOf(rule[key]).trim();
  const hasBreak = (key: string): boolean => /[\n\r]/.test(trimmed(key));
  if (!trimmed('rule')) yield refusal(['rule'], 'The rule is empty', 'Write a CEL expression, or remove it.');
  for (const key of ['message', 'messageExpression', 'fieldPath'])
    if (rule[key] && !trimmed(key)) yield refusal([key], `The ${key} is only white space`, 'Leave it out.');
  if (hasBreak('message')) yield refusal(['message'], 'The message has a line break', 'Write it on one line.');
  if (hasBreak('rule') && !rule['message'])
    yield refusal(['rule'], 'The rule has a line break and no message', 'Add a message.');
  if (rule['reason']) yield* choiceRefusals('reason', 'reason', rule['reason'], REASONS);
  if (trimmed('fieldPath') && !schemaAtPath(schema, textOf(rule['fieldPath'])))
    yield refusal(
      ['fieldPath'],
      'The fieldPath leads to no field',
      'Write the path relative to the value that the rule is on.',
    );
}
