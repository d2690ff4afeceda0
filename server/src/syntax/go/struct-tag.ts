import { memoizeRecent } from '../../base/memoize.js';
import type { Field } from './ast.js';
import { unquote } from './strings.js';

const PAIR = /([^\s:"]+):("[^"\\]*(?:\\.[^"\\]*)*")/g;

/** By the tag's text, which outlives edits and is asked about by many rules. */
const pairsIn = memoizeRecent(
  (tag: string) =>
    // Reversed, so that the first of a repeated key wins.
    new Map([...tag.matchAll(PAIR)].reverse().map(([, key, value]) => [key, unquote(value as string)])),
  10_000,
);

/** What `reflect.StructTag.Get` gives for a key. */
export function tagValue({ tag }: Field, key: string): string | undefined {
  return tag && pairsIn(tag.value).get(key);
}
