import type { Json } from '../../base/json.js';
import type { MarkerValue, NumberValue } from './types.js';

/** The value without its spans, as it would be written in JSON. */
export function jsonOf(value: MarkerValue, ofNumber?: (number: NumberValue) => Json): Json {
  switch (value.type) {
    case 'null':
      return null;
    case 'number':
      return ofNumber ? ofNumber(value) : value.value;
    case 'list':
      return value.items.map((item) => jsonOf(item, ofNumber));
    case 'map':
      return Object.fromEntries(value.entries.map((entry) => [entry.key.value, jsonOf(entry.value, ofNumber)]));
    default:
      return value.value;
  }
}

/** Writes any text as a controller-gen string, in backquotes where that saves escapes. */
export function quoteString(text: string): string {
  return /["\\]/.test(text) && !/[`\r\n]/.test(text) ? `\`${text}\`` : JSON.stringify(text);
}
