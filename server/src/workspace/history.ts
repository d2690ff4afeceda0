// Single files and packages of earlier commits. Without git, or outside a checkout, there are no commits.
import { groupBy } from '../base/group-by.js';
import { memoize } from '../base/memoize.js';
import { blobsOf, git, GitError, treeOf, type TreeEntry } from './git.js';
import { directoryOf, isWithin, SourceFile } from './source-file.js';

const SUBMODULE = '160000';

export interface Commit {
  /** It has no parent, or the clone ends with it. */
  readonly isFirst: boolean;
  file(path: string): SourceFile | undefined;
  /** Undefined if the clone lacks them. */
  goFilesIn(directory: string): SourceFile[] | undefined;
  isInSubmodule(path: string): boolean;
}

export interface Commits {
  head(): Commit | undefined;
  lastChangeTo(path: string): Commit | undefined;
}

/** Each answer is kept, so the result serves one command and no longer. */
export function commitsOf(root: string): Commits {
  const commitNamed = memoize((line: string) => commitIn(root, line.split(' ')));
  const lastChangeTo = memoize((path: string | undefined): Commit | undefined => {
    const list = (...args: string[]): string | undefined =>
      unlessGitFails(() =>
        git(root, ['--literal-pathspecs', 'rev-list', '-1', ...args])
          .output?.toString()
          .trim(),
      );
    // With a path, git would list only the parents that changed it too.
    const id = path === undefined ? 'HEAD' : list('HEAD', '--', path);
    const line = id && list('--parents', id, '--');
    return line ? commitNamed(line) : undefined;
  });
  return { head: () => lastChangeTo(undefined), lastChangeTo };
}

function commitIn(root: string, [id = '', parent]: readonly string[]): Commit {
  const entries = unlessGitFails(() => treeOf(root, id)) ?? [];
  const submodules = entries.filter(({ mode }) => mode === SUBMODULE);
  const byDirectory = groupBy(entries, ({ path }) => directoryOf(path));
  const read = (directory: string, isWanted: (path: string) => boolean): SourceFile[] | undefined => {
    const all: readonly TreeEntry[] = byDirectory.get(directory) ?? [];
    const wanted = all.filter(({ mode, path }) => mode.startsWith('100') && isWanted(path));
    const blobs = wanted.length > 0 ? unlessGitFails(() => blobsOf(root, wanted)) : [];
    return blobs && [...blobs].map(([path, bytes]) => SourceFile.withBytes(path, bytes));
  };
  return {
    isFirst: parent === undefined,
    file: memoize((path: string) => read(directoryOf(path), (each) => each === path)?.[0]),
    goFilesIn: memoize((directory: string) => read(directory, (path) => /(?:^|\/)[^._/][^/]*\.go$/.test(path))),
    isInSubmodule: (path) => submodules.some((each) => isWithin(each.path, path)),
  };
}

function unlessGitFails<T>(ask: () => T): T | undefined {
  try {
    return ask();
  } catch (error) {
    if (error instanceof GitError) return undefined;
    throw error;
  }
}
