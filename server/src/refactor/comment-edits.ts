import type { TextEdit } from '../edit/text-edit.js';
import { attachmentsIn, type Attachment } from '../api/attachment.js';
import { markersIn, type Marker } from '../api/markers.js';
import type { DeclaredType } from '../go/package.js';
import { lineBreaksBetween, type CommentGroup } from '../syntax/go/comments.js';
import { contains, lineAround, type Span } from '../base/span.js';
import type { SourceFile } from '../workspace/source-file.js';

/** Each fix holds the whole of its comment group. */
const MAX_REWRITTEN_LINES = 500;

function lineEndingOf({ text }: SourceFile): string {
  return text[text.indexOf('\n') - 1] === '\r' ? '\r\n' : '\n';
}

function indentAt(file: SourceFile, offset: number): string {
  return /^[ \t]*/.exec(file.text.slice(lineAround(file.text, offset).start, offset))?.[0] ?? '';
}

/** Puts lines above the one that holds an offset, indented like it. */
export function linesAbove(file: SourceFile, offset: number, lines: readonly string[]): TextEdit {
  const [start, indent] = [lineAround(file.text, offset).start, indentAt(file, offset)];
  const newText = lines.map((line) => (line && indent + line) + lineEndingOf(file)).join('');
  return { file, span: { start, end: start }, newText };
}

/** Whether the group is nothing but `//` comments on lines of their own, which can be moved as lines. */
export function isPlainGroup({ text }: SourceFile, group: CommentGroup): boolean {
  return !group.trailing && group.comments.every(({ start }) => text[start + 1] === '/');
}

/** The comments of a group that hold none of the spans, without the empty ones that gofmt would then drop. */
export function linesLeftIn(file: SourceFile, group: CommentGroup, removed: readonly Span[]): string[] {
  const lines = group.comments
    .filter((comment) => !removed.some((span) => contains(comment, span)))
    .map(({ start, end }) => file.text.slice(start, end));
  const tidy = lines.filter((line, index) => line !== '//' || (lines[index - 1] ?? '//') !== '//');
  return tidy.at(-1) === '//' ? tidy.slice(0, -1) : tidy;
}

/** Writes a group anew. */
export function groupAs(file: SourceFile, group: CommentGroup, lines: readonly string[]): TextEdit {
  const { span, newText } = linesAbove(file, group.start, lines);
  const lineEnd = file.text.indexOf('\n', group.end);
  return { file, span: { start: span.start, end: lineEnd < 0 ? file.text.length : lineEnd + 1 }, newText };
}

/** The group that only white space parts from this one, above (-1) or below (1). */
export function neighbourOf(file: SourceFile, group: CommentGroup, side: -1 | 1): Attachment | undefined {
  const attachments = attachmentsIn(file.go);
  const other = attachments[attachments.findIndex((each) => each.group === group) + side];
  if (!other) return undefined;
  const [upper, lower] = side < 0 ? [other.group, group] : [group, other.group];
  return lineBreaksBetween(file.text, upper.end, lower.start) === undefined ? undefined : other;
}

/** Removes a marker's line. Undefined where that would change what other comments attach to, or how fields align. */
export function withoutMarker(file: SourceFile, marker: Marker): TextEdit | undefined {
  const { group, isDoc } = marker.attachment;
  if (group.comments.length > MAX_REWRITTEN_LINES || !isPlainGroup(file, group)) return undefined;
  const lines = linesLeftIn(file, group, [marker]);
  const edit = groupAs(file, group, lines);
  if (lines.length > 0) return edit;
  if (indentAt(file, group.start) || (!isDoc && neighbourOf(file, group, -1))) return undefined;
  const blankLine = /^\r?\n/.exec(file.text.slice(edit.span.end, edit.span.end + 2))?.[0] ?? '';
  return { ...edit, span: { start: edit.span.start, end: edit.span.end + blankLine.length } };
}

/** Adds a marker where both families of generators give it to the type: above one like it, or else in the doc comment. */
export function withTypeMarker(
  { file, declaration }: DeclaredType,
  text: string,
  beside?: Marker,
): TextEdit | undefined {
  const sibling = beside ?? markersIn(file).on(declaration, 'gengo')[0];
  if (sibling) {
    const { group, controllerGen } = sibling.attachment;
    const isShared = controllerGen?.target === 'type' && controllerGen.node === declaration;
    return isShared && isPlainGroup(file, group) ? linesAbove(file, sibling.start, [`// ${text}`]) : undefined;
  }
  const doc = attachmentsIn(file.go).find(
    ({ isDoc, controllerGen }) => isDoc && controllerGen?.target === 'type' && controllerGen.node === declaration,
  );
  // After a list, a code block or a directive, gofmt would move the new line.
  const last = doc?.group.comments.at(-1);
  if (last && !/^\/\/ [^\s#*-]/.test(file.text.slice(last.start, last.end))) return undefined;
  return linesAbove(file, declaration.start, [`// ${text}`]);
}
