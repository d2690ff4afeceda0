/** Text from a workspace, made inert. */
export function escaped(text: string): string {
  return text.replace(/\s+/g, ' ').replace(/[\\`*_[\]<>&#|~!]|:(?=\/\/)|(?<=www)\./g, '\\$&');
}

/** Text from a workspace as inline code, whatever backticks it holds. */
export function code(text: string): string {
  const longestRun = longestBacktickRun(text);
  const [fence, padding] = ['`'.repeat(longestRun + 1), longestRun > 0 ? ' ' : ''];
  return fence + padding + text.replace(/[\r\n]+/g, ' ') + padding + fence;
}

export function link(label: string, uri: string | undefined): string {
  if (uri === undefined) return escaped(label);
  return `[${escaped(label)}](${uri.replaceAll('(', '%28').replaceAll(')', '%29')})`;
}

/** Text from a workspace as a block of code. */
export function codeBlock(text: string, language: string): string {
  const fence = '`'.repeat(Math.max(3, longestBacktickRun(text) + 1));
  return `${fence}${language}\n${text}\n${fence}`;
}

export function paragraphs(...parts: readonly (string | false | undefined)[]): string {
  return parts.filter(Boolean).join('\n\n');
}

export function bullets(items: readonly (string | false | undefined)[]): string {
  return items.flatMap((item) => (item ? [`- ${item}`] : [])).join('\n');
}

const MARKUP =
  /^(?<fence>`{3,})\w*\n(?<block>[^]*?)\n\k<fence>$|\\(?<literal>[^\w\s]|_)|(?<ticks>`+)(?<span>.*?)(?<!`)\k<ticks>(?!`)|\[(?<label>(?:\\.|[^\]\\])*)\]\((?<target>[^)]*)\)|\*\*/gm;

/** Undoes the functions above, for a reader that cannot render Markdown. */
export function plainText(markdown: string): string {
  return markdown.replace(MARKUP, (...match) => {
    const { block, literal, ticks = '', span, label, target = '' } = match.at(-1) as Record<string, string | undefined>;
    if (block !== undefined) return block.replace(/^/gm, '    ');
    if (span !== undefined) return ticks.length > 1 ? span.slice(1, -1) : span;
    if (label !== undefined) return `${plainText(label)} (${target.replaceAll('%28', '(').replaceAll('%29', ')')})`;
    return literal ?? '';
  });
}

function longestBacktickRun(text: string): number {
  return (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);
}
