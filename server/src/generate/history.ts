import { ChangeSet } from '../edit/change-set.js';
import { memoize } from '../base/memoize.js';
import { commitsOf, type Commit } from '../workspace/history.js';
import type { Snapshot } from '../workspace/snapshot.js';
import type { SourceFile } from '../workspace/source-file.js';
import { Workspace } from '../workspace/workspace.js';
import type { Baseline, History, Output } from './generator.js';

export function withLineFeeds(text: string): string {
  return text.replaceAll('\r\n', '\n');
}

/** The Go files that a generator reads in these directories. */
export function sourcesIn(snapshot: Snapshot, directories: readonly string[]): SourceFile[] {
  return directories.flatMap((directory) =>
    snapshot.filesIn(directory).filter((file) => file.directory === directory && isSource(file)),
  );
}

function isSource(file: SourceFile): boolean {
  return file.isGo && !file.isTest && !file.isGenerated;
}

/** Git is asked only when a baseline is wanted, and once for all outputs. */
export function historiesIn(snapshot: Snapshot): (output: Output) => History {
  const { origin } = snapshot;
  const commits = origin instanceof Workspace ? commitsOf(origin.root) : undefined;
  const snapshotAt = memoize((commit: Commit) =>
    memoize((directories: string) => withSourcesAt(snapshot, commit, directories.split('\0'))),
  );
  const baselineAt = (commit: Commit | undefined, output: Output): Baseline | undefined => {
    const file = commit?.file(output.path);
    const earlier = commit && file && snapshotAt(commit)(output.inputs().join('\0'));
    if (!earlier) return undefined;
    return {
      snapshot: earlier,
      isFirst: commit.isFirst,
      get text() {
        const part = output.partIn ? output.partIn(file.text) : { start: 0, end: file.text.length };
        return part && withLineFeeds(file.text.slice(part.start, part.end));
      },
    };
  };
  return (output) => ({
    atHead: () => baselineAt(commits?.head(), output),
    // A partial clone may lack the older files.
    atLastChange: () => baselineAt(commits?.lastChangeTo(output.path), output) ?? baselineAt(commits?.head(), output),
  });
}

/** Only the types are taken back. The modules and options stay today's, which are on disk. */
function withSourcesAt(snapshot: Snapshot, commit: Commit, directories: readonly string[]): Snapshot | undefined {
  const changes = new ChangeSet();
  for (const directory of directories) {
    const files = commit.goFilesIn(directory);
    if (!files) return undefined;
    const earlier = new Map(files.filter(isSource).map(({ path, text }) => [path, text]));
    // A submodule's files are in no commit of this repository, and count as unchanged.
    if (commit.isInSubmodule(directory)) continue;
    for (const file of sourcesIn(snapshot, [directory])) if (!earlier.has(file.path)) changes.delete(file);
    for (const [path, newText] of earlier) {
      const file = snapshot.file(path);
      if (!file) changes.create(path, newText);
      else if (withLineFeeds(file.text) !== withLineFeeds(newText))
        changes.edit([{ file, span: { start: 0, end: file.text.length }, newText }]);
    }
  }
  return changes.isEmpty ? snapshot : changes.appliedTo(snapshot, snapshot.origin);
}
