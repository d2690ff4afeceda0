import { memoizeRecent } from '../memoize.js';
import type { Field } from './ast.js';
import { unquote } from './strings.js';

/** What `reflect.StructTag.Get` gives for a key. */
export function tagValue(field: Field, key: string): string | undefined {
  return field.tag && pairsIn(field.tag.value).get(key);
}

/** Many rules ask about each tag, and again after each edit. The first of two equal keys counts. */
const pairsIn = memoizeRecent((tag: string): ReadonlyMap<string, string> => {
  const pairs = [...tag.matchAll(/([^\s:"]+):("(?:\\.|[^"\\])*")/g)].reverse();
  return new Map(pairs.map(([, key = '', quoted = '']) => [key, unquote(quoted)]));
}, 10_000);
