import { withLineEndingsOf, withLineFeeds } from '../../base/line-endings.js';
import { ChangeSet } from '../../edit/change-set.js';
import { PlanRefusal } from '../../edit/refusal.js';
import { Unwritable } from '../../layers/writer.js';
import type { Gofmt } from '../../syntax/go/gofmt.js';
import type { Snapshot } from '../../workspace/snapshot.js';
import type { SourceFile } from '../../workspace/source-file.js';

/** What differs in a later snapshot, with gofmt applied. Code that was not formatted stays so. New files come in `order`, or by path. */
export function formattedChanges(
  first: Snapshot,
  last: Snapshot,
  gofmt: Gofmt,
  order: readonly string[] = [],
): ChangeSet {
  const formatted = (file: SourceFile): string => {
    try {
      const text = withLineEndingsOf(file, gofmt(withLineFeeds(file.text)));
      return file.text.endsWith('\n') ? text : text.trimEnd();
    } catch (error) {
      throw new PlanRefusal(`${file.path} must change, but cannot be parsed: ${(error as Error).message}.`);
    }
  };
  return ChangeSet.ofTexts(
    first,
    // After a change to a patch or a script, every file is a copy that shares its version.
    last.files
      .filter((file) => file.version !== first.file(file.path)?.version)
      .sort((a, b) => order.indexOf(a.path) - order.indexOf(b.path))
      .map((file) => {
        const before = first.file(file.path);
        const after = file.isGo ? formatted(file) : file.text;
        return [file.path, after !== file.text && (!before || formatted(before) === before.text) ? after : file];
      }),
  );
}

/** For what a new Kind cannot do without. */
export function refusingWith<T>(problem: string, write: () => T): T {
  try {
    return write();
  } catch (error) {
    throw error instanceof Unwritable ? new PlanRefusal(`${problem}: ${error.message}.`) : error;
  }
}
