import type { Finding } from './rule.js';

const IGNORE = /(?:\/\/|#)\s*\+calico-lsp:ignore=([\w-]+(?:\s*[,;]\s*[\w-]+)*)/;

/** An ignore marker covers its own line or, on a line of its own, the comments around it and the code that follows. */
export function isIgnored({ file, span }: Finding, code: string): boolean {
  if (!file.includes('+calico-lsp:ignore=')) return false;
  const lines = file.text.split(/\r\n?|\n/);
  const isComment = (line: number): boolean => /^\s*(\/\/|#|$)/.test(lines[line] ?? 'the edge of the file');
  let first = file.lines.positionAt(span.start).line;
  let last = first;
  while (isComment(first - 1)) first--;
  while (isComment(last) && isComment(last + 1)) last++;
  return lines.slice(first, last + 1).some((line) =>
    IGNORE.exec(line)?.[1]
      ?.split(/\s*[,;]\s*/)
      .includes(code),
  );
}
