import { existsSync } from 'node:fs';
import { memoize } from '../base/memoize.js';
import { finished, type Steps } from '../base/steps.js';
import { answerOf, blobsOf, commitOf, GitError, holds, treeOf, type TreeEntry } from './git.js';
import { Snapshot } from './snapshot.js';
import { SourceFile } from './source-file.js';
import type { Workspace } from './workspace.js';

const REGULAR_FILE = /^100/;

/**
 * The workspace as a git revision has it. An unchanged file is the same SourceFile, so it is analysed once for both.
 * Files that do not `matter` count as unchanged.
 */
export function snapshotAt(workspace: Workspace, revision: string, matters?: (path: string) => boolean): Snapshot {
  return finished(snapshotInSteps(workspace, revision, matters));
}

export function* snapshotInSteps(
  workspace: Workspace,
  revision: string,
  matters: (path: string) => boolean = () => true,
): Steps<Snapshot> {
  const { root, snapshot } = workspace;
  const files = new Map<string, SourceFile>();
  const changed: TreeEntry[] = [];
  const tree = treeOf(root, commitOf(root, revision));
  const { entries } = tree;
  // A submodule's history is its own, so it counts as unchanged.
  for (const { path } of tree.submodules) for (const file of snapshot.filesIn(path)) files.set(file.path, file);
  for (const entry of entries) {
    const { path, mode } = entry;
    if (!REGULAR_FILE.test(mode)) continue;
    yield;
    const file = snapshot.file(path);
    if (!matters(path)) {
      if (file) files.set(path, file);
    } else if (file && !workspace.hasBuffer(path) && holds(file, entry)) files.set(path, file);
    // A file that is on disk but not indexed has not been removed.
    else if (file || (workspace.accepts(path) && !existsSync(workspace.absolutePathOf(path)))) changed.push(entry);
  }
  for (const [path, bytes] of blobsOf(root, changed)) files.set(path, SourceFile.withBytes(path, bytes));
  const otherFile = memoize((path: string) => {
    const entry = entries.find((each) => each.path === path && REGULAR_FILE.test(each.mode));
    const bytes = entry && blobsOf(root, [entry]).get(path);
    return bytes && SourceFile.withBytes(path, bytes);
  });
  return new Snapshot(files, snapshot.origin, snapshot.options, otherFile);
}

/** The commit at which HEAD left the revision's history. What the revision has gained since is no change of ours. */
export function mergeBaseOf(root: string, revision: string): string {
  const commit = commitOf(root, revision);
  const base = revision === 'HEAD' ? commit : answerOf(root, ['merge-base', commit, commitOf(root, 'HEAD')]);
  if (base) return base;
  const isShallow = answerOf(root, ['rev-parse', '--is-shallow-repository']) === 'true';
  const advice = isShallow ? ' The clone is shallow: `git fetch --unshallow` gets the whole history.' : '';
  throw new GitError(`"${revision}" and HEAD have no common ancestor to compare with.${advice}`);
}

/** The workspace at each commit since `base` that added a text to a file, oldest first. */
export function* revisionsAdding(workspace: Workspace, base: string, path: string, text: string): Generator<Snapshot> {
  const { root } = workspace;
  const countAt = (commit: string): number =>
    (answerOf(root, ['cat-file', 'blob', `${commit}:./${path}`]) ?? '').split(text).length;
  const commits = answerOf(root, ['rev-list', '--reverse', '--topo-order', `${base}..HEAD`, '--', `:(literal)${path}`]);
  for (const commit of commits ? commits.split('\n') : [])
    if (countAt(commit) > countAt(`${commit}^`)) yield snapshotAt(workspace, commit);
}
