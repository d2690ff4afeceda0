import { decimalInteger, floatingPoint } from './go-literals.js';
import { guessKind, type ValueKind } from './guess.js';
import { spanOf } from './source.js';
import type { Tokens } from './tokens.js';
import type { MapEntry, MarkerValue, Source } from './types.js';

/** Far beyond real markers, and far below what would exhaust the stack. */
const MAX_DEPTH = 100;

/** Reads one controller-gen value. After an error a list or map holds what came before it. */
export function readValue(tokens: Tokens, kind: ValueKind, depth = 0, inList = false): MarkerValue | undefined {
  if (depth > MAX_DEPTH)
    return tokens.fail(
      spanOf(tokens.rest),
      'unexpected-text',
      `Reading stops here, at the limit of ${MAX_DEPTH} levels of nesting.`,
    );
  switch (kind) {
    case 'any':
      return readValue(tokens, guessKind(tokens, inList), depth);
    case 'string':
      return tokens.string();
    case 'integer':
    case 'number':
      return readNumber(tokens, kind);
    case 'boolean':
      return readBoolean(tokens);
    case 'map':
      return readMap(tokens, depth + 1);
    default:
      return readList(tokens, kind.listOf, depth + 1);
  }
}

/** Reports that something else was found in place of a value. */
export function wrongType(tokens: Tokens, found: Source, expected: string): undefined {
  return found.text === ''
    ? tokens.fail(spanOf(found), 'missing-value', `Expected ${expected} here.`)
    : tokens.fail(spanOf(found), 'wrong-type', `Expected ${expected}, not ${found.text}.`);
}

export const NUMBER_KINDS = {
  integer: { convert: decimalInteger, description: 'a whole decimal number' },
  number: { convert: floatingPoint, description: 'a number' },
};

function readNumber(tokens: Tokens, kind: 'integer' | 'number'): MarkerValue | undefined {
  const signStart = tokens.position;
  // Only a sign that comes at once counts: `= -1` is an error.
  const sign = tokens.dialect.negativeNumbers && tokens.skip('-') ? '-' : '';
  const token = tokens.token();
  const { convert, description } = NUMBER_KINDS[tokens.dialect.fractions ? kind : 'integer'];
  const value = token.kind === 'integer' || token.kind === 'float' ? convert(sign + token.text) : undefined;
  if (value !== undefined)
    return { type: 'number', value, start: sign ? signStart : token.offset, end: tokens.position };
  if (token.text !== '-') return wrongType(tokens, token, description);
  const message = tokens.dialect.negativeNumbers
    ? 'A minus sign must come first, with no space before it.'
    : 'This controller-gen does not read negative numbers.';
  return tokens.fail(spanOf(token), 'bad-number', message);
}

function readBoolean(tokens: Tokens): MarkerValue | undefined {
  const token = tokens.token();
  if (token.text !== 'true' && token.text !== 'false') return wrongType(tokens, token, 'true or false');
  return { type: 'boolean', value: token.text === 'true', ...spanOf(token) };
}

function readList(tokens: Tokens, itemKind: ValueKind, depth: number): MarkerValue {
  const items: MarkerValue[] = [];
  const readItem = (): boolean => {
    const item = readValue(tokens, itemKind, depth, true);
    if (item) items.push(item);
    return item !== undefined;
  };
  const braced = tokens.peek() === '{';
  const start = tokens.position;
  if (braced) readBraces(tokens, readItem);
  else readSemicolonList(tokens, readItem);
  return { type: 'list', items, start, end: tokens.position };
}

function readSemicolonList(tokens: Tokens, readItem: () => boolean): void {
  const atEnd = (): boolean => ['', ',', '}'].includes(tokens.peek());
  while (!atEnd() && readItem() && !atEnd()) {
    if (!tokens.skip(';')) return badSeparator(tokens, ';');
  }
}

function readMap(tokens: Tokens, depth: number): MarkerValue | undefined {
  if (tokens.peek() !== '{') return wrongType(tokens, tokens.token(), 'a map in braces, like the first item');
  const start = tokens.position;
  const entries: MapEntry[] = [];
  readBraces(tokens, () => {
    const key = tokens.string(true);
    tokens.peek();
    if (!tokens.skip(':')) return tokens.fail(key, 'missing-value', 'A map key needs a colon and a value.') ?? false;
    const value = readValue(tokens, 'any', depth);
    if (value) entries.push({ key, value });
    return value !== undefined;
  });
  return { type: 'map', entries, start, end: tokens.position };
}

function readBraces(tokens: Tokens, readItem: () => boolean): void {
  const start = tokens.position++;
  const atEnd = (): boolean => ['', '}'].includes(tokens.peek());
  while (!atEnd()) {
    if (!readItem()) return;
    if (!atEnd() && !tokens.skip(',')) return badSeparator(tokens, ',');
  }
  if (!tokens.skip('}')) tokens.fail({ start, end: tokens.position }, 'unclosed-brace', 'The closing } is missing.');
}

function badSeparator(tokens: Tokens, expected: ',' | ';'): void {
  if (tokens.next === ';') {
    tokens.fail(spanOf(tokens.token()), 'wrong-separator', 'Inside braces, items are separated by commas.');
  } else {
    tokens.failOnRest(`Expected "${expected}" before the next item.`);
  }
}
