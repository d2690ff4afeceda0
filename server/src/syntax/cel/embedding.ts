import { ESCAPES, unescapeGo } from '../markers/go-literals.js';
import type { StringValue } from '../markers/types.js';
import type { Span } from '../../base/span.js';

/** Where a part of a marker's string is written in the file, through Go's quotes and escapes. */
export function spanInFile(string: StringValue, { start, end }: Span): Span {
  return { start: offsetInFile(string, start), end: offsetInFile(string, end) };
}

function offsetInFile({ start, raw, quoting }: StringValue, index: number): number {
  let position = index + (quoting === 'bare' ? 0 : 1);
  if (quoting === 'quoted') {
    for (const escape of raw.matchAll(ESCAPES)) {
      if (escape.index >= position) break;
      position += escape[0].length - (unescapeGo(escape[0]) ?? escape[0]).length;
    }
  }
  return start + position;
}
