import type { Index } from '../../layers/index.js';
import { memoizeWeakly } from '../../base/memoize.js';
import { contains } from '../../base/span.js';
import type { Location } from '../../workspace/source-file.js';
import { pluralMismatch } from '../registration/plural-mismatch.js';

const mismatchesIn = memoizeWeakly((index: Index) => [...pluralMismatch.check(index)]);

/** Whether plural-mismatch has something to say there already. */
export function hasPluralMismatch(index: Index, { file, span }: Location): boolean {
  return mismatchesIn(index).some((each) => each.file === file && contains(span, each.span));
}
