import type { Field } from './ast.js';
import { unquote } from './strings.js';

const PAIR = /([^\s:"]+):("[^"\\]*(?:\\.[^"\\]*)*")/g;

/** What `reflect.StructTag.Get` gives for a key. */
export function tagValue({ tag }: Field, key: string): string | undefined {
  if (!tag?.value.includes(key)) return undefined;
  PAIR.lastIndex = 0;
  for (let pair = PAIR.exec(tag.value); pair; pair = PAIR.exec(tag.value)) {
    if (pair[1] === key) return unquote(pair[2] as string);
  }
  return undefined;
}
