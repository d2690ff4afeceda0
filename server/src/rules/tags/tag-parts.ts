import type { Field } from '../../syntax/go/ast.js';
import { tagValue } from '../../syntax/go/struct-tag.js';
import type { Span } from '../../base/span.js';
import type { SourceFile } from '../../workspace/source-file.js';
import type { Fix } from '../rule.js';

export interface TagPart {
  readonly text: string;
  /** The whole tag, where escapes keep the part from being found in it. */
  readonly span: Span;
}

/** The comma-separated parts of the value under one key of a field's tag. */
export function tagParts(file: SourceFile, field: Field, key: string): TagPart[] {
  const { tag } = field;
  const value = tagValue(field, key);
  if (!tag || value === undefined) return [];
  const index = file.text.slice(tag.start, tag.end).indexOf(`${key}:"${value}"`);
  let start = tag.start + index + key.length + 2;
  return value.split(',').map((text) => {
    const span = index < 0 ? tag : { start, end: start + text.length };
    start += text.length + 1;
    return { text, span };
  });
}

/** Undefined where a change of length would put the comment after the tag out of line with its neighbours. */
export function rewritingTag(
  file: SourceFile,
  field: Field,
  span: Span,
  newText: string,
  title: string,
): Fix | undefined {
  const endsLine = /^[ \t]*\r?\n/.test(file.text.slice(field.end, field.end + 200));
  const keepsLayout = endsLine || newText.length === span.end - span.start;
  return span !== field.tag && keepsLayout ? { title, edits: [{ file, span, newText }] } : undefined;
}
