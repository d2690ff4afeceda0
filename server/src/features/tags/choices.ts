import {
  COMMON_VALIDATORS,
  JSON_OPTIONS,
  PATCH_STRATEGIES,
  PROTOBUF_LABELS,
  PROTOBUF_OPTIONS,
  TAG_KEYS,
  WIRE_TYPES,
} from '../../catalog/struct-tags.js';
import { BUILT_IN_VALIDATORS, VALIDATOR_KEYWORDS, VALIDATORS_WITH_PARAMETER } from '../../catalog/validators.js';
import type { Project } from '../../go/project.js';
import { jsonTagOf, schemasOf, type Schema } from '../../api/schema/index.js';
import { validatorsFor } from '../../api/validators.js';
import { inLowerCamelCase } from '../../rules/tags/json-names.js';
import { tagValue } from '../../syntax/go/struct-tag.js';
import { spanOf, splitAt } from '../../syntax/markers/source.js';
import type { Source } from '../../syntax/markers/types.js';
import { touches } from '../../base/span.js';
import type { SourceFile } from '../../workspace/source-file.js';
import type { Choices, Suggestion } from '../assistance.js';
import { code } from '../markdown.js';
import { fieldSuggestion, propertiesOf } from '../markers/fields.js';
import type { TagCursor } from './at.js';

const BUILT_IN = 'built in';

/** What may stand at a cursor in a tag. In `name=value`, the word is the name. */
export function tagChoices(project: Project, file: SourceFile, tag: TagCursor, offset: number): Choices | undefined {
  const { key, parts, index, field } = tag;
  const schema = field && schemasOf(project).ofField({ file, field });
  const part = parts[index];
  if (!part) return { word: key, suggestions: keys(tag, schema) };
  const others = parts.filter((each) => each !== part).map(({ text }) => text.split('=')[0]);
  const unused = (suggestions: Suggestion[]): Suggestion[] =>
    suggestions.filter(({ label }) => !others.includes(label));

  switch (key.text) {
    case 'json':
      return { word: part, suggestions: index === 0 ? jsonNames(tag) : unused(from(JSON_OPTIONS)) };
    case 'protobuf':
      return { word: nameIn(part), suggestions: unused(protobufParts(tag, part)) };
    case 'validate': {
      const step = splitAt(part, '|').find((each) => touches(spanOf(each), offset)) ?? part;
      return { word: nameIn(step), suggestions: validators(project, file, step) };
    }
    case 'patchStrategy':
      return { word: part, suggestions: unused(from(PATCH_STRATEGIES)) };
    case 'patchMergeKey':
      return { word: part, suggestions: propertiesOf(schema?.items).map((property) => fieldSuggestion(property)) };
    default:
      return undefined;
  }
}

function from(meanings: ReadonlyMap<string, string>): Suggestion[] {
  return [...meanings].map(([label, documentation]) => ({ label, kind: 'value', documentation }));
}

function nameIn(part: Source): Source {
  return splitAt(part, '=')[0] ?? part;
}

function jsonNameFor({ field, fieldName }: TagCursor): string {
  return (field && jsonTagOf(field)?.name) || inLowerCamelCase(fieldName);
}

/** One past the highest, since a gap may be the number of a field that was removed. */
function nextProtobufNumber({ field, siblings }: TagCursor): number {
  const numbers = siblings.map((each) => (each === field ? 0 : Number(tagValue(each, 'protobuf')?.split(',')[1]) || 0));
  return numbers.reduce((a, b) => Math.max(a, b), 0) + 1;
}

function keys(tag: TagCursor, schema: Schema | undefined): Suggestion[] {
  const name = jsonNameFor(tag);
  const isRepeated = Boolean(schema?.items ?? schema?.values);
  const scalar = (schema?.items ?? schema)?.type;
  const wireType = scalar === 'integer' || scalar === 'boolean' ? 'varint' : scalar === 'number' ? 'fixed64' : 'bytes';
  const values = new Map([
    ['json', tag.fieldName ? `${name},omitempty` : ',inline'],
    ['protobuf', schema && `${wireType},${nextProtobufNumber(tag)},${isRepeated ? 'rep' : 'opt'},name=${name}`],
  ]);
  return from(TAG_KEYS)
    .filter(({ label }) => !tag.otherKeys.includes(label))
    .map((suggestion) => {
      const { label } = suggestion;
      const value = values.get(label);
      const insertion = value
        ? { text: `${label}:"${value}"`, snippet: `${label}:"\${1:${value.replace(/[\\$}]/g, '\\$&')}}"` }
        : { text: `${label}:""`, snippet: `${label}:"$1"` };
      return { ...suggestion, kind: 'argument', ...(!tag.hasValue && insertion) };
    });
}

function jsonNames({ fieldName }: TagCursor): Suggestion[] {
  return [
    ...(fieldName ? [{ label: inLowerCamelCase(fieldName), kind: 'field' } as const] : []),
    { label: '-', kind: 'value', documentation: 'Leaves the field out of JSON and out of the CRD.' },
  ];
}

function protobufParts(tag: TagCursor, part: Source): Suggestion[] {
  if (tag.index === 0) return from(WIRE_TYPES);
  if (tag.index === 2) return from(PROTOBUF_LABELS);
  if (tag.index === 1) {
    const documentation = 'The number that stands for the field on the wire. Once released, never change or reuse it.';
    return [
      { label: /^\d+$/.test(part.text) ? part.text : `${nextProtobufNumber(tag)}`, kind: 'value', documentation },
    ];
  }
  return from(PROTOBUF_OPTIONS).map((suggestion) => {
    const { label } = suggestion;
    return part.text.includes('=')
      ? suggestion
      : { ...suggestion, text: `${label}=${label === 'name' ? jsonNameFor(tag) : ''}` };
  });
}

/** A registered name takes the place of a built-in one. */
function validators(project: Project, file: SourceFile, step: Source): Suggestion[] {
  const custom = validatorsFor(project, file).map(({ name, check, ...declaredAt }): Suggestion => ({
    label: name,
    kind: 'function',
    detail: 'registered in this workspace',
    documentation: check && `Checked by ${code(check)}.`,
    declaredAt,
  }));
  const builtIn = (names: Iterable<string>): Suggestion[] =>
    [...names]
      .filter((name) => !custom.some(({ label }) => label === name))
      .map((label) => ({
        label,
        kind: 'value',
        detail: BUILT_IN,
        documentation: COMMON_VALIDATORS.get(label),
        text: VALIDATORS_WITH_PARAMETER.includes(label) && !step.text.includes('=') ? `${label}=` : label,
      }));
  // The library has some two hundred more, which would bury the rest in a list that nothing has narrowed.
  const rare = step.text ? builtIn([...VALIDATOR_KEYWORDS, ...BUILT_IN_VALIDATORS]) : [];
  return [...builtIn(COMMON_VALIDATORS.keys()), ...custom, ...rare];
}
