// What `check --base` and `diff` share: the workspace beside its base revision and its releases.
import { counted } from '../base/counted.js';
import { memoize } from '../base/memoize.js';
import { flatMapInSteps, type Steps } from '../base/steps.js';
import { indexOf } from '../layers/index.js';
import { withoutBareIgnored, type RevisionsAdding } from '../rules/breaking/bare-ignores.js';
import { changesSinceBase } from '../rules/breaking/since-base.js';
import { isConvention } from '../rules/conventions/index.js';
import { applyRule, rulesInSteps, type Diagnostic } from '../rules/diagnose.js';
import { newSince } from '../rules/new-since.js';
import { inWords, type Rule } from '../rules/rule.js';
import { releasesFor } from '../workspace/releases.js';
import { mergeBaseOf, revisionsAdding, snapshotInSteps } from '../workspace/revision.js';
import type { Snapshot } from '../workspace/snapshot.js';
import type { Workspace } from '../workspace/workspace.js';
import { rules } from './engine.js';

export interface Compared {
  /** The merge base. */
  readonly commit: string;
  readonly current: Snapshot;
  readonly history: RevisionsAdding;
  /** The findings that the base does not have. */
  readonly findingsIn: (snapshot: Snapshot) => Steps<Diagnostic[]>;
}

export function* comparedWith(
  workspace: Workspace,
  revision: string,
  chosen: readonly Rule[] = rules,
): Steps<Compared> {
  const commit = mergeBaseOf(workspace.root, revision);
  const releases = releasesFor(workspace, revision);
  const base = yield* snapshotInSteps(workspace, commit);
  // The conventions tell new fields from old ones themselves.
  const knownOf = memoize((rule: Rule) => (isConvention(rule.code) ? [] : applyRule(rule, base)));
  const history: RevisionsAdding = (path, text) => revisionsAdding(workspace, commit, path, text);
  function* findingsIn(snapshot: Snapshot): Steps<Diagnostic[]> {
    const found = withoutBareIgnored(yield* rulesInSteps(snapshot, chosen), snapshot, history);
    const reporting = chosen.filter((rule) => found.some(({ code }) => code === rule.code));
    return newSince(yield* flatMapInSteps(reporting, knownOf), found);
  }
  return { commit, history, findingsIn, current: workspace.snapshot.asking({ base, releases }) };
}

/** What was let pass for being unreleased, or why nothing could be. */
export function releaseNoteOf(current: Snapshot): string | undefined {
  const { edits, releases } = changesSinceBase(indexOf(current));
  if (releases?.whyNone) return `Everything in the base revision is treated as released. ${releases.whyNone}`;
  const count = edits.filter(([first]) => first.isUnreleased).length;
  if (!releases || count === 0) return undefined;
  return `Not counted as breaking: ${counted(count, 'change')} to API that was added after release ${inWords(releases.names)}.`;
}
