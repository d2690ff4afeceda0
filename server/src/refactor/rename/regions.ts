import { stringSpans } from '../../syntax/go/outline.js';
import { memoizeWeakly } from '../../syntax/memoize.js';
import { spanAt, type Span } from '../../syntax/span.js';
import type { Location, SourceFile } from '../../workspace/source-file.js';

const stringsOf = memoizeWeakly((file: SourceFile) => stringSpans(file.text));

/** The Go string literal, with its quotes, that holds an offset. */
export function stringAt(file: SourceFile, offset: number): Span | undefined {
  return spanAt(stringsOf(file), offset);
}

export function commentAt(file: SourceFile, offset: number): Span | undefined {
  return spanAt(file.go.comments, offset);
}

export function isCode(file: SourceFile, offset: number): boolean {
  return file.isGo && !commentAt(file, offset) && !stringAt(file, offset);
}

export function matchesIn({ text }: SourceFile, pattern: RegExp): Span[] {
  return [...text.matchAll(pattern)].map(({ 0: match, index }) => ({ start: index, end: index + match.length }));
}

/** The matches that are neither in a comment nor in a string. */
export function codeWords(file: SourceFile, pattern: RegExp): Span[] {
  return matchesIn(file, pattern).filter(({ start }) => isCode(file, start));
}

/** Matches any of the identifiers, as a whole. */
export function anyOf(names: Iterable<string>): RegExp {
  return new RegExp(`\\b(?:${[...new Set(names)].join('|') || '(?!)'})\\b`, 'g');
}

export function textAt({ file, span }: Location): string {
  return file.text.slice(span.start, span.end);
}

export function placeAt({ file, span }: Location): string {
  return `${file.path}:${file.lines.positionAt(span.start).line + 1}`;
}

/** The `x` of `x.Word`: undefined if the word is not selected, and empty if it is selected from more than a name. */
export function qualifierBefore(file: SourceFile, offset: number): string | undefined {
  const { text } = file;
  let end = offset;
  // A chain of calls may go on after a line break and a comment.
  while (/\s/.test(text.charAt(end - 1))) end = commentAt(file, end - 2)?.start ?? end - 1;
  const before = text.slice(Math.max(0, end - 80), end);
  if (!/(?<!\.\.)\.$/.test(before)) return undefined;
  return (end === offset ? /(?:^|\.\.\.|[^\w.])(\w+)\.$/.exec(before)?.[1] : undefined) ?? '';
}

export function escaped(text: string): string {
  return text.replace(/[^\w-]/g, '\\$&');
}
