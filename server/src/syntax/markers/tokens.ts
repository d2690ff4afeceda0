import { Cursor } from './cursor.js';
import { ESCAPES, isEscapeForm, numberKind, unescapeGo } from './go-literals.js';
import { partOf, spanOf, textAt } from './source.js';
import type { MarkerError, Source, StringValue } from './types.js';
import type { Dialect } from './versions.js';

export interface Token extends Source {
  readonly kind: 'word' | 'integer' | 'float' | 'quoted' | 'backquoted' | 'other' | 'end';
}

const SPACES = /[ \t\r\n]*/y;
const WORD = /[\p{L}_][\p{L}\p{Nd}_]*/uy;
const ONE_CHARACTER = /[^]/uy;
const STRING_BODY = { '"': /(?:[^"\\]|\\[^]?)*/y, '`': /[^`]*/y };
// Both take more than a well-formed number, as Go's scanner does before it complains.
const NUMBER = /(?=\.?\d)(?:0x[\da-f_]*(?:\.[\da-f_]*)?|(?:0[ob])?[\d_]*(?:\.[\d_]*)?)(?:[ep][+-]?[\d_]*)?/iy;
const WHOLE_NUMBER = /(?=\d)(?:0x[\da-f_]*|(?:0[ob])?[\d_]*)/iy;

/** controller-gen cuts arguments into Go tokens, so a stray quote or a malformed number is an error anywhere. */
export class Tokens extends Cursor {
  constructor(
    source: Source,
    readonly dialect: Dialect,
    position?: number,
    errors?: MarkerError[],
  ) {
    super(source, position, errors);
  }

  /** A copy for looking ahead. What it meets counts as an error only in the stricter dialect. */
  lookahead(): Tokens {
    return new Tokens(this.source, this.dialect, this.position, this.dialect.lenientStrings ? [] : this.errors);
  }

  /** Steps over spaces and returns the character after them. */
  peek(): string {
    this.take(SPACES);
    return this.next;
  }

  token(numbers = true): Token {
    const first = this.peek();
    if (first === '') return { kind: 'end', ...this.rest };
    if (first === '"' || first === '`') return this.stringToken(first);
    const word = this.take(WORD);
    if (word.text) return { kind: 'word', ...word };
    return (numbers && this.numberToken()) || { kind: 'other', ...this.take(ONE_CHARACTER) };
  }

  /** A quoted string, or else a bare one, which takes its first token whatever that is. */
  string(isMapKey = false): StringValue {
    const numbers = !this.dialect.digitsAreText;
    const first = this.token(numbers);
    if (first.kind === 'quoted' || first.kind === 'backquoted') {
      return { type: 'string', value: this.unquote(first), raw: first.text, quoting: first.kind, ...spanOf(first) };
    }
    const enders = isMapKey || !this.dialect.lenientStrings ? ',;}:' : ',;}';
    let last = first;
    while (this.peek() !== '' && !enders.includes(this.next)) last = this.token(numbers);
    const span = { start: first.offset, end: spanOf(last).end };
    // controller-gen forgets the last token when spaces follow it: `A ;B` is "" and "B".
    const kept = { start: span.start, end: this.position > span.end ? last.offset : span.end };
    return {
      type: 'string',
      value: textAt(this.source, kept),
      raw: textAt(this.source, span),
      quoting: 'bare',
      ...span,
    };
  }

  private numberToken(): Token | undefined {
    const number = this.take(this.dialect.fractions ? NUMBER : WHOLE_NUMBER);
    if (!number.text) return undefined;
    const kind = numberKind(number.text);
    if (!kind)
      this.fail(spanOf(number), 'bad-number', `${number.text} is read as a Go number, and is not a valid one.`);
    return { kind: kind ?? 'float', ...number };
  }

  private stringToken(quote: '"' | '`'): Token {
    const start = this.position++;
    const body = this.take(STRING_BODY[quote]);
    const closed = this.skip(quote);
    const span = { start, end: this.position };
    if (!closed) this.fail(span, 'unclosed-string', `The closing ${quote} is missing.`);
    if (quote === '"') {
      for (const escape of body.text.matchAll(ESCAPES)) {
        if (!isEscapeForm(escape[0])) this.badEscape(body, escape[0], escape.index);
      }
    }
    return { kind: quote === '"' ? 'quoted' : 'backquoted', text: textAt(this.source, span), offset: start };
  }

  private unquote(token: Token): string {
    const closed = token.text.length > 1 && token.text.endsWith(token.text.charAt(0));
    const body = partOf(token, 1, closed ? -1 : undefined);
    if (token.kind === 'backquoted') return body.text;
    return body.text.replace(ESCAPES, (escape, index: number) => {
      return unescapeGo(escape) ?? this.badEscape(body, escape, index) ?? escape;
    });
  }

  private badEscape(body: Source, escape: string, index: number): undefined {
    const span = spanOf(partOf(body, index, index + escape.length));
    return this.fail(span, 'bad-escape', `${escape} is not a Go escape. Inside backquotes a backslash is plain text.`);
  }
}
