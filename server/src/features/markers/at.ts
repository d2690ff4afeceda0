import { isForeign } from '../../catalog/lookup.js';
import { markerTextOf } from '../../syntax/go/comments.js';
import type { Comment } from '../../syntax/go/outline.js';
import type { Source } from '../../syntax/markers/types.js';
import { touches } from '../../base/span.js';
import type { SourceFile } from '../../workspace/source-file.js';

export interface MarkerLine {
  readonly comment: Comment;
  /** From the `+` to the end of the line, or to the cursor if that is in the spaces after it. */
  readonly source: Source;
}

/** Far beyond real CEL rules, and short enough that nested tags cannot exhaust the stack. */
const LONGEST_MARKER = 20_000;

/** The marker under a cursor, however little of it has been typed. Those of other tools do not count. */
export function markerLineAt(file: SourceFile, offset: number): MarkerLine | undefined {
  if (!file.isGo) return undefined;
  const { text } = file;
  // Most requests come from ordinary code, and need not outline the file.
  if (!/\/\/\s*\+/.test(text.slice(text.lastIndexOf('\n', offset - 1) + 1, offset + 1))) return undefined;
  const comment = file.go.comments.find((each) => touches(each, offset));
  const found = comment && markerTextOf(text, comment);
  if (!found || offset < found.offset || found.text.length > LONGEST_MARKER || isForeign(found.text)) return undefined;
  const end = Math.max(offset, found.offset + found.text.length);
  return { comment, source: { text: text.slice(found.offset, end), offset: found.offset } };
}
