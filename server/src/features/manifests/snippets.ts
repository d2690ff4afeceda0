const escaped = (text: string): string => text.replace(/[\\$}]/g, '\\$&');

/** A key, and then a choice of its values. */
export function valueSnippet(key: string, values: readonly string[]): string {
  return `${escaped(key)}: \${1|${values.map((value) => value.replace(/[\\,|]/g, '\\$&')).join(',')}|}`;
}

/** A key, and a line for its first field or item. The editor adds the indentation of the key's line, but not that of a `- `. */
export function blockSnippet(key: string, before: string, isList: boolean): string {
  return `${escaped(key)}:\n${' '.repeat(before.trimStart().length)}${isList ? '- ' : '  '}$0`;
}
