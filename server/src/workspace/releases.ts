// Releases are known by their tags, which may be on branches that never join the main one.
import { lazy } from '../base/memoize.js';
import { finished, type Steps } from '../base/steps.js';
import { answerOf, commitOf, GitError } from './git.js';
import { snapshotAt } from './revision.js';
import { SETTINGS_FILE } from './settings.js';
import type { Snapshot } from './snapshot.js';
import type { Workspace } from './workspace.js';

/** A pre-release has a suffix, and the tag of a chart or of another module has a prefix. */
const RELEASE = /^v?\d+\.\d+(?:\.\d+)?$/;
const PRE_RELEASE = /^v?(\d+)\.(\d+)\.\d+-/;
/** The value of the `release` setting by which all of the base counts as released. */
const BASE = 'base';
/** Manifests and tests are most of what differs from a release, and declare no API. */
const NO_API = /\.(?:ya?ml|json)$|_test\.go$/;

export interface Releases {
  readonly names: readonly string[];
  /** With none, all of the base counts as released. */
  readonly snapshots: readonly Snapshot[];
  /** Why there are none, and what to do about it. */
  readonly whyNone?: string;
}

/** The releases that a change to `revision` must not break. They are read on first use, but a wrong setting is refused now. */
export function releasesFor(workspace: Workspace, revision: string): () => Releases {
  const { root, snapshot } = workspace;
  const { release } = snapshot.settings;
  const none = (whyNone?: string): Releases => ({ names: [], snapshots: [], whyNone });
  if (release === BASE) return none;
  const configured = release === undefined ? undefined : configuredCommit(root, release);
  return lazy(() => {
    const tags = release === undefined ? releaseTagsFor(root, commitOf(root, revision)) : [release];
    if (typeof tags === 'string')
      return none(`${tags} Fetch the tags (\`git fetch --tags\`), or set \`release\` in ${SETTINGS_FILE}.`);
    try {
      const read = (tag: string): Snapshot =>
        snapshotAt(workspace, configured ?? refOf(tag), (path) => !NO_API.test(path));
      return { names: tags, snapshots: tags.map(read) };
    } catch (error) {
      if (!(error instanceof GitError)) throw error;
      return none(
        `This clone lacks files of release ${tags[0]}. In a partial clone, \`git diff ${tags[0]}\` gets them.`,
      );
    }
  });
}

function configuredCommit(root: string, release: string): string {
  try {
    return commitOf(root, release);
  } catch (error) {
    throw error instanceof GitError
      ? new GitError(`\`release\` in ${SETTINGS_FILE} cannot be read. ${error.message}`)
      : error;
  }
}

/** The latest release, and the next if one has been made from the commit since. Or else why the tags cannot tell. */
function releaseTagsFor(root: string, commit: string): string[] | string {
  const latest = finished(latestRelease(root, commit));
  if (latest === undefined) return 'This clone has no tag of an earlier release.';
  const higher = tagsIn(root).filter((tag) => highestFirst(tag, latest) < 0);
  // A clone of one branch has the tags that open each cycle, but not those of the release branches.
  const telling = higher.find((tag) => {
    const [, major, minor = 0] = PRE_RELEASE.exec(tag) ?? [];
    const isFarAhead = Number(minor) > 2 && highestFirst(`${major}.${Number(minor) - 2}`, latest) < 0;
    return isFarAhead && isAncestor(root, refOf(tag), commit);
  });
  if (telling) return `This clone has the tag ${telling}, but no release after ${latest}.`;
  const next = higher.findLast((tag) => RELEASE.test(tag) && isAncestor(root, commit, refOf(tag)));
  return next ? [latest, next] : [latest];
}

/** Highest first. */
function tagsIn(root: string, ...filter: string[]): string[] {
  const names = answerOf(root, ['for-each-ref', '--format=%(refname:strip=2)', ...filter, 'refs/tags']) ?? '';
  return names
    .split('\n')
    .filter((tag) => RELEASE.test(tag) || PRE_RELEASE.test(tag))
    .sort(highestFirst);
}

function isAncestor(root: string, earlier: string, later: string): boolean {
  return answerOf(root, ['merge-base', '--is-ancestor', earlier, later]) !== undefined;
}

/**
 * The tag of the latest release that a commit has to stay compatible with: the highest that was not made from a later
 * commit or, on the branch of an older release, that branch's own. Undefined without such a tag, or without git.
 */
export function* latestRelease(root: string, commit = 'HEAD'): Steps<string | undefined> {
  const tagsWhere = (...filter: string[]): string[] => tagsIn(root, ...filter).filter((tag) => RELEASE.test(tag));
  const tags = tagsWhere();
  if (tags.length === 0) return undefined;
  yield;
  const here = tagsWhere(`--points-at=${commit}`)[0];
  if (here !== undefined) return here;
  for (const tag of tags) {
    yield;
    const beyond = answerOf(root, ['rev-list', '--format=%D', `${refOf(tag)}..${commit}`, '--']);
    // The release has all of the commit, so it was made later.
    if (beyond === '') continue;
    // A release that the commit has and this one lacks was made on this very branch.
    const own = [...(beyond ?? '').matchAll(/tag: ([^,\s]+)/g)].map(([, name = '']) => name);
    return own.filter((name) => RELEASE.test(name)).sort(highestFirst)[0] ?? tag;
  }
  return undefined;
}

/** A branch may have the same name. */
export function refOf(tag: string): string {
  return `refs/tags/${tag}`;
}

const byNumber = lazy(() => new Intl.Collator('en', { numeric: true }));

function highestFirst(a: string, b: string): number {
  return byNumber().compare(b.replace(/^v/, ''), a.replace(/^v/, ''));
}
