import type { MarkerValue } from './types.js';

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

/** Writes any text as a controller-gen string, in backquotes where that saves escapes. */
export function quoteString(text: string): string {
  return /["\\]/.test(text) && !/[`\r\n]/.test(text) ? `\`${text}\`` : JSON.stringify(text);
}
