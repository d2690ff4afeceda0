import type { Span } from '../../base/span.js';
import type { MarkerError, MarkerErrorReason, Replacement, Source, StringValue } from './types.js';

export function spanOf(source: Source): Span {
  return { start: source.offset, end: source.offset + source.text.length };
}

/** The part between two indexes of the source's own text. */
export function partOf(source: Source, from: number, to?: number): Source {
  return { text: source.text.slice(from, to), offset: source.offset + Math.min(from, source.text.length) };
}

export function textAt(source: Source, span: Span): string {
  return source.text.slice(span.start - source.offset, span.end - source.offset);
}

export function trimmed(source: Source): Source {
  return { text: source.text.trim(), offset: spanOf(source).end - source.text.trimStart().length };
}

export function splitAt(source: Source, separator: string): Source[] {
  let offset = source.offset;
  return source.text.split(separator).map((text) => {
    const piece = { text, offset };
    offset += text.length + separator.length;
    return piece;
  });
}

export function bareString(source: Source): StringValue {
  return { type: 'string', value: source.text, raw: source.text, quoting: 'bare', ...spanOf(source) };
}

export function errorAt(
  span: Span,
  reason: MarkerErrorReason,
  message: string,
  replacement?: Replacement,
): MarkerError {
  return { start: span.start, end: span.end, reason, message, ...(replacement && { replacement }) };
}
