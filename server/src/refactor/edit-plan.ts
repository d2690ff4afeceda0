import { isWithin, type Location, type SourceFile } from '../workspace/source-file.js';
import type { Move } from '../workspace/write.js';

/** The cause for which no plan is made. */
export class PlanRefusal extends Error {}

export interface TextEdit extends Location {
  readonly newText: string;
}

/** Edits to the files of one snapshot, no two of which overlap. */
export class EditPlan {
  /** In source order. */
  readonly byFile = new Map<SourceFile, TextEdit[]>();
  /** Made after the edits. None depends on another. */
  readonly moves: Move[] = [];

  /** The texts of new files, by path. */
  readonly created = new Map<string, string>();

  /** Takes all of the edits, or none if one of them clashes with an edit that is in the plan. */
  add(edits: readonly TextEdit[]): boolean {
    if (edits.some((edit) => this.byFile.get(edit.file)?.some((other) => clash(edit, other)))) return false;
    for (const edit of edits) {
      const planned = this.byFile.get(edit.file) ?? [];
      planned.splice(planned.findLastIndex(({ span }) => span.start <= edit.span.start) + 1, 0, edit);
      this.byFile.set(edit.file, planned);
    }
    return true;
  }

  /** Those of the files that are edited or moved. */
  changedAmong(files: readonly SourceFile[]): SourceFile[] {
    return files.filter((file) => this.byFile.has(file) || pathAfter(this.moves, file.path) !== file.path);
  }

  /** The text of each edited file afterwards. */
  results(): Map<SourceFile, string> {
    return new Map([...this.byFile].map(([file, edits]) => [file, applied(file.text, edits)]));
  }
}

export function pathAfter(moves: readonly Move[], path: string): string {
  const move = moves.find(({ from }) => isWithin(from, path));
  return move ? move.to + path.slice(move.from.length) : path;
}

/** Edits that only touch clash too, since nothing says which of two insertions comes first. */
function clash({ span: a }: TextEdit, { span: b }: TextEdit): boolean {
  return a.start <= b.end && b.start <= a.end;
}

/** A part of a text, with the edits that lie in that part made. They must be in source order. */
export function applied(text: string, edits: readonly TextEdit[], part = { start: 0, end: text.length }): string {
  let result = '';
  let copied = part.start;
  for (const { span, newText } of edits) {
    result += text.slice(copied, span.start) + newText;
    copied = span.end;
  }
  return result + text.slice(copied, part.end);
}
