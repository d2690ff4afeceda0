import { firstIndexWhere } from './binary-search.js';

/** A range of a file's text, in UTF-16 units. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** The end counts, because a cursor just after a word is on that word. */
export function touches(span: Span, offset: number): boolean {
  return span.start <= offset && offset <= span.end;
}

export function contains(outer: Span, inner: Span): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

/** The line that holds an offset, up to its line feed. */
export function lineAround(text: string, offset: number): Span {
  const end = text.indexOf('\n', offset);
  return { start: offset > 0 ? text.lastIndexOf('\n', offset - 1) + 1 : 0, end: end < 0 ? text.length : end };
}

/** Of spans that are in order and apart, the one that holds the character at an offset. */
export function spanAt<S extends Span>(spans: readonly S[], offset: number): S | undefined {
  const span = spans[firstIndexWhere(spans, ({ end }) => end > offset)];
  return span && span.start <= offset ? span : undefined;
}

/** Those that lie in no other, in order. Any two must be nested or apart. */
export function outermost<S extends Span>(spans: readonly S[]): S[] {
  const found: S[] = [];
  for (const span of spans.toSorted((a, b) => a.start - b.start || b.end - a.end))
    if (span.end > (found.at(-1)?.end ?? -1)) found.push(span);
  return found;
}
