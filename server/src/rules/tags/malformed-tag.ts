import type { Field } from '../../syntax/go/ast.js';
import type { SourceFile } from '../../workspace/source-file.js';
import { slipOf } from '../markers/nearest.js';
import type { Finding } from '../rule.js';
import { structRule } from './api-structs.js';
import { rewritingTag, tagParts, type TagPart } from './tag-parts.js';

/** As much of a tag as Go's reflect package reads. */
const PAIRS = /^(?: *[^\s:"]+:"(?:\\.|[^"\\])*")* */;
const JSON_OPTIONS = ['omitempty', 'omitzero', 'inline', 'string'];

export function isMalformed({ tag }: Field): boolean {
  return tag !== undefined && PAIRS.exec(tag.value)?.[0] !== tag.value;
}

export const malformedTag = structRule(
  'malformed-tag',
  'Go cannot read part of a struct tag.',
  function* ({ file, fields }) {
    for (const field of fields) {
      const finding = isMalformed(field) ? unreadable(file, field) : strayOption(file, field);
      if (finding) yield finding;
    }
  },
);

function unreadable(file: SourceFile, field: Field): Finding | undefined {
  const { tag } = field;
  if (!tag) return undefined;
  const rest = tag.value.replace(PAIRS, '');
  const repaired = tag.value.replace(/(^| )(\w+) *: *"/g, '$1$2:"').replace(/", +(?=\w+:")/g, '" ');
  const canRepair = file.text[tag.start] === '`' && !isMalformed({ ...field, tag: { ...tag, value: repaired } });
  return {
    file,
    span: tag,
    severity: /\w/.test(rest) ? 'warning' : 'info',
    message: `Go stops reading this tag at ${rest}, so that part has no effect. Write key:"value" pairs, separated by spaces.`,
    fix: canRepair
      ? rewritingTag(file, field, { start: tag.start + 1, end: tag.end - 1 }, repaired, 'Repair the tag')
      : undefined,
  };
}

/** An embedded type that is itself called Inline has that name by right. */
function isInlinable({ embedded, name }: Field, options: readonly TagPart[]): boolean {
  return embedded && !/inline/i.test(name.name) && options.every(({ text }) => text !== 'inline');
}

function strayOption(file: SourceFile, field: Field): Finding | undefined {
  const [name, ...options] = tagParts(file, field, 'json');
  if (
    (name?.text === 'omitempty' && options.length === 0) ||
    (name?.text === 'inline' && isInlinable(field, options))
  ) {
    const remedy = name.text === 'inline' ? 'Write ",inline"' : 'Put the name and a comma first';
    const message = `Without a comma before it, "${name.text}" is the JSON name of this field. ${remedy}.`;
    return { file, span: name.span, severity: 'warning', message };
  }
  for (const { text, span } of options) {
    const meant = JSON_OPTIONS.includes(text) ? undefined : slipOf(text.trim(), JSON_OPTIONS);
    if (!meant) continue;
    const message = `"${text}" is not the JSON option ${meant}, so the encoder and the generators skip it. Write ${meant}.`;
    return {
      file,
      span,
      severity: 'warning',
      message,
      fix: rewritingTag(file, field, span, meant, `Change to ${meant}`),
    };
  }
  return undefined;
}
