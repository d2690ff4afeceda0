import type { Field, TypeDeclaration } from '../syntax/go/ast.js';
import { commentGroups, lineBreaksBetween, type CommentGroup } from '../syntax/go/comments.js';
import type { GoFile, Section } from '../syntax/go/file.js';
import { memoizeWeakly } from '../base/memoize.js';

export type Owner =
  | { readonly target: 'package' }
  | { readonly target: 'type'; readonly node: TypeDeclaration }
  | { readonly target: 'field'; readonly node: Field; readonly parent: TypeDeclaration };

type Declared = Exclude<Owner, { target: 'package' }>;

/** The two families of generators, which disagree on what a comment belongs to. */
export type Reader = 'controllerGen' | 'gengo';

/** What each family takes a comment group to describe, if anything. */
export interface Attachment {
  readonly group: CommentGroup;
  controllerGen?: Owner;
  gengo?: Owner;
  /** Each declaration that gets the group: `A, B int` is two, and gengo may hand one group to two neighbours. */
  readonly declarations: Record<Reader, readonly Declared[]>;
  /** Whether it stands directly above a declaration of any kind, as its doc comment. */
  readonly isDoc: boolean;
}

export const PACKAGE: Owner = { target: 'package' };

/** One for each comment group, in source order. In doc.go, gengo also gives every one of them to the package. */
export const attachmentsIn = memoizeWeakly((file: GoFile): readonly Attachment[] => {
  const attachments = commentGroups(file).map((group): Attachment => {
    const isDoc = !group.trailing && matchesAt(/[ \t\r]*\n[ \t]*[^\s/})]/y, file.text, group.end);
    return { group, isDoc, declarations: { controllerGen: [], gengo: [] } };
  });
  const owners = declarationsIn(file);
  attachAsControllerGen(file, attachments, owners);
  attachAsGengo(file.text, attachments, owners);
  return attachments;
});

/** controller-gen walks the syntax: a declaration takes its doc comment, and the nearest other group before it. */
function attachAsControllerGen(file: GoFile, attachments: readonly Attachment[], owners: readonly Declared[]): void {
  const { text, sections, packageClause } = file;
  const free: Attachment[] = [];
  let passed = 0;
  for (const attachment of attachments) {
    const { group, isDoc } = attachment;
    while ((sections[passed]?.start ?? Infinity) < group.start) passed++;
    const section = sections[passed - 1];
    const isInside = section !== undefined && group.start < section.end;
    if (group.trailing && isLineComment(text, group, section, isInside)) continue;
    free.push(attachment);
    if (!isInside && (!isDoc || sections[passed] === packageClause)) attachment.controllerGen = PACKAGE;
  }

  let index = 0;
  for (const owner of owners) {
    while ((free[index]?.group.end ?? Infinity) <= owner.node.start) index++;
    const [before, nearest] = [free[index - 2], free[index - 1]];
    if (!nearest || lineBreaksBetween(text, nearest.group.end, owner.node.start) === undefined) continue;
    attach(nearest, 'controllerGen', owner);
    if (nearest.isDoc && before && lineBreaksBetween(text, before.group.end, nearest.group.start) !== undefined)
      attach(before, 'controllerGen', owner);
  }
}

/** Go's parser ties an end-of-line comment to the field or specification before it, which puts it out of reach. */
function isLineComment(text: string, group: CommentGroup, section: Section | undefined, isInside: boolean): boolean {
  if (isInside) return !/[{(]\s*$/.test(text.slice(Math.max(0, group.start - 80), group.start));
  return section !== undefined && /^(type|var|const|import)\b(?!\s*\()/.test(section.text);
}

/** gengo counts lines: the group that ends just above a name, and for a type the one that ends two lines above that. */
function attachAsGengo(text: string, attachments: readonly Attachment[], owners: readonly Declared[]): void {
  const endOfLine = (offset: number): number => text.indexOf('\n', offset);
  const endOfLineAbove = (offset: number): number => (offset > 0 ? text.lastIndexOf('\n', offset - 1) : -1);
  const byLastLine = new Map(attachments.map((attachment) => [endOfLine(attachment.group.end), attachment]));
  byLastLine.delete(-1);
  for (const owner of owners) {
    const { start } = owner.node.name;
    const doc = byLastLine.get(endOfLineAbove(start));
    const detached = byLastLine.get(endOfLineAbove(endOfLineAbove(doc?.group.start ?? start)));
    if (doc) attach(doc, 'gengo', owner);
    if (detached && owner.target === 'type') attach(detached, 'gengo', owner);
  }
}

function attach(attachment: Attachment, reader: Reader, owner: Declared): void {
  if (attachment.declarations[reader].length === 0) attachment[reader] = owner;
  attachment.declarations[reader] = [...attachment.declarations[reader], owner];
}

function matchesAt(sticky: RegExp, text: string, offset: number): boolean {
  sticky.lastIndex = offset;
  return sticky.test(text);
}

/** In source order. */
function declarationsIn(file: GoFile): Declared[] {
  return file.types.flatMap((type) => {
    const fields = file.find('struct', type).flatMap((struct) => struct.fields);
    return [
      { target: 'type' as const, node: type },
      ...fields.sort((a, b) => a.start - b.start).map((node) => ({ target: 'field' as const, node, parent: type })),
    ];
  });
}
