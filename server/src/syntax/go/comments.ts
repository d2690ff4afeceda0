import { firstIndexWhere } from '../../base/binary-search.js';
import { memoizeWeakly } from '../../base/memoize.js';
import type { Span } from '../../base/span.js';
import type { GoFile } from './file.js';
import type { Comment } from './outline.js';

/** Comments with no blank line or code between them, as Go's own parser groups them. */
export interface CommentGroup extends Span {
  readonly comments: readonly Comment[];
  readonly trailing: boolean;
}

export const commentGroups = memoizeWeakly((file: GoFile): readonly CommentGroup[] => {
  const groups: { start: number; end: number; comments: Comment[]; trailing: boolean }[] = [];
  for (const comment of file.comments) {
    const last = groups.at(-1);
    const breaks = last && lineBreaksBetween(file.text, last.end, comment.start);
    if (last && breaks !== undefined && breaks <= (last.trailing ? 0 : 1)) {
      last.comments.push(comment);
      last.end = comment.end;
    } else {
      groups.push({ start: comment.start, end: comment.end, comments: [comment], trailing: comment.trailing });
    }
  }
  return groups;
});

/** The lines of the doc comment of what starts at an offset, without the comment signs. */
export function docLinesAbove({ text, comments }: GoFile, offset: number): string[] {
  const lines: string[] = [];
  for (let index = firstIndexWhere(comments, ({ start }) => start >= offset) - 1; ; index--) {
    const comment = comments[index];
    if (!comment || comment.trailing || (lineBreaksBetween(text, comment.end, offset) ?? 2) > 1) return lines;
    const source = text.slice(comment.start, comment.end);
    lines.unshift(...(source[1] === '*' ? source.slice(2, -2).split(/\r?\n/) : [source.slice(2)]));
    offset = comment.start;
  }
}

/** Undefined where anything but white space lies between the two offsets. */
export function lineBreaksBetween(text: string, start: number, end: number): number | undefined {
  let breaks = 0;
  for (let offset = start; offset < end; offset++) {
    if (text[offset] === '\n') breaks++;
    else if (text.charCodeAt(offset) > 32) return undefined;
  }
  return breaks;
}

/** The text of a `//` comment that starts with `+`, trimmed, and where that `+` is. */
export function markerTextOf(text: string, comment: Span): { text: string; offset: number } | undefined {
  const source = text.slice(comment.start, comment.end);
  const lead = /^\/\/\s*(?=\+)/.exec(source)?.[0].length;
  return lead === undefined ? undefined : { text: source.slice(lead).trimEnd(), offset: comment.start + lead };
}

/** The same for each line of a block comment that starts with `+`. Only gengo reads those. */
export function blockMarkerTextsOf(text: string, comment: Span): { text: string; offset: number }[] {
  if (text[comment.start + 1] !== '*') return [];
  const lines = text.slice(comment.start + 2, comment.end - 2).matchAll(/^([ \t]*)(\+.*)/gm);
  return [...lines].map(({ 1: indent = '', 2: line = '', index }) => ({
    text: line.trimEnd(),
    offset: comment.start + 2 + index + indent.length,
  }));
}
