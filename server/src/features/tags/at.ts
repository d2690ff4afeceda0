import type { Field } from '../../syntax/go/ast.js';
import { partOf, spanOf, splitAt } from '../../syntax/markers/source.js';
import type { Source } from '../../syntax/markers/types.js';
import { touches } from '../../base/span.js';
import type { SourceFile } from '../../workspace/source-file.js';

/** A cursor in a struct tag. */
export interface TagCursor {
  /** Absent while the struct does not parse. */
  readonly field: Field | undefined;
  readonly siblings: readonly Field[];
  /** Empty for an embedded field. */
  readonly fieldName: string;
  readonly key: Source;
  readonly hasValue: boolean;
  readonly otherKeys: readonly string[];
  /** The comma-separated parts of the value, and which of them the cursor is in: -1 on the key. */
  readonly parts: readonly Source[];
  readonly index: number;
}

/** The line is read as text, since a tag that is being typed has no closing quotes and does not parse. */
const TAGGED_LINE =
  /^(?<before>[ \t]*(?![ \t])(?:(?<name>[\p{L}_][\p{L}\d_]*)[ \t]+(?=[^\s`]))?[^`"/]+`)(?<tag>[^`\r\n]*)/u;
const PAIR = /(?<key>[\w.-]+)(?::(?:"(?<value>(?:[^"\\]|\\.)*)"?)?)?/dg;

export function tagAt(file: SourceFile, offset: number): TagCursor | undefined {
  if (!file.isGo) return undefined;
  const lineStart = file.text.lastIndexOf('\n', offset - 1) + 1;
  const lineEnd = file.text.indexOf('\n', offset);
  const line = file.text.slice(lineStart, lineEnd < 0 ? undefined : lineEnd);
  const { before, name = '', tag: text = '' } = (line.includes('`') && TAGGED_LINE.exec(line)?.groups) || {};
  if (before === undefined) return undefined;
  const tag = { text, offset: lineStart + before.length };
  const section = touches(spanOf(tag), offset) ? file.go.sectionAt(tag.offset - 1) : undefined;
  if (section?.keyword !== 'type' || file.go.comments.some((comment) => touches(comment, tag.offset))) return undefined;

  const hasTag = (field: Field): boolean => field.tag?.start === tag.offset - 1;
  const siblings = file.go.find('struct', section).find(({ fields }) => fields.some(hasTag))?.fields ?? [];
  const field = siblings.find(hasTag);
  const known = { field, siblings, fieldName: field ? (field.embedded ? '' : field.name.name) : name };

  const pairs = [...text.matchAll(PAIR)].map((match) => {
    const { key, value } = match.indices?.groups ?? {};
    const whole = partOf(tag, match.index, match.index + match[0].length);
    return { whole, key: partOf(tag, key?.[0] ?? 0, key?.[1]), value: value && partOf(tag, ...value) };
  });
  const current = pairs.find(({ whole }) => touches(spanOf(whole), offset));
  const otherKeys = pairs.filter((pair) => pair !== current).map(({ key }) => key.text);
  if (!current) return { ...known, key: { text: '', offset }, hasValue: false, otherKeys, parts: [], index: -1 };
  const { whole, key, value } = current;
  const parts = value ? splitAt(value, ',') : [];
  const index = parts.findIndex((part) => touches(spanOf(part), offset));
  if (index < 0 && !touches(spanOf(key), offset)) return undefined;
  return { ...known, key, hasValue: whole.text !== key.text, otherKeys, parts, index };
}
