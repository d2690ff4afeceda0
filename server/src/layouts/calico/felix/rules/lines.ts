import type { DeclaredField } from '../../../../api/schema/index.js';
import { withLineEndingsOf } from '../../../../base/line-endings.js';
import type { Span } from '../../../../base/span.js';
import type { TextEdit } from '../../../../edit/text-edit.js';
import { tagParts } from '../../../../rules/tags/tag-parts.js';
import type { SourceFile } from '../../../../workspace/source-file.js';

export function insertion(file: SourceFile, offset: number, text: string): TextEdit {
  const newText = withLineEndingsOf(file, text);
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

/** Gives a key of a field's tag a value, and adds the key if need be. */
export function settingTag({ file, field }: DeclaredField, key: string, value: string): TextEdit | undefined {
  const [part] = tagParts(file, field, key);
  if (!field.tag || file.text[field.tag.start] !== '`' || part?.span === field.tag) return undefined;
  return part ? { file, span: part.span, newText: value } : insertion(file, field.tag.end - 1, ` ${key}:"${value}"`);
}
