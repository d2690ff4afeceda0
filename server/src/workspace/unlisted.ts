// What belongs to a checkout but is missing from a listing of its files.
import { readdirSync, readlinkSync, realpathSync } from 'node:fs';
import { dirname, join, posix, resolve } from 'node:path';
import { flatMapInSteps, type Steps } from '../base/steps.js';
import { indexEntriesIn } from './git-index.js';
import { blobsOf, GitError, type TreeEntry } from './git.js';
import { checkoutOf, entryTypeOf } from './roots.js';
import { directoryOf, SourceFile } from './source-file.js';
import { unlessUnreadable } from './tree.js';
import type { Workspace } from './workspace.js';

const LINK_MODE = '120000';

export interface Link {
  readonly path: string;
  /** Where it ends. Undefined outside the root. */
  readonly target: string | undefined;
  /** Where it points, which may be another link. */
  readonly next: string | undefined;
}

export interface Unlisted {
  /** Symbolic links that lead somewhere. */
  readonly links: readonly Link[];
  /** The files that a sparse checkout leaves out, as git has them. In a partial clone they have a `problem`. */
  readonly absent: readonly SourceFile[];
}

export function* unlistedIn(workspace: Workspace, listed: readonly SourceFile[]): Steps<Unlisted> {
  const { root } = workspace;
  const entries = indexEntriesIn(root);
  const onDisk = new Set(listed.map(({ path }) => path));
  const skipped = entries.filter(
    ({ isSkipped, mode, path }) => isSkipped && mode.startsWith('100') && !onDisk.has(path),
  );

  // The workspace leaves hidden directories out, and git the links that are not committed yet.
  const tracked = entries.filter(({ mode }) => mode === LINK_MODE).map(({ path }) => directoryOf(path));
  const directories = [...new Set([...workspace.directories, ...tracked])];
  const links = yield* flatMapInSteps(directories, (directory) => linksIn(workspace, directory));
  return { links, absent: storedFiles(root, skipped) };
}

/** The paths that would be analysed, if a sparse checkout did not leave them out. */
export function sparseSourcesIn(workspace: Workspace): string[] {
  const { root, snapshot } = workspace;
  // Asking git costs a process, which the usual checkout is spared.
  const top = checkoutOf(root);
  if (!top || (entryTypeOf(join(top, '.git')) === 'directory' && !entryTypeOf(join(top, '.git/info/sparse-checkout'))))
    return [];
  return indexEntriesIn(root)
    .filter(
      ({ isSkipped, path }) => isSkipped && !snapshot.file(path) && (path.endsWith('/') || workspace.accepts(path)),
    )
    .map(({ path }) => path);
}

function linksIn(workspace: Workspace, directory: string): Link[] {
  const entries = unlessUnreadable(() => readdirSync(workspace.absolutePathOf(directory), { withFileTypes: true }));
  return (entries ?? [])
    .filter((entry) => entry.isSymbolicLink())
    .flatMap(({ name }) => {
      const path = posix.join(directory, name);
      const absolute = workspace.absolutePathOf(path);
      const link = unlessUnreadable(() => ({
        path,
        target: workspace.pathOf(realpathSync(absolute)),
        next: workspace.pathOf(resolve(dirname(absolute), readlinkSync(absolute))),
      }));
      return link ?? [];
    });
}

function storedFiles(root: string, entries: readonly TreeEntry[]): SourceFile[] {
  if (entries.length === 0) return [];
  try {
    return [...blobsOf(root, entries)].map(([path, bytes]) => SourceFile.withBytes(path, bytes));
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    return entries.map(({ path }) => SourceFile.onDisk(path, `${root}/${path}`));
  }
}
