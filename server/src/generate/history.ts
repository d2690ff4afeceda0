import { withLineFeeds } from '../base/line-endings.js';
import { memoize } from '../base/memoize.js';
import { withGetter } from '../base/with-getter.js';
import { ChangeSet } from '../edit/change-set.js';
import { commitsOf, type Commit, type Commits } from '../workspace/history.js';
import type { Snapshot } from '../workspace/snapshot.js';
import type { SourceFile } from '../workspace/source-file.js';
import { Workspace } from '../workspace/workspace.js';
import { generatedTextOf } from './generated-text.js';
import type { Baseline, History, Output, Past } from './generator.js';

export function haveSameText(a: SourceFile | undefined, b: SourceFile | undefined): boolean {
  return a === b || (!!a && !!b && withLineFeeds(a.text) === withLineFeeds(b.text));
}

/** The Go files that a generator reads in these directories. */
export function sourcesIn(snapshot: Snapshot, directories: readonly string[]): SourceFile[] {
  return directories.flatMap((directory) =>
    snapshot.filesIn(directory).filter((file) => file.directory === directory && isSource(file)),
  );
}

export function isSource(file: SourceFile): boolean {
  return file.isGo && !file.isTest && !file.isGenerated;
}

export function commitsBehind(snapshot: Snapshot, only?: readonly string[]): Commits | undefined {
  const { origin } = snapshot;
  return origin instanceof Workspace ? commitsOf(origin.root, (path) => snapshot.anyFile(path), only) : undefined;
}

/** Git is asked only when a baseline is wanted, and once for all outputs. */
export function pastInGit(snapshot: Snapshot, commits = commitsBehind(snapshot)): Past {
  // Outputs with different inputs share a snapshot, and so its results, if the same of those inputs have changed.
  const earlierIn = memoize((commit: Commit) => {
    const undoing = memoize((directory: string) => undoingIn(snapshot, directory, sourcesAt(commit, directory)));
    const undone = memoize((directories: string) =>
      directories
        .split('\0')
        .reduce((changes, directory) => changes.include(undoing(directory) ?? new ChangeSet()), new ChangeSet())
        .appliedTo(snapshot, snapshot.origin),
    );
    return (directories: readonly string[]): Snapshot | undefined => {
      if (!directories.every(undoing)) return undefined;
      const changed = [...new Set(directories)].filter((directory) => !undoing(directory)?.isEmpty).sort();
      return changed.length > 0 ? undone(changed.join('\0')) : snapshot;
    };
  });
  // A submodule's files are in no commit of this repository, and count as unchanged.
  const sourcesAt = (commit: Commit, directory: string): SourceFile[] | undefined =>
    commit.isInSubmodule(directory) ? sourcesIn(snapshot, [directory]) : commit.goFilesIn(directory)?.filter(isSource);
  const baselineAt = (commit: Commit | undefined, output: Output): Baseline | undefined => {
    const file = commit?.file(output.path);
    const earlier = commit && file && earlierIn(commit)(output.inputs());
    return earlier && baselineOf(output, file, earlier, commit.isFirst);
  };
  return {
    file: (path) => commits?.head()?.file(path),
    versionsOf: (path) => commits?.versionsOf(path) ?? [],
    sourcesIn(directory) {
      const head = commits?.head();
      return head && sourcesAt(head, directory);
    },
    historyOf: (output) => ({
      atHead: () => baselineAt(commits?.head(), output),
      // A partial clone may lack the older files.
      atLastChange: () =>
        baselineAt(commits?.lastChangeTo([output.path]), output) ?? baselineAt(commits?.head(), output),
      isNew: () => commits?.head()?.lacks(output.path) ?? false,
    }),
  };
}

/** For a refactoring, which answers only for its own change and needs no git. */
export function pastIn(before: Snapshot): Past {
  return {
    file: (path) => before.anyFile(path),
    versionsOf: () => [],
    sourcesIn: memoize((directory: string) => sourcesIn(before, [directory])),
    historyOf(output): History {
      const file = before.anyFile(output.path);
      const baseline = file && baselineOf(output, file, before, false);
      return { atHead: () => baseline, atLastChange: () => baseline, isNew: () => !file };
    },
  };
}

function baselineOf(output: Output, file: SourceFile, snapshot: Snapshot, isFirst: boolean): Baseline {
  return withGetter({ snapshot, isFirst }, 'text', () => {
    const part = output.partIn ? output.partIn(file.text) : { start: 0, end: file.text.length };
    return part && generatedTextOf(file, part);
  });
}

/** Only the types are taken back. The modules and options stay today's, which are on disk. */
function undoingIn(snapshot: Snapshot, directory: string, earlier: SourceFile[] | undefined): ChangeSet | undefined {
  if (!earlier) return undefined;
  const changes = new ChangeSet();
  for (const file of sourcesIn(snapshot, [directory]))
    if (!earlier.some(({ path }) => path === file.path)) changes.delete(file);
  for (const old of earlier) {
    const file = snapshot.file(old.path);
    if (!file) changes.create(old.path, old.text);
    else if (!haveSameText(file, old))
      changes.edit([{ file, span: { start: 0, end: file.text.length }, newText: old.text }]);
  }
  return changes;
}
