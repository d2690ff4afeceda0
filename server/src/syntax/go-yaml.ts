// Writes YAML byte for byte as gopkg.in/yaml.v2 does, which no JavaScript library can be configured to do.
import { isList, isRecord, type Json } from '../base/json.js';
import { memoizeRecent } from '../base/memoize.js';

const WIDTH = 80;

const NOT_A_STRING = [
  /^(|~|null|Null|NULL|[yYnN]|yes|Yes|YES|no|No|NO|on|On|ON|off|Off|OFF|true|True|TRUE|false|False|FALSE)$/,
  /^([-+]?\.(inf|Inf|INF)|\.(nan|NaN|NAN)|\.\d+([eE][-+]?\d+)?)$/,
  /^[-+]?\d[\d_]*(:[0-5]?\d)+(\.[\d_]*)?$/,
  /^\d{4}-\d\d?-\d\d?([Tt]\d\d?:\d\d?:\d\d?(\.\d+)?(Z|[-+]\d\d:\d\d)| \d\d?:\d\d?:\d\d?(\.\d+)?)?$/,
];
const NUMBER = /^[-+]?(0x[\da-f]+|0b[01]+|0o[0-7]+|(\.\d+|\d+(\.\d*)?)(e[-+]?\d+)?)$/i;
const LETTER = /\p{L}/u;
const UNPRINTABLE = /[^\n -~\xa0-\u2027\u202a-\ud7ff\ue000-\ufefe\uff00-\ufffd]/u;
const NOT_PLAIN = /^(---|\.\.\.|[ #,[\]{}&*!|>'"%@`]|[-?]( |$))|:( |$)| #| $/;
const ESCAPES = new Map(
  [...'\x000\x07a\bb\tt\nn\vv\ff\rr\x1be""\\\\\x85N\u2028L\u2029P'.matchAll(/([^])([^])/g)].map(([, raw, letter]) => [
    raw,
    letter,
  ]),
);

/** A lone surrogate, which no text that was read as UTF-8 has. */
const INTEGER_MARK = '\ud800';

/** Stands for an integer in a document that is to be written, where the nearest number would have other digits. */
export function exactInteger(digits: string, nearest: number): Json {
  return literalText(nearest) === digits ? nearest : INTEGER_MARK + digits;
}

/** Undefined for any text but an `exactInteger`. */
export function digitsOf(text: string): string | undefined {
  return text[0] === INTEGER_MARK && /^-?\d+$/.test(text.slice(1)) ? text.slice(1) : undefined;
}

export function goYamlOf(value: Json): string {
  return `${nodeText(value, 0, 0)}\n`;
}

/** The text starts at `column`, and its further lines at `indent`. */
function nodeText(value: Json, indent: number, column: number): string {
  const margin = `\n${' '.repeat(indent)}`;
  if (isList(value))
    return (
      joined(
        value.map((item) => `- ${nodeText(item, indent + 2, indent + 2)}`),
        margin,
      ) || '[]'
    );
  if (!isRecord(value)) return typeof value === 'string' ? stringText(value, margin, column) : literalText(value);
  const entries = Object.keys(value)
    .sort(compareKeys)
    .map((name) => {
      const [key, child = null] = [keyText(name), value[name]];
      if (typeof child !== 'object' || child === null || Object.keys(child).length === 0)
        return `${key}: ${nodeText(child, indent + 2, indent + key.length + 2)}`;
      return isList(child)
        ? `${key}:${margin}${nodeText(child, indent, indent)}`
        : `${key}:${margin}  ${nodeText(child, indent + 2, indent + 2)}`;
    });
  return joined(entries, margin) || '{}';
}

/** Unlike `join`, it does not copy the text again at each level. */
function joined(parts: readonly string[], separator: string): string {
  return parts.reduce((text, part) => (text ? text + separator + part : part), '');
}

const keyText = memoizeRecent((name: string) => stringText(name, '', -Infinity));

function literalText(value: number | boolean | null): string {
  if (typeof value !== 'number' || (Number.isInteger(value) && value > -(2 ** 63) && value < 2 ** 64))
    return String(value);
  const size = Math.abs(value);
  return size < 1e-4 || size >= 1e6 ? value.toExponential().replace(/(?<=e[-+])\d$/, '0$&') : String(value);
}

function stringText(text: string, margin: string, column: number): string {
  if (/^[a-z]{6,}$/i.test(text)) return text;
  const digits = digitsOf(text);
  if (digits) return digits;
  const isMultiline = text.includes('\n');
  const readsAsOther =
    text.length < 400 &&
    (NOT_A_STRING.some((pattern) => pattern.test(text)) ||
      (/^[-+\d]/.test(text) && NUMBER.test(text.replaceAll('_', ''))));
  if (readsAsOther || UNPRINTABLE.test(text) || (isMultiline && (!margin || / (\n|$)/.test(text))))
    return `"${folded(escaped(text), margin, column + 1, true)}"`;
  if (isMultiline) {
    const chomping = !text.endsWith('\n') ? '-' : /(^|\n)\n$/.test(text) ? '+' : '';
    const lines = text.replace(/\n$/, '').split('\n');
    return `|${/^[ \n]/.test(text) ? 2 : ''}${chomping}${lines.map((line) => (line ? margin + line : '\n')).join('')}`;
  }
  if (NOT_PLAIN.test(text)) return `'${folded(text.replaceAll("'", "''"), margin, column + 1)}'`;
  return folded(text, margin, column);
}

function escaped(text: string): string {
  return text.replace(new RegExp(`["\\\\\\n]|${UNPRINTABLE.source}`, 'gu'), (character) => {
    const hex = (character.codePointAt(0) ?? 0).toString(16).toUpperCase();
    const [letter, width] = hex.length <= 2 ? ['x', 2] : hex.length <= 4 ? ['u', 4] : ['U', 8];
    return `\\${ESCAPES.get(character) ?? letter + hex.padStart(width, '0')}`;
  });
}

/** A line is broken at the first space past the width. Only in double quotes can a run of spaces be broken. */
function folded(text: string, margin: string, start: number, breaksRuns = false): string {
  if (start + text.length <= WIDTH) return text;
  let [result, column] = ['', start];
  for (const { 0: piece, index } of text.matchAll(/ +|[^ ]+/g)) {
    const isBreak = piece[0] === ' ' && column > WIDTH && index > 0 && index < text.length - 1;
    if (isBreak && (piece.length === 1 || breaksRuns)) {
      const rest = piece.length > 1 ? `\\${piece.slice(1)}` : '';
      result += margin + rest;
      column = margin.length - 1 + rest.length;
    } else {
      result += piece;
      column += piece.length;
    }
  }
  return result;
}

/** Letters come after other characters, and runs of digits are compared as numbers. */
export function compareKeys(a: string, b: string): number {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  const left = a[at];
  const right = b[at];
  if (left === undefined || right === undefined) return a.length - b.length;
  const isLeftLetter = LETTER.test(left);
  const isRightLetter = LETTER.test(right);
  if (isLeftLetter !== isRightLetter) return isLeftLetter ? 1 : -1;
  const byCharacter = left < right ? -1 : 1;
  if (isLeftLetter) return byCharacter;
  const lead = (left === '0' || right === '0') && /[1-9]\d*$/.test(a.slice(0, at)) ? '1' : '0';
  const [first = '', second = ''] = [a, b].map((key) => /^\d*/.exec(key.slice(at))?.[0]);
  return Number(lead + first) - Number(lead + second) || first.length - second.length || byCharacter;
}
