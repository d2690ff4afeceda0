import type { Location, SourceFile } from '../workspace/source-file.js';

export interface TextEdit extends Location {
  readonly newText: string;
}

/** Edits to the files of one snapshot, no two of which overlap. */
export class EditPlan {
  /** In source order. */
  readonly byFile = new Map<SourceFile, TextEdit[]>();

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

  /** The text of each edited file afterwards. */
  results(): Map<SourceFile, string> {
    return new Map([...this.byFile].map(([file, edits]) => [file, applied(file.text, edits)]));
  }
}

/** Edits that only touch clash too, since nothing says which of two insertions comes first. */
function clash({ span: a }: TextEdit, { span: b }: TextEdit): boolean {
  return a.start <= b.end && b.start <= a.end;
}

function applied(text: string, edits: readonly TextEdit[]): string {
  let result = '';
  let copied = 0;
  for (const { span, newText } of edits) {
    result += text.slice(copied, span.start) + newText;
    copied = span.end;
  }
  return result + text.slice(copied);
}
