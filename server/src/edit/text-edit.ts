import { diffLines, type Change } from 'diff';
import type { Location, SourceFile } from '../workspace/source-file.js';

/** Comparing lines takes time that grows with the square of the number that differ. */
const MAX_COMPARED_CHANGES = 4000;
const MANY_CHANGES = 500;
/** Comparing this many characters at once is far quicker than a loop over them. */
const BLOCK = 1024;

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
  const [same, sameAtEnd] = commonLinesOf(file.text, text);
  const middleOf = (each: string): string => each.slice(same, each.length - sameAtEnd);
  const parts = compared(middleOf(file.text), middleOf(text));
  if (!parts) return [{ file, span: { start: 0, end: file.text.length }, newText: text }];
  const edits: TextEdit[] = [];
  let offset = same;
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

/** Bundles repeat the same CRDs, and to find that a long one has moved takes a good part of a second. */
let slowComparisons: readonly { a: string; b: string; parts: Change[] | undefined }[] = [];

function compared(a: string, b: string): Change[] | undefined {
  const known = slowComparisons.find((each) => each.a === a && each.b === b);
  if (known) return known.parts;
  const parts = diffLines(a, b, { maxEditLength: MAX_COMPARED_CHANGES });
  const changes = parts?.reduce((sum, { added, removed, count }) => sum + (added || removed ? count : 0), 0);
  if ((changes ?? Infinity) > MANY_CHANGES) slowComparisons = [{ a, b, parts }, ...slowComparisons.slice(0, 1)];
  return parts;
}

/** The lengths of the whole lines that two texts share at their starts and at their ends. Splitting those is slow. */
function commonLinesOf(a: string, b: string): [number, number] {
  const length = Math.min(a.length, b.length);
  let start = 0;
  while (start + BLOCK <= length && a.slice(start, start + BLOCK) === b.slice(start, start + BLOCK)) start += BLOCK;
  while (start < length && a.charCodeAt(start) === b.charCodeAt(start)) start++;
  start = start === 0 ? 0 : a.lastIndexOf('\n', start - 1) + 1;
  let end = 0;
  const blockBefore = (text: string): string => text.slice(text.length - end - BLOCK, text.length - end);
  while (end + BLOCK <= length - start && blockBefore(a) === blockBefore(b)) end += BLOCK;
  while (end < length - start && a.charCodeAt(a.length - 1 - end) === b.charCodeAt(b.length - 1 - end)) end++;
  const lineEnd = a.indexOf('\n', a.length - end);
  return [start, lineEnd < 0 ? 0 : a.length - 1 - lineEnd];
}
