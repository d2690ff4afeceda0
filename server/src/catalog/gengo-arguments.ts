import { parseNewTag, type NewTag } from '../syntax/markers/gengo-new.js';
import { commaList, parseNameAndOptions, parseOldTag } from '../syntax/markers/gengo-old.js';
import { parseJsonValue } from '../syntax/markers/json.js';
import { bareString, errorAt, partOf, spanOf, splitAt, trimmed } from '../syntax/markers/source.js';
import type { MarkerError, MarkerValue, ParsedArguments, Source } from '../syntax/markers/types.js';
import { METHOD_VERBS } from './gengo/client.js';
import type { Grammar, MarkerDefinition, ValueDefinition } from './types.js';

const NOTHING: ParsedArguments = { written: [], errors: [] };

/** Parses a marker that controller-gen does not read, with the checks that its generators make after parsing. */
export function parseTagArguments(
  marker: Source,
  definition: MarkerDefinition,
  grammar: Exclude<Grammar, 'controller-gen'>,
): NewTag {
  if (grammar === 'gengo-typed') return checkTyped(parseNewTag(marker, 'typed'), marker, definition);
  if (grammar === 'gengo-raw') return parseRaw(marker, definition);
  const { value } = parseOldTag(marker);
  if (grammar === 'calico-lsp') return parseCodes(marker, value);
  if (definition.name === 'genclient:method')
    return parseMethod(value ?? partOf(marker, marker.text.length), definition);
  if (!value?.text) return NOTHING;
  // client-gen refuses the `=true` that its tags once had.
  const flag = definition.name === 'genclient' ? definition.name : definition.replacedBy;
  if (!flag?.startsWith('genclient')) return interpret(value, definition.arguments.value);
  const replacement = value.text === 'true' ? { ...spanOf(marker), text: `+${flag}` } : undefined;
  const message = `client-gen stops at this. Write +${flag} with no value, or leave it out.`;
  return { written: [], errors: [errorAt(spanOf(marker), 'unexpected-value', message, replacement)] };
}

/** Any unknown tag that starts like client-gen's own stops it. */
export function unknownTagErrors(marker: Source): MarkerError[] {
  const { name } = parseOldTag(marker);
  if (!name.text.startsWith('genclient')) return [];
  return [errorAt(spanOf(name), 'refused', `client-gen stops at "${name.text}", which is not one of its tags.`)];
}

/** Gives raw text the type that the generator takes it for. */
function interpret(text: Source, definition: ValueDefinition | undefined): ParsedArguments {
  if (definition?.type === 'json') return parseJsonValue(text);
  if (definition?.type === 'string-list') return { ...NOTHING, value: commaList(text) };
  const isBoolean = definition?.type === 'boolean' && (text.text === 'true' || text.text === 'false');
  const value: MarkerValue = isBoolean
    ? { type: 'boolean', value: text.text === 'true', ...spanOf(text) }
    : bareString(text);
  return { ...NOTHING, value };
}

function parseRaw(marker: Source, definition: MarkerDefinition): ParsedArguments {
  const { value, errors } = parseNewTag(marker, 'raw');
  if (value?.type !== 'string') return { written: [], errors };
  return interpret({ text: value.raw, offset: value.start }, definition.arguments.value);
}

const TYPED_VALUES: Partial<Record<ValueDefinition['type'], { type: MarkerValue['type']; description: string }>> = {
  string: { type: 'string', description: 'a word or a quoted string' },
  integer: { type: 'number', description: 'a whole number' },
  number: { type: 'number', description: 'a whole number' },
  boolean: { type: 'boolean', description: 'true or false' },
};

function checkTyped(tag: NewTag, marker: Source, definition: MarkerDefinition): NewTag {
  const error = tag.errors.length === 0 && typedValueError(tag, marker, definition.arguments.value);
  return error ? { ...tag, errors: [error] } : tag;
}

function typedValueError(tag: NewTag, marker: Source, wanted: ValueDefinition | undefined): MarkerError | undefined {
  const given = tag.value ?? (tag.nested && spanOf(tag.nested));
  if (!wanted) return given && errorAt(given, 'unexpected-value', 'This marker takes no value.');
  if (!given) return errorAt(spanOf(marker), 'missing-value', 'This marker needs a value after "=".');
  if (wanted.type === 'tag') return tag.nested ? undefined : errorAt(given, 'wrong-type', 'Expected another +tag.');
  const expected = TYPED_VALUES[wanted.type];
  if (!expected || expected.type === tag.value?.type) return undefined;
  return errorAt(given, 'wrong-type', `Expected ${expected.description}.`);
}

function parseCodes(marker: Source, text: Source | undefined): ParsedArguments {
  const items = (text ? splitAt(text, ',') : []).map((code) => bareString(trimmed(code))).filter((code) => code.value);
  if (text && items.length > 0) return { ...NOTHING, value: { type: 'list', items, ...spanOf(text) } };
  return { written: [], errors: [errorAt(spanOf(marker), 'missing-value', 'Name the findings to ignore after "=".')] };
}

function parseMethod(text: Source, definition: MarkerDefinition): ParsedArguments {
  const parsed = parseNameAndOptions(text);
  const errors = [...parsed.errors];
  const verb = parsed.written.findLast(({ name }) => name === 'verb')?.value;
  for (const { name, nameSpan } of parsed.written) {
    if (!definition.arguments.named.some((argument) => argument.name === name)) {
      errors.push(errorAt(nameSpan, 'unknown-argument', `"${name}" is not an argument of this marker.`));
    } else if (
      (name === 'input' || name === 'result') &&
      verb?.type === 'string' &&
      !METHOD_VERBS[name].includes(verb.value)
    ) {
      errors.push(errorAt(nameSpan, 'refused', `"${name}" works only with ${METHOD_VERBS[name].join(', ')}.`));
    }
  }
  if (verb?.type === 'string' && METHOD_VERBS.refused.includes(verb.value)) {
    errors.push(errorAt(verb, 'refused', `client-gen cannot add a method for ${verb.value}.`));
  }
  if (!verb && errors.length === 0) {
    errors.push(errorAt(spanOf(text), 'missing-argument', 'This marker also needs "verb".'));
  }
  return { ...parsed, errors };
}
