import { Cursor } from './cursor.js';
import { prefixedInteger } from './go-literals.js';
import { bareString, spanOf, textAt } from './source.js';
import type { MarkerArgument, MarkerValue, ParsedArguments, Source } from './types.js';

export interface NewTag extends ParsedArguments {
  /** In `+outer=+inner`, the text from the second `+` on. It is a tag of its own, and has not been checked. */
  readonly nested?: Source;
}

const TAG_NAME = /[\p{L}_][\p{L}\p{Nd}_.:-]*/uy;
const WORD = /[\p{L}_][\p{L}\p{Nd}_.-]*/uy;
const ARGUMENT_NAME = /[\p{L}_][\p{L}\p{Nd}_.-]*(?=:)/uy;
const NUMBER = /(?=[-+\p{Nd}])[-+]?(?:0(?:[xob\p{Nd}][\p{Nd}a-fA-F]*)?|\p{Nd}[\p{Nd}a-fA-F]*)?/uy;
const STRING_BODY = { '"': /(?:[^"\\]|\\["\\])*/y, '`': /(?:[^`\\]|\\[`\\])*/y };
const NESTED_TAG = /\+[\p{L}_][^]*/uy;
const COMMENT = /\s*#[^]*/y;
const SPACES = /\s*/y;

/** The name under which gengo's newer reader files a marker. */
export function newTagName(markerText: string): string {
  return new Cursor({ text: markerText, offset: 0 }, 1).take(TAG_NAME).text;
}

/** Parses `+name(arguments)=value`. Each generator chooses whether it wants the value typed, or as raw text. */
export function parseNewTag(marker: Source, values: 'typed' | 'raw'): NewTag {
  const cursor = new Cursor(marker, marker.offset + 1);
  cursor.take(TAG_NAME);
  const hasParentheses = cursor.skip('(');
  const written = hasParentheses ? readArguments(cursor) : [];
  const parsed = { written, errors: cursor.errors };
  if (cursor.errors.length > 0) return parsed;
  let value: MarkerValue | undefined;
  if (cursor.skip('=')) {
    if (values === 'raw') return { ...parsed, value: bareString(cursor.rest) };
    const nested = cursor.take(NESTED_TAG);
    if (nested.text) return { ...parsed, nested };
    // gengo lets `+name(argument)=` pass, but not `+name=`.
    if (cursor.next !== '' || !hasParentheses) value = readScalar(cursor);
  }
  cursor.take(COMMENT);
  if (cursor.next !== '' && cursor.errors.length === 0) cursor.failOnRest();
  return { ...parsed, value };
}

function readArguments(cursor: Cursor): MarkerArgument[] {
  const written: MarkerArgument[] = [];
  const start = cursor.position - 1;
  for (;;) {
    const name = readArgumentName(cursor);
    if (cursor.skip(')')) break;
    const value = readScalar(cursor);
    if (!value) return written;
    written.push({ name: name.text, nameSpan: spanOf(name), value });
    if (cursor.skip(')')) break;
    if (!cursor.skip(',')) return cursor.failOnRest('Expected "," or ")" here.') ?? written;
    cursor.take(SPACES);
  }
  if (written.length > 1 && written.some(({ name }) => name === '')) {
    const message = 'When there are several arguments, each must be written as name: value.';
    cursor.fail({ start, end: cursor.position }, 'unexpected-text', message);
  }
  return written;
}

/** Empty for a positional argument. Of several names in a row, gengo keeps the last. */
function readArgumentName(cursor: Cursor): Source {
  let name: Source = { text: '', offset: cursor.position };
  for (let next = cursor.take(ARGUMENT_NAME); next.text; next = cursor.take(ARGUMENT_NAME)) {
    name = next;
    cursor.skip(':');
    cursor.take(SPACES);
  }
  return name;
}

function readScalar(cursor: Cursor): MarkerValue | undefined {
  const first = cursor.next;
  if (first === '"' || first === '`') return readString(cursor, first);
  const number = cursor.take(NUMBER);
  if (number.text) {
    const value = prefixedInteger(number.text);
    if (value === undefined) return cursor.fail(spanOf(number), 'bad-number', `${number.text} is not a whole number.`);
    return { type: 'number', value, ...spanOf(number) };
  }
  const word = cursor.take(WORD);
  if (word.text === 'true' || word.text === 'false') {
    return { type: 'boolean', value: word.text === 'true', ...spanOf(word) };
  }
  if (word.text) return bareString(word);
  const reason = first === '' ? 'missing-value' : 'unexpected-text';
  return cursor.fail(spanOf(cursor.rest), reason, 'Expected a word, a quoted string or a whole number here.');
}

/** Unlike Go, both kinds of quote know the same two escapes: the quote itself and the backslash. */
function readString(cursor: Cursor, quote: '"' | '`'): MarkerValue | undefined {
  const start = cursor.position++;
  const body = cursor.take(STRING_BODY[quote]);
  if (cursor.next === '\\') {
    const escape = spanOf(cursor.take(/\\[^]?/y));
    return cursor.fail(escape, 'bad-escape', `Only ${quote} and another backslash may follow a backslash.`);
  }
  const closed = cursor.skip(quote);
  const span = { start, end: cursor.position };
  if (!closed) return cursor.fail(span, 'unclosed-string', `The closing ${quote} is missing.`);
  const value = body.text.replace(/\\(.)/g, '$1');
  const quoting = quote === '"' ? 'quoted' : 'backquoted';
  return { type: 'string', value, raw: textAt(cursor.source, span), quoting, ...span };
}
