import type { Field } from './ast.js';
import { unquote } from './strings.js';

/** What `reflect.StructTag.Get` gives for a key. */
export function tagValue(field: Field, key: string): string | undefined {
  for (const [, name, quoted] of field.tag?.value.matchAll(/([^\s:"]+):("(?:\\.|[^"\\])*")/g) ?? []) {
    if (name === key && quoted) return unquote(quoted);
  }
  return undefined;
}
