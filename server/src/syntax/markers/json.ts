import { Cursor } from './cursor.js';
import { bareString, errorAt, partOf, spanOf, trimmed } from './source.js';
import type { MapEntry, MarkerValue, ParsedArguments, Source, StringValue } from './types.js';

const PUNCTUATION = /[\s,:]*/y;
const STRING = /"(?:[^"\\]|\\.)*"/y;
const SCALAR = /[\w.+-]+/y;

/** Parses the value of `+default` and its like: JSON, or `ref(Constant)`. A lone `null` gives no value. */
export function parseJsonValue(source: Source): ParsedArguments {
  const text = trimmed(source);
  if (text.text.startsWith('ref(')) {
    const reference = bareString(partOf(text, 'ref('.length, text.text.endsWith(')') ? -1 : undefined));
    return { reference, written: [], errors: [] };
  }
  try {
    JSON.parse(source.text, refuseOverflow);
    const value = readValid(new Cursor(text));
    return { value: value.type === 'null' ? undefined : value, written: [], errors: [] };
  } catch {
    const message = 'This value must be JSON, in which text has double quotes, or ref(Constant).';
    return { written: [], errors: [errorAt(spanOf(text), 'bad-json', message)] };
  }
}

/** Go refuses a number that JavaScript rounds to infinity. */
function refuseOverflow(_key: string, value: unknown): unknown {
  if (value === Infinity || value === -Infinity) throw new RangeError('Number out of range');
  return value;
}

/** Adds spans to text that is known to be JSON. */
function readValid(cursor: Cursor): MarkerValue {
  cursor.take(PUNCTUATION);
  const start = cursor.position;
  if (cursor.next === '"') return readString(cursor);
  if (cursor.skip('[')) {
    const items = readUntil(cursor, ']', () => readValid(cursor));
    return { type: 'list', items, start, end: cursor.position };
  }
  if (cursor.skip('{')) {
    const entries = readUntil(cursor, '}', (): MapEntry => ({ key: readString(cursor), value: readValid(cursor) }));
    return { type: 'map', entries, start, end: cursor.position };
  }
  const scalar = cursor.take(SCALAR);
  const value = JSON.parse(scalar.text) as number | boolean | null;
  if (value === null) return { type: 'null', ...spanOf(scalar) };
  return typeof value === 'number'
    ? { type: 'number', value, ...spanOf(scalar) }
    : { type: 'boolean', value, ...spanOf(scalar) };
}

function readString(cursor: Cursor): StringValue {
  const raw = cursor.take(STRING);
  return { type: 'string', value: JSON.parse(raw.text) as string, raw: raw.text, quoting: 'quoted', ...spanOf(raw) };
}

function readUntil<Item>(cursor: Cursor, closer: string, readItem: () => Item): Item[] {
  const items: Item[] = [];
  for (cursor.take(PUNCTUATION); !cursor.skip(closer); cursor.take(PUNCTUATION)) items.push(readItem());
  return items;
}
