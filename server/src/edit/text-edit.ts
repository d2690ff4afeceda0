import { diffLines } from 'diff';
import type { Location, SourceFile } from '../workspace/source-file.js';

/** Comparing lines takes time that grows with the square of the number that differ. */
const MAX_COMPARED_CHANGES = 4000;

export interface TextEdit extends Location {
  readonly newText: string;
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

/** The edits of whole lines that give a file a text. */
export function editsTo(file: SourceFile, text: string): TextEdit[] {
  const parts = diffLines(file.text, text, { maxEditLength: MAX_COMPARED_CHANGES });
  if (!parts) return [{ file, span: { start: 0, end: file.text.length }, newText: text }];
  const edits: TextEdit[] = [];
  let offset = 0;
  for (const { value, added, removed } of parts) {
    const end = added ? offset : offset + value.length;
    if (added || removed) {
      const open = edits.at(-1)?.span.end === offset ? edits.pop() : undefined;
      edits.push({
        file,
        span: { start: open?.span.start ?? offset, end },
        newText: (open?.newText ?? '') + (added ? value : ''),
      });
    }
    offset = end;
  }
  return edits;
}
