import { rmdirSync } from 'node:fs';
import { directoryOf } from './source-file.js';
import { unlessUnreadable } from './tree.js';
import type { Workspace } from './workspace.js';

/** Removes the directories that held nothing but these deleted files, as git does. */
export function removeEmptiedDirectories(workspace: Workspace, deleted: readonly string[]): void {
  for (const path of deleted) {
    for (let directory = directoryOf(path); directory; directory = directoryOf(directory))
      unlessUnreadable(() => rmdirSync(workspace.absolutePathOf(directory)));
  }
}
