// Single files and packages of earlier commits. Without git, or outside a checkout, there are no commits.
import { memoize } from '../base/memoize.js';
import { answerOf, blobsOf, git, GitError, GitTree, holds, treeOf, type TreeEntry } from './git.js';
import { directoryOf, isWithin, SourceFile } from './source-file.js';

const MAX_VERSIONS = 6;

export interface Commit {
  /** It has no parent, or the clone ends with it. */
  readonly isFirst: boolean;
  file(path: string): SourceFile | undefined;
  lacks(path: string): boolean;
  /** Undefined if the clone lacks them. */
  goFilesIn(directory: string): SourceFile[] | undefined;
  isInSubmodule(path: string): boolean;
}

export interface Commits {
  head(): Commit | undefined;
  named(id: string): Commit | undefined;
  /** The last that changed any of the paths. */
  lastChangeTo(paths: readonly string[]): Commit | undefined;
  /** The texts that a file had in the last few commits that changed it. */
  versionsOf(path: string): string[];
}

type CurrentFile = (path: string) => SourceFile | undefined;

/**
 * Each answer is kept, so the result serves one command and no longer. A file that is as `current` has it is not read.
 * With `only`, a commit has just the files of those directories, and is much quicker to list.
 */
export function commitsOf(root: string, current: CurrentFile = () => undefined, only?: readonly string[]): Commits {
  const list = memoize((args: string): string | undefined =>
    unlessGitFails(() =>
      git(root, ['--literal-pathspecs', 'rev-list', '-1', ...args.split('\0')])
        .output?.toString()
        .trim(),
    ),
  );
  const commitWith = memoize((lines: string) => commitIn(root, lines.split(/\s/).slice(1), current, only));
  // `--parents` would list only the parents that changed one of the paths too.
  const last = (revision: string, paths: readonly string[] = []): Commit | undefined => {
    const lines = list(['--format=%P', revision, '--', ...paths].join('\0'));
    return lines ? commitWith(lines) : undefined;
  };
  return {
    named: (id) => last(id),
    versionsOf: memoize((path: string) =>
      (list([`-${MAX_VERSIONS}`, 'HEAD', '--', path].join('\0'))?.split('\n') ?? []).flatMap(
        (id) => (id && answerOf(root, ['cat-file', 'blob', `${id}:./${path}`])) || [],
      ),
    ),
    head: () => last('HEAD'),
    lastChangeTo: (paths) => last('HEAD', paths),
  };
}

function commitIn(
  root: string,
  [id = '', parent]: readonly string[],
  current: CurrentFile,
  only?: readonly string[],
): Commit {
  const tree = unlessGitFails(() => treeOf(root, id, only)) ?? new GitTree();
  const { submodules } = tree;
  const entriesIn = memoize((directory: string) => tree.entriesIn(directory));
  const unchanged = memoize((entry: TreeEntry): SourceFile | undefined => {
    const file = current(entry.path);
    return file && holds(file, entry) ? file : undefined;
  });
  const read = (directory: string, isWanted: (path: string) => boolean): SourceFile[] | undefined => {
    const wanted = entriesIn(directory).filter(({ mode, path }) => mode.startsWith('100') && isWanted(path));
    const changed = wanted.filter((entry) => !unchanged(entry));
    const blobs = changed.length > 0 ? unlessGitFails(() => blobsOf(root, changed)) : new Map<string, Buffer>();
    if (!blobs) return undefined;
    return wanted.map(
      (entry) => unchanged(entry) ?? SourceFile.withBytes(entry.path, blobs.get(entry.path) ?? Buffer.alloc(0)),
    );
  };
  return {
    isFirst: parent === undefined,
    file: memoize((path: string) => read(directoryOf(path), (each) => each === path)?.[0]),
    lacks: (path) =>
      !tree.isEmpty &&
      !entriesIn(directoryOf(path)).some((each) => each.path === path) &&
      !submodules.some((each) => isWithin(each.path, path)),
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
