import type { CelError, Word } from './ast.js';

export interface Token extends Word {
  readonly kind: 'word' | 'number' | 'string' | 'bytes' | 'symbol' | 'invalid' | 'end';
  /** What a string or bytes literal stands for. */
  readonly value?: string;
  /** Present exactly when the token is invalid. */
  readonly error?: CelError;
}

/** What gofmt makes of two apostrophes in a doc comment. */
export const GOFMT_QUOTE = '”';

const BLANK = /[\t \r\n\f]+|\/\/[^\n]*/y;
const OPENING_QUOTE = /([bB]?)([rR]?)('''|"""|'|")/y;
const ESCAPE = /\\(?:[abfnrtv"'\\?`]|[0-3][0-7]{2}|[xX][\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8})/y;
const SHAPES = [
  ['number', /0x[\da-fA-F]+[uU]?|\d+[uU]|(?:\d+(?:\.\d+)?|\.\d+)(?:[eE][+-]?\d+)?/y],
  // Only the newest clusters read a name in backquotes.
  ['word', /[A-Za-z_]\w*|`[\w./ -]+`/y],
  ['symbol', /[=!<>]=|&&|\|\||[<>[\]{}().,!?:+*/%-]/y],
] as const;

const ADVICE: Readonly<Record<string, string>> = {
  '=': 'Compare with ==.',
  '&': 'Write && for "and".',
  '|': 'Write || for "or".',
  [GOFMT_QUOTE]: `gofmt turns '' in a doc comment into it, so write the empty string with double quotes.`,
  ...Object.fromEntries([...'“‘’`'].map((quote) => [quote, 'Use a straight quote.'])),
};

export function tokenize(text: string): Token[] {
  const tokens: Token[] = [];
  for (let start = 0; start < text.length;) {
    const blank = matchAt(BLANK, text, start);
    if (blank) start += blank[0].length;
    else {
      const token = quotedAt(text, start) ?? plainAt(text, start);
      tokens.push(token);
      start = token.end;
    }
  }
  return tokens;
}

function matchAt(pattern: RegExp, text: string, index: number): RegExpExecArray | null {
  pattern.lastIndex = index;
  return pattern.exec(text);
}

function characterAt(text: string, index: number): string {
  return index < text.length ? String.fromCodePoint(text.codePointAt(index) ?? 0) : '';
}

function plainAt(text: string, start: number): Token {
  for (const [kind, pattern] of SHAPES) {
    const found = matchAt(pattern, text, start)?.[0];
    if (found) return { kind, text: found, start, end: start + found.length };
  }
  const character = characterAt(text, start);
  const span = { start, end: start + character.length };
  const message = `CEL has no ${character} outside a string. ${ADVICE[character] ?? 'Remove or quote it.'}`;
  return { kind: 'invalid', text: character, ...span, error: { ...span, message } };
}

function quotedAt(text: string, start: number): Token | undefined {
  const [opening, bytes, raw, quote = ''] = matchAt(OPENING_QUOTE, text, start) ?? [];
  if (!opening) return undefined;
  let error: CelError | undefined;
  let end = start + opening.length;
  let value = '';
  while (!text.startsWith(quote, end)) {
    let piece = characterAt(text, end);
    if (piece === '' || (quote.length === 1 && '\r\n'.includes(piece))) {
      error = { start, end, message: `This string is not closed. End it with ${quote}.` };
      return { kind: 'invalid', text: text.slice(start, end), start, end, error };
    }
    if (piece === '\\' && !raw) {
      const escape = matchAt(ESCAPE, text, end)?.[0];
      piece = escape ?? piece + characterAt(text, end + 1);
      const meant = escape && unescaped(escape, Boolean(bytes));
      value += meant ?? '';
      if (meant === undefined) {
        const message = `${piece} is not an escape in a CEL string. Double the backslash, or use a raw string: r'…'.`;
        error ??= { start: end, end: end + piece.length, message };
      }
    } else value += bytes ? Buffer.from(piece).toString('latin1') : piece;
    end += piece.length;
  }
  end += quote.length;
  const kind = error ? 'invalid' : bytes ? 'bytes' : 'string';
  return { kind, text: text.slice(start, end), start, end, value, error };
}

const CONTROLS: Readonly<Record<string, string>> = { a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' };

/** Undefined for what is no character, and for a Unicode escape in bytes. */
function unescaped(escape: string, isBytes: boolean): string | undefined {
  const letter = escape.charAt(1);
  if (escape.length === 2) return CONTROLS[letter] ?? letter;
  const code = /\d/.test(letter) ? parseInt(escape.slice(1), 8) : parseInt(escape.slice(2), 16);
  const isRefused = (isBytes && /u/i.test(letter)) || code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff);
  return isRefused ? undefined : String.fromCodePoint(code);
}
