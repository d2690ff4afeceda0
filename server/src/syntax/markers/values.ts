import type { Json } from '../../base/json.js';
import type { MarkerValue } from './types.js';

/** The value without its spans, as it would be written in JSON. */
export function jsonOf(value: MarkerValue): Json {
  switch (value.type) {
    case 'null':
      return null;
    case 'list':
      return value.items.map(jsonOf);
    case 'map':
      return Object.fromEntries(value.entries.map((entry) => [entry.key.value, jsonOf(entry.value)]));
    default:
      return value.value;
  }
}

/** Writes any text as a controller-gen string, in backquotes where that saves escapes. */
export function quoteString(text: string): string {
  return /["\\]/.test(text) && !/[`\r\n]/.test(text) ? `\`${text}\`` : JSON.stringify(text);
}
