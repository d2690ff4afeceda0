// CEL counts in code points.
import { compilePattern, type CompiledPattern } from '../../patterns.js';
import { VERB } from '../format-verbs.js';
import { addressText, type Address } from './addresses.js';
import { Boxed, contentOf, fail, kindOf, read, unsupported, type Value } from './values.js';

/** No request is larger, and a rule that builds more is stopped before it does. */
const MAX_TEXT = 4_000_000;
const OUTER_SPACE = /^\p{White_Space}+|(?<!\p{White_Space})\p{White_Space}+$/gu;

export function lengthOf(text: string): number {
  return [...text].length;
}

function joined(parts: readonly string[], separator: string): string {
  if (parts.reduce((total, part) => total + part.length + separator.length, 0) > MAX_TEXT)
    unsupported('so long a string');
  return parts.join(separator);
}

function compiled(pattern: string): Required<CompiledPattern> {
  const found = compilePattern(pattern);
  if (found.error) fail(found.error);
  return found.test ? (found as Required<CompiledPattern>) : unsupported('so long a pattern');
}

function substring(text: string, start: bigint, end?: bigint): string {
  const characters = [...text];
  const last = end ?? characters.length;
  if (start < 0 || start > last || last > characters.length) fail('index out of range');
  return characters.slice(Number(start), Number(last)).join('');
}

function split(text: string, separator: string, limit = -1n): string[] {
  const pieces = separator === '' ? [...text] : text.split(separator);
  if (limit < 0 || limit >= pieces.length) return pieces;
  const kept = Number(limit) - 1;
  return kept < 0 ? [] : [...pieces.slice(0, kept), pieces.slice(kept).join(separator)];
}

export function indexIn(text: string, part: string, isLast: boolean, from?: Value): bigint {
  if (from !== undefined) unsupported('a search from an offset');
  const index = isLast ? text.lastIndexOf(part) : text.indexOf(part);
  return BigInt(index < 0 ? index : lengthOf(text.slice(0, index)));
}

export function textOf(value: Value): string {
  const [kind, content] = [kindOf(value), contentOf(value)];
  if (kind === 'IP' || kind === 'CIDR') return addressText(value as Address);
  // Go writes these in other ways than JavaScript does.
  const isAlike =
    typeof content === 'number'
      ? /^-?\d{1,6}(\.(?!0000)\d+)?$/.test(String(content))
      : /^(string|bool|u?int)$/.test(kind);
  return isAlike ? `${content as string}` : unsupported(`the text of this ${kind}`);
}

function format(text: string, values: readonly Value[]): string {
  let next = 0;
  let length = 0;
  return text.replace(VERB, (verb) => {
    if (verb === '%%') return '%';
    const value = read(values[next++] ?? null);
    const isPlain = verb === '%s' ? typeof value !== 'number' : verb === '%d' && typeof value === 'bigint';
    const written = isPlain ? textOf(value) : unsupported(`${verb} of this ${kindOf(value)}`);
    return (length += written.length) > MAX_TEXT ? unsupported('so long a string') : written;
  });
}

const matches = (text: string, pattern: string): boolean => compiled(pattern).test(text);

export const STRING_FUNCTIONS = {
  matches,
  '.matches': matches,
  '.find': (text: string, pattern: string) => compiled(pattern).findAll(text, 1)[0] ?? '',
  '.findAll': (text: string, pattern: string, limit = -1n) => {
    const found = compiled(pattern).findAll(text, limit < 0 ? Infinity : Number(limit));
    return found.includes('') ? unsupported('findAll() with an empty match') : found;
  },
  '.contains': (text: string, part: string) => text.includes(part),
  '.startsWith': (text: string, part: string) => text.startsWith(part),
  '.endsWith': (text: string, part: string) => text.endsWith(part),
  '.charAt': (text: string, index: bigint) => [...substring(text, index)][0] ?? '',
  '.substring': substring,
  '.lowerAscii': (text: string) => text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase()),
  '.upperAscii': (text: string) => text.replace(/[a-z]+/g, (letters) => letters.toUpperCase()),
  '.trim': (text: string) => text.replace(OUTER_SPACE, ''),
  '.split': split,
  '.replace': (text: string, old: string, replacement: string, limit = -1n) =>
    old === ''
      ? unsupported('replace() of the empty string')
      : joined(split(text, old, limit < 0 ? limit : limit + 1n), replacement),
  '.join': (list: readonly Value[], separator = '') =>
    joined(
      list.map((item) => (typeof read(item) === 'string' ? (item as string) : unsupported('join() of other values'))),
      separator,
    ),
  '.format': format,
  'strings.quote': (text: string) => (/^[ -~]*$/.test(text) ? JSON.stringify(text) : unsupported('this quoting')),
  string: textOf,
  bytes: (value: Value) =>
    typeof value === 'string' ? new Boxed('bytes', Buffer.from(value).toString('latin1')) : value,
};
