import type { Span } from '../../../../base/span.js';
import type { TextEdit } from '../../../../edit/text-edit.js';
import type { SourceFile } from '../../../../workspace/source-file.js';

export function insertion(file: SourceFile, offset: number, text: string): TextEdit {
  const newText = file.includes('\r\n') ? text.replaceAll('\n', '\r\n') : text;
  return { file, span: { start: offset, end: offset }, newText };
}

/**
 * Adds a line to a block, at the first blank line after an entry or else at the block's end. gofmt aligns nothing
 * across blank lines, so no other line has to change.
 */
export function lineApart(file: SourceFile, block: Span, after: Span, line: string): TextEdit | undefined {
  const rest = file.text.slice(after.end, block.end);
  const found = /\r?\n[ \t]*(\r?\n|[})]$)/.exec(rest);
  const indent = /[ \t]*$/.exec(file.text.slice(file.text.lastIndexOf('\n', after.start), after.start))?.[0];
  return found ? insertion(file, after.end + found.index, `\n\n${indent}${line}`) : undefined;
}
