// Releases are known by their tags, which may be on branches that never join the main one.
import { answerOf } from './git.js';

/** A pre-release has a suffix, and the tag of a chart or of another module has a prefix. */
const RELEASE = /^v?\d+\.\d+(?:\.\d+)?$/;

/**
 * The tag of the latest release that a commit has to stay compatible with: the highest that was not made from a later
 * commit or, on the branch of an older release, that branch's own. Undefined without such a tag, or without git.
 */
export function latestRelease(root: string, commit = 'HEAD'): string | undefined {
  const tagsWhere = (...filter: string[]): string[] =>
    (answerOf(root, ['for-each-ref', '--format=%(refname:strip=2)', ...filter, 'refs/tags']) ?? '')
      .split('\n')
      .filter((tag) => RELEASE.test(tag))
      .sort(highestFirst);
  const isAncestor = (earlier: string, later: string): boolean =>
    answerOf(root, ['merge-base', '--is-ancestor', earlier, later]) !== undefined;

  const tags = tagsWhere();
  if (tags.length === 0) return undefined;
  const here = tagsWhere(`--points-at=${commit}`)[0];
  const highest = here ?? tags.find((tag) => !isAncestor(commit, refOf(tag)));
  if (here !== undefined || highest === undefined) return highest;
  // A release that the commit has and the highest lacks was made on this very branch.
  const own = answerOf(root, ['rev-list', '--format=%D', `${refOf(highest)}..${commit}`, '--']) ?? '';
  const onBranch = [...own.matchAll(/tag: ([^,\s]+)/g)].map(([, tag = '']) => tag).filter((tag) => RELEASE.test(tag));
  return onBranch.sort(highestFirst)[0] ?? highest;
}

/** A branch may have the same name. */
export function refOf(tag: string): string {
  return `refs/tags/${tag}`;
}

function highestFirst(a: string, b: string): number {
  return b.replace(/^v/, '').localeCompare(a.replace(/^v/, ''), 'en', { numeric: true });
}
