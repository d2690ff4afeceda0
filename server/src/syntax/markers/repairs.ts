import { numberKind } from './go-literals.js';
import { partOf, spanOf, textAt, trimmed } from './source.js';
import type { ArgumentShape, ArgumentType, MarkerError, Replacement, Source } from './types.js';
import { quoteString } from './values.js';

/** A way to read what the author meant. Where it explains the error better than the parser could, it says so. */
interface Repair extends Replacement {
  readonly diagnosis?: Pick<MarkerError, 'reason' | 'message'>;
}

/** The text that one value was meant to be. */
interface Intended extends Source {
  readonly type: ArgumentType;
}

const NEEDS_QUOTES = {
  reason: 'needs-quotes',
  message: 'This text needs quotes: without them controller-gen does not read it as one string.',
} as const;

const NEEDS_SEMICOLONS = {
  reason: 'wrong-separator',
  message: 'Without braces, list items are separated by semicolons.',
} as const;

/** Each repair that is tried parses the marker again. */
const MAX_MENDED_LENGTH = 5000;

const ONE_PLAIN_ITEM = /^(?:".*"|`.*`|[^\s{}[\]"'`]+)$/;
const STRING_OR_ARGUMENT = /"(?:[^"\\]|\\.)*"|`[^`]*`|,\s*(\w+)\s*=/g;

/** Adds the first repair after which controller-gen has no complaint about this value, and no new one. */
export function withRepair(
  error: MarkerError,
  marker: Source,
  shape: ArgumentShape,
  errorsOf: (markerText: string) => readonly MarkerError[],
): MarkerError {
  if (marker.text.length > MAX_MENDED_LENGTH) return error;
  const tolerated = errorsOf(marker.text).length - 1;
  for (const { diagnosis, ...replacement } of repairsFor(error, marker, shape)) {
    const before = marker.text.slice(0, replacement.start - marker.offset) + replacement.text;
    const left = errorsOf(before + marker.text.slice(replacement.end - marker.offset));
    const isRepaired = left.length <= tolerated && left.every(({ start }) => start > marker.offset + before.length);
    if (isRepaired) return { ...error, ...diagnosis, replacement };
  }
  return error;
}

function repairsFor(error: MarkerError, marker: Source, shape: ArgumentShape): Repair[] {
  const span = { start: error.start, end: error.end };
  const text = textAt(marker, error);
  if (error.reason === 'trailing-comma') {
    const kept = marker.text.slice(0, -1).trimEnd();
    return [{ ...spanOf(partOf(marker, kept.length)), text: '' }];
  }
  if (error.reason === 'unexpected-value') return /^=\s*true$/.test(text) ? [{ ...span, text: '' }] : [];
  if (error.reason === 'missing-value' && shape.value?.type === 'boolean') {
    return [{ start: error.end, end: error.end, text: text.endsWith('=') ? 'true' : '=true' }];
  }
  if (error.reason === 'unknown-argument') {
    const miscased = shape.named.find(({ name }) => name.toLowerCase() === text.toLowerCase());
    if (miscased) return [{ ...span, text: miscased.name }];
    if (shape.named.some(({ name }) => name.startsWith(text))) return [];
  }
  const value = intendedValue(error, marker, shape);
  // Quoting would make a trailing comment part of the value.
  return value && !/\s(\/\/|#)/.test(value.text) ? repairsOfValue(value) : [];
}

/** The value around an error. A named one reaches to the next thing that looks like an argument. */
function intendedValue(error: MarkerError, marker: Source, shape: ArgumentShape): Intended | undefined {
  const equals = marker.text.indexOf('=');
  if (equals < 0) return undefined;
  let name = marker.text.slice(marker.text.lastIndexOf(':', equals) + 1, equals).trim();
  let [start, end] = [equals + 1, marker.text.length];
  for (const match of shape.value ? [] : marker.text.matchAll(STRING_OR_ARGUMENT)) {
    if (match[1] === undefined) continue;
    if (marker.offset + match.index >= error.start) {
      end = match.index;
      break;
    }
    [name, start] = [match[1], match.index + match[0].length];
  }
  const type = (shape.value ?? shape.named.find((argument) => argument.name === name))?.type;
  return type && { ...partOf(marker, start, end), type };
}

function repairsOfValue(value: Intended): Repair[] {
  const { text } = trimmed(value);
  const rewrite = (newText: string, diagnosis?: Repair['diagnosis']): Repair => ({
    ...spanOf(value),
    text: newText,
    diagnosis,
  });
  if (text === '') return [];
  switch (value.type) {
    case 'integer':
    case 'number':
    case 'boolean':
      return [rewrite(text.replace(/^(["'`])(.*)\1$/, '$2').toLowerCase())];
    case 'json':
      return /^[\p{L}\d][\p{L}\d_./-]*$/u.test(text) ? [rewrite(JSON.stringify(jsonMeaning(text)))] : [];
    case 'string-list':
    case 'any-list':
      return repairsOfList(text, value.type === 'any-list').map(([newText, diagnosis]) => rewrite(newText, diagnosis));
    default:
      // With no `\\` or `\"` in it, every backslash was meant literally.
      if (/^"(?:[^"`\\]|\\[^"`\\])*"$/.test(text)) return [rewrite(`\`${text.slice(1, -1)}\``)];
      return isPlainlyOneString(text, value.type) ? [rewrite(quoteString(text), NEEDS_QUOTES)] : [];
  }
}

function jsonMeaning(word: string): string | boolean {
  return /^(true|false)$/i.test(word) ? word.toLowerCase() === 'true' : word;
}

function isPlainlyOneString(text: string, type: ArgumentType): boolean {
  const looksLikeSeveral = /^[\w./-]+(?:[,;]\s*[\w./-]*)+$|[,;]\s*\w+\s*(?:=(?!=)|$)/.test(text);
  if (looksLikeSeveral || /^["'`]|,$/.test(text)) return false;
  // An untyped value with list punctuation, or digits alone, may be meant as a list or a number.
  return type === 'string' || (type === 'any' && !/[,;{}[\]]|^[-\d\s]+$/.test(text));
}

function repairsOfList(text: string, isUntyped: boolean): [string, Repair['diagnosis']][] {
  const braced = /^\{.*\}$/.test(text);
  const body = braced ? text.slice(1, -1) : text;
  const items = (body.match(/(?:"(?:[^"\\]|\\.)*"|`[^`]*`|[^,;])+/g) ?? []).map((item) => item.trim());
  if (!items.every((item) => ONE_PLAIN_ITEM.test(item))) return [];
  const join = (parts: string[]): string => (braced ? `{${parts.join(',')}}` : parts.join(';'));
  const quoted = items.map((item) => (itemNeedsQuotes(item, isUntyped) ? quoteString(item) : item));
  return [
    [join(items), braced || !body.includes(',') ? undefined : NEEDS_SEMICOLONS],
    [join(quoted), NEEDS_QUOTES],
  ];
}

function itemNeedsQuotes(item: string, isUntyped: boolean): boolean {
  if (/^["`]/.test(item)) return false;
  return item.includes(':') || (isUntyped && /^-?\.?\d/.test(item) && !numberKind(item.replace(/^-/, '')));
}
