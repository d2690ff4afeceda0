// Comments as they reach an apply configuration: without markers or indentation, and then formatted by gofmt.
import { attachmentsIn } from '../../api/attachment.js';
import { memoizeWeakly } from '../../base/memoize.js';
import type { DeclaredType } from '../../go/package.js';
import { docLinesAbove } from '../../syntax/go/comments.js';
import type { SourceFile } from '../../workspace/source-file.js';
import { Comments } from '../openapi/comments.js';

const LINK = /^\[([^\]]+)\]:[ \t]+(?:file|ftp|gopher|https?|mailto|nntp):\/\/.*/;
const HEADING = /^\p{Lu}(?:[^;:!?+*/=[\]{}_^°&§~%#@<">\\'.]|'s(?= |$)|\.(?=[^ ]))*(?<=[\p{L}\p{Nd}])$/u;

const groupsIn = memoizeWeakly(({ go }: SourceFile) => {
  const groups = new Map<object, Comments[]>();
  for (const { group, declarations } of attachmentsIn(go))
    for (const { node, target } of declarations.gengo) {
      if (target !== 'type') continue;
      const lines = group.trailing ? [go.text.slice(group.start + 2, group.end)] : docLinesAbove(go, group.end);
      groups.set(node, [...(groups.get(node) ?? []), new Comments(lines)]);
    }
  return groups;
});

/** The group above a type's doc comment, and that comment. */
export function typeCommentsOf({ file, declaration }: DeclaredType): readonly Comments[] {
  return groupsIn(file).get(declaration) ?? [];
}

export function proseOf(groups: readonly Comments[]): string[] {
  return groups
    .flatMap(({ lines }) => lines.slice(lines.findIndex(Boolean), lines.findLastIndex(Boolean) + 1))
    .filter((line, index, lines) => line || lines[index - 1])
    .map((line) => line.trim())
    .filter((line) => !line.startsWith('+'));
}

/** The lines of a doc comment, with their comment signs. No line is indented, so there are no lists or code blocks. */
export function docComment(lines: readonly string[]): string[] {
  const text = lines.join('\n').trim();
  if (!text) return lines.length > 0 ? ['//'] : [];
  const all = text.split(/\n{2,}/);
  const isLinks = (paragraph: string): boolean => paragraph.split('\n').every((line) => LINK.test(line));
  const prose = all.flatMap((paragraph, index) => {
    if (isLinks(paragraph)) return [];
    if (/^#[ \t].+$/.test(paragraph)) return `# ${paragraph.slice(1).trim()}`;
    if (index > 0 && index < all.length - 1 && !paragraph.includes('\n') && HEADING.test(paragraph))
      return `# ${paragraph}`;
    return paragraph.replace(/`{3,}|``|''/g, (quotes) => (quotes === "''" ? '”' : quotes === '``' ? '“' : quotes));
  });
  const links = all.filter(isLinks).flatMap((paragraph) => paragraph.split('\n'));
  const isUsed = (link: string): boolean =>
    prose.some((each) => each.replaceAll('\n', ' ').includes(`[${LINK.exec(link)?.[1]}]`));
  const paragraphs = [...prose, links.filter(isUsed).join('\n'), links.filter((link) => !isUsed(link)).join('\n')];
  return plainComment(paragraphs.filter(Boolean).join('\n\n').split('\n'));
}

export function plainComment(lines: readonly string[]): string[] {
  return lines.map((line) => `// ${line}`.trimEnd());
}
