import { memoizeRecent, memoizeWeakly } from '../../base/memoize.js';
import type { Field, StringLiteral } from './ast.js';
import { unquote } from './strings.js';

const PAIR = /([^\s:"]+):("[^"\\]*(?:\\.[^"\\]*)*")/g;

/** By the tag's text, which outlives edits and is asked about by many rules. */
const pairsIn = memoizeRecent(
  (tag: string) =>
    // Reversed, so that the first of a repeated key wins.
    new Map([...tag.matchAll(PAIR)].reverse().map(([, key, value]) => [key, unquote(value as string)])),
  10_000,
);

/** To look a tag up by its text is to compare all of that text. */
const pairsOf = memoizeWeakly(({ value }: StringLiteral) => pairsIn(value));

/** What `reflect.StructTag.Get` gives for a key. */
export function tagValue({ tag }: Field, key: string): string | undefined {
  return tag && pairsOf(tag).get(key);
}
