import type { Span } from '../../base/span.js';

const KEYWORDS =
  'break case chan const continue default defer else fallthrough for func go goto if import interface map package ' +
  'range return select struct switch type var';
const PREDECLARED =
  'any append bool byte cap clear close comparable complex copy delete error false imag init int iota len main make ' +
  'max min new nil panic print println real recover rune string true uint';
const RESERVED = new Set(`${KEYWORDS} ${PREDECLARED}`.split(' '));

const WORD_CHARACTER = /[\p{L}\d_]/u;

/** Whether Go gives the name a meaning of its own. */
export function isReserved(name: string): boolean {
  return RESERVED.has(name);
}

/** Lowers the first word, be it an acronym or not. */
export function camelCase(name: string): string {
  return name.replace(/^[A-Z](?:[A-Z\d]*(?![a-z]))?/, (head) => head.toLowerCase());
}

/** The whole identifier of which a span is a part. */
export function wordAround(text: string, { start, end }: Span): Span {
  while (WORD_CHARACTER.test(text.charAt(start - 1))) start--;
  while (WORD_CHARACTER.test(text.charAt(end))) end++;
  return { start, end };
}
