// Fixes are not run through gofmt, so none is offered that would change how neighbouring fields align.
import { lineAround } from '../../base/span.js';
import type { TextEdit } from '../../edit/text-edit.js';
import { linesAbove } from '../../refactor/comment-edits.js';
import type { Fix } from '../rule.js';
import { rewritingTag, tagParts } from '../tags/tag-parts.js';
import type { ApiField } from './fields.js';

const ENDS_ALIGNMENT = /^\s*(\/\/|\}|$)|\{\s*$/;

function startsBlock({ file: { text }, field, siblings }: ApiField): boolean {
  const { start } = lineAround(text, field.start);
  const above = text.slice(lineAround(text, start - 1).start, start);
  const isShared = siblings.some((other) => other !== field && other.type === field.type);
  return !isShared && text.slice(start, field.start).trim() === '' && ENDS_ALIGNMENT.test(above);
}

function standsAlone(subject: ApiField): boolean {
  const { text } = subject.file;
  const below = lineAround(text, text.indexOf('\n', subject.field.end) + 1);
  return startsBlock(subject) && /^\s*(\/\/|\}|$)/.test(text.slice(below.start, below.end));
}

export function addingMarkers(subject: ApiField, markers: readonly string[], safe = false): Fix | undefined {
  if (!startsBlock(subject)) return undefined;
  const edit = linesAbove(
    subject.file,
    subject.field.start,
    markers.map((marker) => `// ${marker}`),
  );
  return { title: `Add ${markers.join(', ')}`, edits: [edit], safe };
}

export function addingTagOption({ file, field }: ApiField, option: string): Fix | undefined {
  const last = tagParts(file, field, 'json').at(-1);
  return last && rewritingTag(file, field, last.span, `${last.text},${option}`, `Add ${option}`);
}

/** Undefined where hand-written code may use the field, since that would no longer compile. */
export function changingPointer(subject: ApiField): Fix | undefined {
  const { project, file, field, name } = subject;
  if (field.embedded || !standsAlone(subject)) return undefined;
  const mayBeUsed = project.snapshot.files.some(
    (each) => each.isGo && (each.includes(`.${name}`) || each.includes(`${name}:`)) && !each.isGenerated,
  );
  if (mayBeUsed) return undefined;
  const { type } = field;
  const edit: TextEdit =
    type.kind === 'pointer'
      ? { file, span: { start: type.start, end: type.element.start }, newText: '' }
      : { file, span: { start: type.start, end: type.start }, newText: '*' };
  return { title: type.kind === 'pointer' ? 'Remove the pointer' : 'Make it a pointer', edits: [edit] };
}
