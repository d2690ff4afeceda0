// The default that a field's comment promises, in the terms of a parameter.
import { booleanIn, durationIn, durationText, floatIn, integerIn, optionFor, UNITS, type Parser } from './values.js';

const NOTHING = /^(unset|empty|nil|none|not set|)$/i;

const BOOLEANS = new Map(Object.entries({ true: 'true', enabled: 'true', false: 'false', disabled: 'false' }));

/** What stands before a remark such as `(auto-detect)` or `- see below`, without quotes. */
function valueIn(documented: string): string {
  return documented.replace(/\s+(\(|[-–—] ).*$/, '').replace(/^(["'`])(.*)\1\.?$/, '$2');
}

/** As a `config` tag would have it. Undefined for prose, and for what the type cannot read. */
export function asDefault(parser: Parser, documented: string): string | undefined {
  const { type } = parser;
  const text = valueIn(documented);
  const option = type === 'oneof' ? optionFor(parser, text) : undefined;
  if (option ?? NOTHING.test(text)) return option ?? '';
  const unit = UNITS.get(type);
  if (unit) {
    const nanoseconds = durationIn(text);
    return nanoseconds === undefined ? floatIn(text)?.toString() : String(nanoseconds / unit);
  }
  if (type.endsWith('bool')) return BOOLEANS.get(text.toLowerCase());
  if (type === 'float') return floatIn(text)?.toString();
  if (/^(int|int32|mark-bitmask)$/.test(type)) return integerIn(text) === undefined ? undefined : text;
  const compact = text.replace(/,\s+/g, ',');
  return /\s/.test(compact) ? undefined : compact;
}

/** Whether two defaults give the parameter the same value. */
export function areAlike({ type }: Parser, a: string, b: string): boolean {
  const meaningOf = (text: string): unknown => {
    if (type === 'bool') return booleanIn(text) ?? false;
    if (type === 'float' || UNITS.has(type)) return Number(text);
    if (/^(int|int32|mark-bitmask)$/.test(type)) return integerIn(text) ?? 0n;
    return /oneof|bool|port-list|dscp/.test(type) ? text.toLowerCase() : text;
  };
  return meaningOf(a) === meaningOf(b);
}

/** A default as a user of the API writes it. `values` are the API's spellings of the options. */
export function inApiTerms({ type }: Parser, text: string, values: readonly string[] = []): string {
  const unit = UNITS.get(type);
  if (unit) return durationText(Math.round(Number(text) * unit));
  if (type === 'bool') return String(booleanIn(text) ?? false);
  if (text === '') return /^(int|int32|float|mark-bitmask)$/.test(type) ? '0' : 'unset';
  return values.find((value) => value.toLowerCase() === text.toLowerCase()) ?? text;
}
