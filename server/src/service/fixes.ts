import { finished, type Steps } from '../base/steps.js';
import { ChangeSet } from '../edit/change-set.js';
import type { FillRequest } from '../refactor/scaffold/fill.js';
import { repair, requestFor } from '../refactor/scaffold/repair.js';
import { diagnoseInSteps, type Diagnostic } from '../rules/diagnose.js';
import { fixTitle, layersTitle } from '../rules/fix-title.js';
import { allLacking } from '../rules/fix.js';
import { UPDATE_GENERATED } from '../rules/generated/stale-files.js';
import { offeredFixOf } from '../rules/offered-fix.js';
import { bySlip, changesOf, fixForAll } from '../rules/repeats.js';
import { fixOf, safeFixOf } from '../rules/rule.js';
import type { Gofmt } from '../syntax/go/gofmt.js';
import { groupBy } from '../base/group-by.js';
import { memoizeWeakly } from '../base/memoize.js';
import type { Snapshot } from '../workspace/snapshot.js';
import { withGeneratedLayers } from './generate.js';

export interface QuickFix {
  readonly title: string;
  readonly changes: ChangeSet;
  readonly isPreferred?: true;
  /** For a fix that adds layers: the same with the generated files, which are slow to work out. */
  readonly completed?: () => Steps<ChangeSet>;
  /** The findings that it is for. */
  readonly diagnostics: readonly Diagnostic[];
}

/**
 * What an editor offers for the findings of a line: first to add all missing layers, then a fix for each finding, then
 * one for all of its repeats among the findings of the file.
 */
export function quickFixesFor(snapshot: Snapshot, found: readonly Diagnostic[], gofmt: Gofmt): QuickFix[] {
  const byKind = groupBy(
    found.filter(({ lacks }) => lacks),
    ({ kind }) => kind,
  );
  const forAll = [...byKind.values()].flatMap((diagnostics): QuickFix[] => {
    const [first] = diagnostics;
    if (!first.lacks) return [];
    // It also fills the gaps that show only once the first ones are filled.
    const lack = allLacking(snapshot, first, first.lacks);
    const title = `Add all missing layers of ${lack.address.name} (changes what is served, installed or permitted)`;
    return [{ title, ...layersFor(snapshot, title, lack, gofmt), isPreferred: true, diagnostics }];
  });
  const forEach = found.flatMap((diagnostic): QuickFix[] => {
    const [fix, diagnostics] = [fixOf(diagnostic), [diagnostic]];
    if (fix) return [{ title: fixTitle(fix), changes: changesOf([fix]), isPreferred: true, diagnostics }];
    if (!diagnostic.lacks) return [];
    const title = layersTitle(diagnostic.lacks);
    return [{ title, ...layersFor(snapshot, title, requestFor(snapshot, diagnostic.lacks), gofmt), diagnostics }];
  });
  const inFile = found[0] ? finished(diagnoseInSteps(snapshot, found[0].file)) : [];
  const forRepeats = bySlip(inFile).flatMap((repeats): QuickFix[] => {
    const diagnostics = repeats.filter((each) => found.includes(each));
    const fix = repeats.length > 1 && diagnostics.length > 0 && fixForAll(repeats);
    // One edit may repair them all.
    if (!fix || fix.edits.length === fixOf(repeats[0])?.edits.length) return [];
    return [{ title: fixTitle(fix), changes: changesOf([fix]), diagnostics }];
  });
  return [...forAll, ...forEach, ...forRepeats].filter(({ changes }) => !changes.isEmpty);
}

/** One round of the safe fixes, which is quick enough for every save. */
export function safeFixesFor(found: readonly Diagnostic[]): ChangeSet {
  return changesOf(found.flatMap((each) => safeFixOf(each) ?? []));
}

/** Without `withLayers`, a missing layer's fix has no changes: writing each can take as long as the check itself. */
export function fixFor(
  snapshot: Snapshot,
  diagnostic: Diagnostic,
  { gofmt, withLayers }: { gofmt: Gofmt; withLayers: boolean },
): { title: string; safe: boolean; changes?: ChangeSet } | undefined {
  const { lacks, updatesGenerated } = diagnostic;
  if (updatesGenerated) return { title: UPDATE_GENERATED, safe: true };
  return lacks && !withLayers ? { title: layersTitle(lacks), safe: false } : offeredFixOf(diagnostic, snapshot, gofmt);
}

/** Editors ask on every move of the cursor. */
const plansFor = memoizeWeakly<Snapshot, Map<string, Plan>>(() => new Map());

type Plan = Pick<QuickFix, 'changes' | 'completed'>;

function layersFor(snapshot: Snapshot, title: string, request: FillRequest, gofmt: Gofmt): Plan {
  const { directory } = request.address;
  const key = `${directory} ${title}`;
  const known = plansFor(snapshot).get(key);
  if (known) return known;
  const changes = repair(snapshot, request, gofmt)?.changes ?? new ChangeSet();
  let complete: ChangeSet | undefined;
  const plan = {
    changes,
    *completed(): Steps<ChangeSet> {
      return (complete ??= yield* withGeneratedLayers(snapshot, changes, directory));
    },
  };
  plansFor(snapshot).set(key, plan);
  return plan;
}
