import { groupBy } from '../../base/group-by.js';
import { ChangeSet } from '../../edit/change-set.js';
import type { TextEdit } from '../../edit/text-edit.js';
import type { SourceEditor } from './source-editor.js';

/** What is written on one snapshot, for one Kind or for several that know nothing of each other's entries. */
export class Round {
  readonly #admitted = new ChangeSet();
  readonly #editors: { name: string; editor: SourceEditor }[] = [];
  /** The Kind that each edit is for. */
  readonly #owners = new Map<string, string>();

  /** Takes in what was written for a Kind's layer, unless that has to wait for the next round. */
  admits(name: string, editor: SourceEditor): boolean {
    const keys = editsOf(editor).map(({ file, span, newText }) => [file.path, span.start, span.end, newText].join());
    // The same edit for two Kinds may have to count twice, as where each adds one to a number.
    if (keys.some((key) => (this.#owners.get(key) ?? name) !== name)) return false;
    if (this.#admitted.overlaps(editor.changes)) return false;
    this.#admitted.include(editor.changes);
    this.#editors.push({ name, editor });
    for (const key of keys) this.#owners.set(key, name);
    return true;
  }

  /** Insertions at one place are in the order that they would have if the Kinds were written one after another. */
  get changes(): ChangeSet {
    const byKind = [...groupBy(this.#editors, ({ name }) => name.toLowerCase())];
    if (byKind.length < 2) return this.#admitted;
    const changes = new ChangeSet();
    for (const [, all] of byKind.toSorted(([a], [b]) => (a < b ? -1 : 1)))
      changes.edit(all.flatMap(({ editor }) => editor.inSortedLists));
    for (const [, all] of byKind.toReversed()) changes.edit(all.flatMap(({ editor }) => editor.atHeads));
    for (const { editor } of this.#editors) changes.include(editor.changes);
    return changes;
  }
}

function editsOf({ changes }: SourceEditor): TextEdit[] {
  return [...changes.byFile.values()].flat();
}
