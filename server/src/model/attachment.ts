import type { Field, TypeDeclaration } from '../syntax/go/ast.js';
import { commentGroups, lineBreaksBetween, type CommentGroup } from '../syntax/go/comments.js';
import type { GoFile } from '../syntax/go/file.js';
import { memoizeWeakly } from '../syntax/memoize.js';

export type Owner =
  | { readonly target: 'package' }
  | { readonly target: 'type'; readonly node: TypeDeclaration }
  | { readonly target: 'field'; readonly node: Field; readonly parent: TypeDeclaration };

/** The two families of generators, which disagree on what a comment belongs to. */
export type Reader = 'controllerGen' | 'gengo';

/** What each family takes a comment group to describe, if anything. */
export type Attachment = { readonly group: CommentGroup } & { [R in Reader]?: Owner };

const PACKAGE: Owner = { target: 'package' };

export const attachmentsIn = memoizeWeakly((file: GoFile): readonly Attachment[] => {
  const attachments: Attachment[] = commentGroups(file).map((group) => ({ group }));
  const leading = attachments.filter(({ group }) => !group.trailing);
  const breaks = (from: Attachment | undefined, to: number): number | undefined =>
    from && lineBreaksBetween(file.text, from.group.end, to);

  for (const attachment of leading) {
    const { group } = attachment;
    if (file.sectionAt(group.start)) continue;
    const next = file.sections.find((section) => section.start >= group.end);
    if (!next || next === file.packageClause || breaks(attachment, next.start) !== 1)
      attachment.controllerGen = PACKAGE;
  }

  let index = 0;
  for (const owner of ownersIn(file)) {
    while ((leading[index]?.group.end ?? Infinity) <= owner.node.start) index++;
    const nearest = leading[index - 1];
    const gap = breaks(nearest, owner.node.start);
    if (!nearest || gap === undefined) continue;
    const doc = gap <= 1 ? nearest : undefined;
    const detached = doc ? leading[index - 2] : nearest;
    const detachedGap = doc ? breaks(detached, doc.group.start) : gap;
    if (doc) doc.controllerGen = doc.gengo = owner;
    if (detached && detachedGap !== undefined) detached.controllerGen = owner;
    if (detached && detachedGap === 2 && owner.target === 'type') detached.gengo = owner;
  }
  return attachments;
});

function ownersIn(file: GoFile): Exclude<Owner, { target: 'package' }>[] {
  return file.types.flatMap((type) => {
    const fields = file.find('struct', type).flatMap((struct) => struct.fields);
    return [
      { target: 'type' as const, node: type },
      ...fields.sort((a, b) => a.start - b.start).map((node) => ({ target: 'field' as const, node, parent: type })),
    ];
  });
}
