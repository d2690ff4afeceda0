import type { ValueKind } from './guess.js';
import { parseJsonValue } from './json.js';
import { withRepair } from './repairs.js';
import { bareString, errorAt, partOf, spanOf, trimmed } from './source.js';
import { NUMBER_KINDS, readValue, wrongType } from './token-values.js';
import { Tokens, type Token } from './tokens.js';
import type {
  ArgumentShape,
  ArgumentType,
  MarkerArgument,
  MarkerError,
  MarkerValue,
  NamedShape,
  ParsedArguments,
  Source,
  ValueShape,
} from './types.js';
import { dialectOf, type Dialect } from './versions.js';

/** Skips to a comma that starts another argument, so that one mistake does not hide the rest of the marker. */
const UP_TO_NEXT_ARGUMENT = /(?:"(?:[^"\\]|\\.)*"|`[^`]*`|[^"`])*?(?=,\s*\w+\s*=)|[^]*/y;

/** The names that controller-gen looks up, in order: all before the first `=`, then that without its last segment. */
export function controllerGenNames(markerText: string): string[] {
  const equals = markerText.indexOf('=');
  if (equals < 0) return [markerText.slice(1)];
  const colon = markerText.lastIndexOf(':', equals);
  return colon < 0 ? [markerText.slice(1, equals)] : [markerText.slice(1, equals), markerText.slice(1, colon)];
}

/** Parses the arguments of a whole marker, from its `+`, as the given release of controller-gen does. */
export function parseControllerGenArguments(marker: Source, shape: ArgumentShape, version: string): ParsedArguments {
  const dialect = dialectOf(version);
  const parsed = parse(marker, shape, dialect);
  const [first, ...others] = parsed.errors;
  if (!first) return parsed;
  const errorsOf = (text: string): readonly MarkerError[] => parse({ ...marker, text }, shape, dialect).errors;
  return { ...parsed, errors: [withRepair(first, marker, shape, errorsOf), ...others] };
}

function parse(marker: Source, shape: ArgumentShape, dialect: Dialect): ParsedArguments {
  const equals = marker.text.indexOf('=');
  if (shape.named.length > 0) {
    // The name's last segment is the first argument's name.
    const start = equals < 0 ? marker.text.length : marker.text.lastIndexOf(':', equals) + 1;
    return parseNamed(new Tokens(partOf(marker, start), dialect), shape.named, marker);
  }
  const text = partOf(marker, equals < 0 ? marker.text.length : equals + 1);
  if (text.text === '') {
    const isMissing = shape.value && !shape.value.optional;
    const errors = isMissing ? [errorAt(spanOf(marker), 'missing-value', 'This marker needs a value after "=".')] : [];
    return { written: [], errors };
  }
  if (!shape.value) {
    const error = errorAt(spanOf(partOf(marker, equals)), 'unexpected-value', 'This marker takes no value.');
    return { written: [], errors: [error] };
  }
  return shape.value.type === 'json' ? parseJsonValue(text) : parseAnonymous(new Tokens(text, dialect), shape.value);
}

function parseAnonymous(tokens: Tokens, shape: ValueShape): ParsedArguments {
  const value = shape.whole ? readWholeNumber(tokens, shape) : readTyped(tokens, shape.type);
  if (tokens.peek() !== '') tokens.failOnRest();
  // Later errors only follow from the first.
  return { value, written: [], errors: tokens.errors.slice(0, 1) };
}

function readWholeNumber(tokens: Tokens, shape: ValueShape): MarkerValue | undefined {
  const text = trimmed(tokens.take(shape.whole === 'text-before-hash' ? /[^#]*/y : /(?:(?!\/\/|#)[^])*/y));
  if (shape.whole === 'text-before-hash') tokens.take(/[^]*/y);
  const { convert, description } = NUMBER_KINDS[shape.type === 'integer' ? 'integer' : 'number'];
  const value = convert(text.text);
  return value === undefined ? wrongType(tokens, text, description) : { type: 'number', value, ...spanOf(text) };
}

function readTyped(tokens: Tokens, type: ArgumentType): MarkerValue | undefined {
  if (type !== 'raw' && type !== 'json' && type !== 'tag') return readValue(tokens, kindOf(type));
  const value = bareString(tokens.rest);
  // Raw text is kept as it is, but must still be made of valid tokens.
  while (tokens.token().kind !== 'end');
  return value;
}

function kindOf(type: Exclude<ArgumentType, 'raw' | 'json' | 'tag'>): ValueKind {
  if (type === 'string-list') return { listOf: 'string' };
  return type === 'any-list' ? { listOf: 'any' } : type;
}

function parseNamed(tokens: Tokens, shapes: readonly NamedShape[], marker: Source): ParsedArguments {
  const written: MarkerArgument[] = [];
  const errors: MarkerError[] = [];
  while (tokens.next !== '') {
    const argument = readArgument(tokens, shapes);
    if (argument) written.push(argument);
    if (tokens.peek() !== '' && tokens.next !== ',') tokens.failOnRest();
    const [error] = tokens.errors.splice(0);
    if (error) {
      errors.push(error);
      tokens.take(UP_TO_NEXT_ARGUMENT);
    }
    if (tokens.skip(',') && tokens.peek() === '') {
      const comma = { start: tokens.position - 1, end: tokens.position };
      errors.push(errorAt(comma, 'trailing-comma', 'A comma must be followed by another argument.'));
    }
  }
  return { written, errors: errors.length > 0 ? errors : missingArguments(shapes, written, marker) };
}

function readArgument(tokens: Tokens, shapes: readonly NamedShape[]): MarkerArgument | undefined {
  const name = tokens.token();
  const nameSpan = spanOf(name);
  const shape = shapes.find((candidate) => candidate.name === name.text);
  if (!shape) return unknownArgument(tokens, name, shapes);
  tokens.peek();
  if (!tokens.skip('=')) return tokens.fail(nameSpan, 'missing-value', `"${name.text}" needs "=" and a value.`);
  if (shape.absentUntil) {
    tokens.fail(nameSpan, 'argument-too-new', `"${name.text}" needs controller-gen ${shape.absentUntil} or later.`);
  }
  const value = readTyped(tokens, shape.type);
  return value && { name: name.text, nameSpan, value };
}

function unknownArgument(tokens: Tokens, name: Token, shapes: readonly NamedShape[]): undefined {
  const known = shapes.filter((shape) => !shape.absentUntil).map((shape) => shape.name);
  const message = `"${name.text}" is not an argument of this marker, which takes ${known.join(', ')}.`;
  return tokens.fail(spanOf(name), 'unknown-argument', message);
}

function missingArguments(shapes: readonly NamedShape[], written: MarkerArgument[], marker: Source): MarkerError[] {
  const missing = shapes
    .filter((shape) => !shape.optional && !shape.absentUntil && !written.some(({ name }) => name === shape.name))
    .map((shape) => `"${shape.name}"`);
  if (missing.length === 0) return [];
  return [errorAt(spanOf(marker), 'missing-argument', `This marker also needs ${missing.join(', ')}.`)];
}
