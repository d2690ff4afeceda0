// Lists are read from indentation, which Go and YAML share, so one reading serves elements, cases, statements and methods.
import type { TextEdit } from '../../edit/text-edit.js';
import type { Piece } from '../../layers/writer.js';
import { lineAround } from '../../base/span.js';
import type { SourceEditor } from './source-editor.js';

/** A list that is in order but for a few latecomers is still kept in order. */
const SORTED_SHARE = 0.8;

/** What stands before and after an entry that has its lines to itself. */
export function frameOf({ file: { text }, span }: Piece): { lead: string; trail: string } | undefined {
  const lead = text.slice(lineAround(text, span.start).start, span.start);
  const trail = /^(,?)\s*(?:(?:\/\/|#).*\s*)?$/.exec(text.slice(span.end, lineAround(text, span.end).end))?.[1];
  return /^\s*(- +)?$/.test(lead) && trail !== undefined ? { lead, trail } : undefined;
}

/** The entries by list. A line that is indented less, or a template's directive, ends a list. */
export function listsAmong<P extends Piece>(pieces: readonly P[]): P[][] {
  const lists: P[][] = [];
  for (const piece of pieces.toSorted((a, b) => a.span.start - b.span.start)) {
    const list = lists.findLast(
      ([first]) => first?.file === piece.file && frameOf(first)?.lead === frameOf(piece)?.lead,
    );
    const previous = list?.at(-1);
    if (list && previous && areNeighbours(previous, piece)) list.push(piece);
    else lists.push([piece]);
  }
  return lists;
}

function areNeighbours(previous: Piece, piece: Piece): boolean {
  const lines = piece.file.text.slice(previous.span.end, piece.span.start).split('\n').slice(1, -1);
  const lead = frameOf(piece)?.lead;
  if (lead === undefined) return lines.length === 0;
  return lines.every((line) => line.startsWith(lead) || /^\s*($|#|\/\/)/.test(line));
}

/** Puts the entries of a Kind where the list's order has them: by name if it is sorted, and otherwise at one end. */
export function place(
  editor: SourceEditor,
  list: readonly Piece[],
  name: string,
  entries: readonly string[],
  first = false,
): void {
  const keys = list.map(({ kind }) => kind.name.toLowerCase());
  const distinct = [...new Set(keys)];
  const rises = distinct.slice(1).filter((key, index) => key > (distinct[index] ?? '')).length;
  const isSorted = distinct.length > 2 && rises >= (distinct.length - 1) * SORTED_SHARE;
  const index = isSorted ? sortedIndex(keys, name.toLowerCase()) : first ? 0 : list.length;
  const edit = addBeside(editor, list[Math.max(index - 1, 0)] as Piece, entries, index > 0);
  if (isSorted) editor.inSortedLists.push(edit);
  else if (first) editor.atHeads.push(edit);
}

function addBeside(editor: SourceEditor, neighbour: Piece, entries: readonly string[], isAfter: boolean): TextEdit {
  const { file, span } = neighbour;
  const frame = frameOf(neighbour);
  if (!frame) {
    const text = entries.join(', ');
    return isAfter ? editor.insert(file, span.end, `, ${text}`) : editor.insert(file, span.start, `${text}, `);
  }
  const gap = standsApart(neighbour) ? '\n' : '';
  const lines = entries.map((entry) => frame.lead + entry + frame.trail).join(`\n${gap}`);
  return isAfter ? editor.addBelow(neighbour, gap + lines) : editor.addAbove(neighbour, lines + gap);
}

/** The first place with the fewest entries on the wrong side of it. */
function sortedIndex(keys: readonly string[], key: string): number {
  const misplaced = [...keys, key].map((_, place) => keys.filter((each, index) => index < place === each > key).length);
  return misplaced.indexOf(Math.min(...misplaced));
}

function standsApart({ file: { text }, span }: Piece): boolean {
  const before = lineAround(text, span.start).start;
  const isLong = text.slice(span.start, span.end).includes('\n') || before === span.start;
  const isSpaced =
    /\n\r?\n$/.test(text.slice(0, before)) || /^\n\r?\n/.test(text.slice(lineAround(text, span.end).end));
  return isLong && isSpaced;
}
