/** Text from a workspace, made inert. */
export function escaped(text: string): string {
  return text.replace(/\s+/g, ' ').replace(/[\\`*_[\]<>&#|~!]|:(?=\/\/)|(?<=www)\./g, '\\$&');
}

/** Text from a workspace as inline code, whatever backticks it holds. */
export function code(text: string): string {
  const longestRun = Math.max(0, ...(text.match(/`+/g) ?? []).map((run) => run.length));
  const [fence, padding] = ['`'.repeat(longestRun + 1), longestRun > 0 ? ' ' : ''];
  return fence + padding + text.replace(/[\r\n]+/g, ' ') + padding + fence;
}

export function link(label: string, uri: string): string {
  return `[${escaped(label)}](${uri.replaceAll('(', '%28').replaceAll(')', '%29')})`;
}
