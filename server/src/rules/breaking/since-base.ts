// The changes since the base revision, each weighed against what was released.
import { groupBy } from '../../base/group-by.js';
import { memoizeWeakly } from '../../base/memoize.js';
import { indexOf, type Index } from '../../layers/index.js';
import type { Served } from '../../layers/served.js';
import type { Releases } from '../../workspace/releases.js';
import type { Location } from '../../workspace/source-file.js';
import { apiChanges, type ApiChange } from './compare.js';

declare module '../../workspace/snapshot.js' {
  interface AnalysisOptions {
    /** Asked only when a change could break something. Without it, all of the base counts as released. */
    readonly releases?: () => Releases;
  }
}

export interface WeighedChange extends ApiChange {
  /** It would break users of the base, but no release has what it takes away. */
  readonly isUnreleased?: boolean;
}

/** One edit of the source, with each Kind and path that it takes effect on. The gravest comes first. */
export type Edit = readonly [WeighedChange, ...WeighedChange[]];

export interface Comparison {
  readonly edits: readonly Edit[];
  /** Undefined if no change needed them. */
  readonly releases?: Releases;
}

const IMPACTS = ['breaking', 'notable', 'none'];

export const changesSinceBase = memoizeWeakly((index: Index): Comparison => {
  const { base, releases: findReleases } = index.project.snapshot.options;
  const changes = base ? apiChanges(indexOf(base), index) : [];
  const breaking = changes.filter(isBreaking);
  const releases = breaking.length > 0 ? findReleases?.() : undefined;
  const kinds = new Set(breaking.map(({ served }) => nameOf(served)));
  const sinceReleases = (releases?.snapshots ?? []).flatMap((release) =>
    apiChanges(indexOf(release), index, (served) => kinds.has(nameOf(served))),
  );
  const byOwner = groupBy(sinceReleases, ownerOf);
  const weighed = changes.map((change) =>
    releases?.snapshots.length && isBreaking(change) ? weigh(change, byOwner.get(ownerOf(change)) ?? []) : change,
  );
  const rankOf = ({ impact, isUnreleased }: WeighedChange): number =>
    IMPACTS.indexOf(impact) - (isUnreleased ? 0.5 : 0);
  const edits = [...groupBy(weighed, editOf).values()].map((group) => group.toSorted((a, b) => rankOf(a) - rankOf(b)));
  return { edits: edits as unknown as Edit[], releases };
});

/** A change breaks only if the same thing about the same field also breaks users of a release. */
function weigh(change: ApiChange, sinceRelease: readonly ApiChange[]): WeighedChange {
  const same = sinceRelease.filter(
    ({ aspect, lost }) =>
      // A change of type hides every other, and those may be new to the release.
      (aspect === change.aspect || change.aspect === 'type') &&
      (!lost || !change.lost || lost.some((each) => change.lost?.includes(each))),
  );
  if (same.some(isBreaking)) return change;
  const { impact, effect, remedy } = same.find((each) => each.impact === 'notable' && each.id === change.id) ?? {};
  return impact ? { ...change, impact, effect, remedy } : { ...change, impact: 'none', isUnreleased: true };
}

function isBreaking({ impact }: ApiChange): boolean {
  return impact === 'breaking';
}

function nameOf({ apiVersion, kind }: Served): string {
  return `${apiVersion} ${kind}`;
}

function keyOf({ file, span }: Location): string {
  return `${file.path} ${span.start}`;
}

/** Both comparisons end in the same files, so a place tells a field wherever its Kind uses it. */
function ownerOf({ served, owner, aspect }: ApiChange): string {
  return `${nameOf(served)} ${aspect === 'kind' ? '' : keyOf(owner)}`;
}

function editOf({ served, at, id, aspect, isVersionGone }: ApiChange): unknown {
  if (aspect === 'kind')
    return isVersionGone
      ? served.apiVersion
      : `${id} ${keyOf({ file: served.entry.kind.type.file, span: served.entry.kind.type.declaration })}`;
  return `${keyOf(at)} ${id}`;
}
