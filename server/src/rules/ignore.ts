import { memoizeWeakly } from '../base/memoize.js';
import type { Location, SourceFile } from '../workspace/source-file.js';
import type { Finding } from './rule.js';

export const IGNORE_MARKER = '+calico-lsp:ignore=';

/** Each entry is `CODE` or `CODE:ID`. What follows them is the author's reason. */
const IGNORE = /(?:\/\/|#)\s*\+calico-lsp:ignore=([\w-]+(?::[\w.-]+)?(?:\s*[,;]\s*[\w-]+(?::[\w.-]+)?)*)/;

export interface IgnoreMarker {
  readonly line: number;
  readonly entries: readonly string[];
}

const linesOf = memoizeWeakly((file: SourceFile) => file.text.split(/\r\n?|\n/));

export const ignoreMarkersIn = memoizeWeakly((file: SourceFile): readonly IgnoreMarker[] =>
  (file.includes(IGNORE_MARKER) ? linesOf(file) : []).flatMap((text, line) => {
    const entries = IGNORE.exec(text)?.[1]?.split(/\s*[,;]\s*/);
    return entries ? [{ line, entries }] : [];
  }),
);

function isComment(file: SourceFile, line: number): boolean {
  return /^\s*(\/\/|#|$)/.test(linesOf(file)[line] ?? 'the edge of the file');
}

/** The line itself or, if it is a comment, the first line of code after it. */
export function codeLineFrom(file: SourceFile, line: number): { line: number; text: string } {
  while (isComment(file, line)) line++;
  return { line, text: linesOf(file)[line] ?? '' };
}

/** An ignore marker covers its own line or, on a line of its own, the comments around it and the code that follows. */
export function ignoreMarkersOver({ file, span }: Location): IgnoreMarker[] {
  const markers = ignoreMarkersIn(file);
  if (markers.length === 0) return [];
  let first = file.lines.positionAt(span.start).line;
  let last = first;
  while (isComment(file, first - 1)) first--;
  while (isComment(file, last) && isComment(file, last + 1)) last++;
  return markers.filter(({ line }) => first <= line && line <= last);
}

export function isIgnored(finding: Pick<Finding, 'file' | 'span' | 'id'>, code: string): boolean {
  const names = (entry: string): boolean =>
    finding.id === undefined ? entry.split(':')[0] === code : entry === `${code}:${finding.id}`;
  return ignoreMarkersOver(finding).some(({ entries }) => entries.some(names));
}
