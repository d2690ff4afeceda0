// The ways in which a result can depend on the files of a snapshot, and the changes between two snapshots.
import { memoizeRecent } from '../base/memoize.js';
import { dependOn } from '../base/trace.js';
import { isWithin, type SourceFile } from './source-file.js';

/** A file that was added, removed or edited. */
export interface Change {
  readonly path: string;
  readonly before?: SourceFile;
  readonly after?: SourceFile;
}

/** A look at files. It outlives its snapshot, so its test must not refer to one. */
export class Read {
  constructor(readonly isAffectedBy: (change: Change) => boolean) {}
}

/** A read of something that no snapshot holds. What depends on it is computed again for each snapshot. */
export const VOLATILE = new Read(() => true);

const searchOf = memoizeRecent((directory: string) =>
  memoizeRecent(
    (needle: string) =>
      new Read(
        ({ path, before, after }) =>
          isWithin(directory, path) &&
          (needle === '' || [before, after].some((file) => file?.problem !== undefined || file?.includes(needle))),
      ),
  ),
);

/** The running query depends on the files at or below a path that hold a needle. The empty needle is in every file. */
export function noteSearch(path: string, needle = ''): void {
  dependOn(searchOf(path)(needle));
}

/** Both lists are sorted by path. */
export function changesBetween(
  old: readonly SourceFile[],
  now: readonly SourceFile[],
  isSame = (a: SourceFile, b: SourceFile): boolean => a === b,
): Change[] {
  const changes: Change[] = [];
  for (let i = 0, j = 0; i < old.length || j < now.length;) {
    const before = old[i];
    const after = now[j];
    if (before && before.path === after?.path) {
      if (!isSame(before, after)) changes.push({ path: before.path, before, after });
      i++;
      j++;
    } else if (before && (!after || before.path < after.path)) {
      changes.push({ path: before.path, before });
      i++;
    } else if (after) {
      changes.push({ path: after.path, after });
      j++;
    }
  }
  return changes;
}
