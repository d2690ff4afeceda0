import { ESCAPES, unescapeGo } from './go-literals.js';
import type { MarkerValue, StringValue } from './types.js';

export type PlainValue = string | number | boolean | null | PlainValue[] | { [key: string]: PlainValue };

/** The value without its spans, as it would be written in JSON. */
export function plainValue(value: MarkerValue): PlainValue {
  switch (value.type) {
    case 'null':
      return null;
    case 'list':
      return value.items.map(plainValue);
    case 'map':
      return Object.fromEntries(value.entries.map((entry) => [entry.key.value, plainValue(entry.value)]));
    default:
      return value.value;
  }
}

/** The file offset of a character of a string's value, allowing for its quotes and escapes. */
export function offsetInString(string: StringValue, index: number): number {
  if (string.quoting === 'bare') return string.start + index;
  let rawIndex = index + 1;
  if (string.quoting === 'quoted') {
    for (const escape of string.raw.matchAll(ESCAPES)) {
      if (escape.index >= rawIndex) break;
      rawIndex += escape[0].length - (unescapeGo(escape[0]) ?? escape[0]).length;
    }
  }
  return string.start + rawIndex;
}

/** Writes any text as a controller-gen string, in backquotes where that saves escapes. */
export function quoteString(text: string): string {
  return /["\\]/.test(text) && !/[`\r\n]/.test(text) ? `\`${text}\`` : JSON.stringify(text);
}
