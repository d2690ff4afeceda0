import { firstIndexWhere } from '../../base/binary-search.js';
import type { Span } from '../../base/span.js';

/** Source cut from a file, and the way back to that file's offsets. */
export interface Excerpt {
  readonly source: string;
  readonly offsetInFile: (offset: number) => number;
}

/** A part of a file without its `//` comments, which are most of an API type and would be most of the parsing. */
export function withoutComments(text: string, part: Span, comments: readonly Span[]): Excerpt {
  const firstFrom = (offset: number): number => firstIndexWhere(comments, (comment) => comment.start >= offset);
  const cuts = comments
    .slice(firstFrom(part.start), firstFrom(part.end))
    .filter(({ start }) => text[start + 1] === '/');
  const pieces: { end: number; shift: number }[] = [];
  let source = '';
  let from = part.start;
  for (const cut of [...cuts, { start: part.end, end: part.end }]) {
    const shift = from - source.length;
    source += text.slice(from, cut.start);
    pieces.push({ end: source.length, shift });
    from = cut.end;
  }
  const offsetInFile = (offset: number): number => {
    const piece = pieces[firstIndexWhere(pieces, ({ end }) => end >= offset)];
    return piece ? offset + piece.shift : part.end;
  };
  return { source: `${source}\n`, offsetInFile };
}
