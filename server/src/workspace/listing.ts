import { dependOn, untraced } from '../base/trace.js';
import { haveSameItems, query } from './query.js';
import { Read } from './reads.js';
import type { Snapshot } from './snapshot.js';
import type { SourceFile } from './source-file.js';

/**
 * A query for the files that pass a test, which looks at nothing but the file. Unlike a filter of `snapshot.files`, it
 * costs nothing after an edit to another file, and makes no query depend on one. Define it once, outside any function.
 */
export function listing(isWanted: (file: SourceFile) => boolean): (snapshot: Snapshot) => readonly SourceFile[] {
  const read = new Read(({ before, after }) => [before, after].some((file) => file && isWanted(file)));
  return query((snapshot: Snapshot): readonly SourceFile[] => {
    dependOn(read);
    return untraced(() => snapshot.files).filter(isWanted);
  }, haveSameItems);
}
