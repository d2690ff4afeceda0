import type { Field, TypeDeclaration } from '../../syntax/go/ast.js';
import { markerTextOf, type CommentGroup } from '../../syntax/go/comments.js';
import type { GoFile } from '../../syntax/go/file.js';
import { memoizeWeakly } from '../../base/memoize.js';
import type { SourceFile } from '../../workspace/source-file.js';
import { attachmentsIn } from '../attachment.js';

/** Go's `CommentGroup.Text` leaves out such lines as `//nolint:lll` and `//go:generate`. */
const DIRECTIVE = /^\/\/(line |extern |export |[a-z0-9]+:[a-z0-9])/;

const docCommentsIn = memoizeWeakly((file: GoFile) => {
  const docs = attachmentsIn(file).filter(({ isDoc }) => isDoc);
  return new Map(
    docs.flatMap(({ group, declarations }) => declarations.controllerGen.map(({ node }) => [node, group])),
  );
});

/** What controller-gen makes of a declaration's doc comment. */
export function descriptionOf(file: SourceFile, node: TypeDeclaration | Field): string {
  const group = docCommentsIn(file.go).get(node);
  const kept: string[] = [];
  let isInCode = false;
  for (const line of group ? linesOf(file.text, group) : []) {
    if (/^(```|~~~)/.test(line)) isInCode = !isInCode;
    if (!isInCode && line.startsWith('---')) break;
    if (isInCode || !line.startsWith('TODO')) kept.push(line);
  }
  return kept.join('\n');
}

function linesOf(text: string, { comments }: CommentGroup): string[] {
  const sources = comments.filter((each) => !markerTextOf(text, each)).map(({ start, end }) => text.slice(start, end));
  const lines = sources
    .filter((source) => !DIRECTIVE.test(source))
    .flatMap((source) => (source[1] === '*' ? source.slice(2, -2).split('\n') : source.replace(/^\/\/ ?/, '')))
    .map((line) => line.trimEnd())
    .filter((line, index, all) => line || all[index - 1]);
  if (lines.at(-1) === '') lines.pop();
  return sources.some((source) => source[1] === '*') ? lines.map((line) => line.trim()) : lines;
}
