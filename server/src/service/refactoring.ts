import type { ChangeSet } from '../edit/change-set.js';
import { diffOf } from '../edit/diff.js';
import { PlanRefusal } from '../edit/refusal.js';
import { applied } from '../edit/text-edit.js';
import type { Summary } from '../refactor/summary.js';
import { lineAround } from '../base/span.js';
import { GitError } from '../workspace/git.js';
import { pathAfter } from '../workspace/moves.js';
import type { Location, SourceFile } from '../workspace/source-file.js';
import { WriteError } from '../workspace/write.js';

const MAX_QUOTED_LENGTH = 160;

/** A planned change across files. The fronts and the clients know no other shape, and treat all alike. */
export interface Refactoring {
  /** A name for it, such as "Rename Beacon to Proxy". */
  readonly title: string;
  readonly changes: ChangeSet;
  /** The files that it was planned on, with every file of a directory that moves. */
  readonly files: readonly SourceFile[];
  readonly summary: Summary;
  /** Where to take the user, in a file as it is afterwards. */
  readonly declaration?: Location;
}

/** Whether an error's message is for the user, as the reason why nothing was done. */
export function isRefusal(error: unknown): error is Error {
  return error instanceof PlanRefusal || error instanceof WriteError || error instanceof GitError;
}

/** As a diff that `git apply` accepts. */
export function previewOf({ changes, files }: Refactoring): string {
  return diffOf(changes, files);
}

/**
 * The path, line (from 1) and text of a place, once the changes are made. A place in a file that is already as it will
 * be stays where it is. The empty span at the start stands for a whole file, and has no text.
 */
export function placeAfter(changes: ChangeSet, { file, span }: Location): { path: string; line: number; text: string } {
  const path = pathAfter(changes.moves, file.path);
  if (span.end === 0) return { path, line: 1, text: '' };
  const edits = changes.byFile.get(file) ?? [];
  const own = lineAround(file.text, span.start);
  const near = edits.filter(({ span: { start, end } }) => start <= own.end && own.start < Math.max(end, start + 1));
  const region = {
    start: Math.min(own.start, near[0]?.span.start ?? Infinity),
    end: Math.max(own.end, near.at(-1)?.span.end ?? 0),
  };
  const earlier = edits.filter(({ span: { end } }) => end <= span.start);
  const lineOf = (offset: number): number => file.lines.positionAt(offset).line;
  let [line, offset] = [lineOf(span.start) + 1, span.start - region.start];
  for (const edit of earlier) {
    line += edit.newText.split('\n').length - 1 - (lineOf(edit.span.end) - lineOf(edit.span.start));
    if (near.includes(edit)) offset += edit.newText.length - (edit.span.end - edit.span.start);
  }
  const text = applied(file.text, near, region);
  const { start, end } = lineAround(text, Math.min(offset, text.length));
  return { path, line, text: text.slice(start, end).trim().slice(0, MAX_QUOTED_LENGTH) };
}
