// Edits the top-level declarations of a generated Go file, and keeps the rest byte for byte. Texts have line feeds.
import { firstIndexWhere } from '../../base/binary-search.js';
import type { Span } from '../../base/span.js';
import { GoFile } from '../../syntax/go/file.js';

/** Its span and text take in its doc comment, and end before the last line feed. */
export interface TopLevel extends Span {
  /** `Name`, or `Receiver.Name` for a method. Empty for a group such as `var (…)`. */
  readonly key: string;
  readonly text: string;
}

/** In the file's order, without the package clause and the imports. */
export function declarationsIn(text: string): TopLevel[] {
  const { sections, comments } = new GoFile(text);
  return sections
    .filter(({ keyword }) => keyword !== 'package' && keyword !== 'import')
    .map(({ start, end, receiver, name }) => {
      for (let index = firstIndexWhere(comments, (each) => each.start >= start) - 1; ; index--) {
        const comment = comments[index];
        if (!comment || comment.trailing || comment.end + 1 !== start) break;
        start = comment.start;
      }
      return { key: receiver ? `${receiver}.${name}` : name, start, end, text: text.slice(start, end) };
    });
}

/** Up to the end of the package clause's line: the build constraints, the licence and the generator's notice. */
export function preambleOf(text: string): string {
  return text.slice(0, text.indexOf('\n', new GoFile(text).packageClause?.end) + 1);
}

/** The preamble of a sibling's file, for another package. */
export function preambleFor(sibling: string, packageName: string): string {
  return preambleOf(sibling).replace(/package .*\n$/, `package ${packageName}\n`);
}

/** With the methods in the order of their types, which a rename in place upsets. */
export function sortedByType(text: string): string {
  const declarations = declarationsIn(text);
  const typeOf = ({ key }: TopLevel): string => key.split('.')[0] ?? '';
  const sorted = declarations.toSorted((a, b) => Number(typeOf(a) > typeOf(b)) - Number(typeOf(a) < typeOf(b)));
  const gapBefore = (index: number): string => text.slice(declarations[index - 1]?.end, declarations[index]?.start);
  return sorted.map((each, index) => gapBefore(index) + each.text).join('') + text.slice(declarations.at(-1)?.end);
}

/**
 * Replaces, removes (for null) and adds declarations, by key. `order` lists the keys as the generator writes them: a
 * new declaration follows the nearest earlier one that the file has, or else precedes the nearest later one.
 */
export function withDeclarations(
  text: string,
  changes: ReadonlyMap<string, string | null>,
  order: readonly string[] = [...changes.keys()],
): string {
  const declarations = declarationsIn(text);
  const start = text.slice(0, declarations[0]?.start).trimEnd();
  const end = text.slice(declarations.at(-1)?.end ?? start.length);
  const pieces = declarations.flatMap(({ key, text: old, start: at }, index) => {
    const change = changes.get(key);
    const gap = text.slice(declarations[index - 1]?.end ?? start.length, at);
    return change === null ? [] : [{ key, text: gap + (change ?? old) }];
  });
  const present = new Set(pieces.map(({ key }) => key));
  const indexOf = (key: string | undefined): number => pieces.findIndex((piece) => piece.key === key);
  let previous: string | undefined;
  for (const key of new Set([...order, ...changes.keys()])) {
    const added = present.has(key) ? undefined : changes.get(key);
    if (added) {
      const at = previous === undefined ? indexOf(order.find((each) => present.has(each))) : indexOf(previous) + 1;
      pieces.splice(at < 0 ? pieces.length : at, 0, { key, text: `\n\n${added}` });
    }
    if (added || present.has(key)) previous = key;
  }
  return start + pieces.map((piece) => piece.text).join('') + end;
}
