import { stringSpans } from '../../syntax/go/outline.js';
import { wordAround } from '../../syntax/go/words.js';
import { documentSpans } from '../../syntax/yaml.js';
import { memoizeWeakly } from '../../base/memoize.js';
import { spanAt, type Span } from '../../base/span.js';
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

/** The `x` of `x.Word`: undefined if the word is not selected, and empty if it is selected from more than a name. */
export function qualifierBefore(file: SourceFile, offset: number): string | undefined {
  const dot = dotBefore(file, offset);
  if (dot === undefined) return undefined;
  const { start } = wordAround(file.text, { start: dot, end: dot });
  return dotBefore(file, start) === undefined ? file.text.slice(start, dot) : '';
}

/** A selector may go on after a line break and a comment. */
function dotBefore(file: SourceFile, offset: number): number | undefined {
  const { text } = file;
  let end = offset;
  while (/\s/.test(text.charAt(end - 1))) end = commentAt(file, end - 2)?.start ?? end - 1;
  return text[end - 1] === '.' && text[end - 2] !== '.' ? end - 1 : undefined;
}

const documentsOf = memoizeWeakly(({ text }: SourceFile) =>
  documentSpans(text).map((span) => ({ ...span, group: /^ {2}group: *(\S+)/m.exec(text.slice(span.start, span.end)) })),
);

/** The group of the CRD that holds a place in a YAML file, or an empty string. */
export function crdGroupAt({ file, span: { start } }: Location): string {
  const document = spanAt(documentsOf(file), start);
  return document?.group && document.start + document.group.index < start ? (document.group[1] ?? '') : '';
}

export function escaped(text: string): string {
  return text.replace(/[^\w-]/g, '\\$&');
}
