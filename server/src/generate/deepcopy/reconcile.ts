// Brings a deepcopy file in step with its types, a function at a time.
import { projectOf } from '../../go/project.js';
import type { Snapshot } from '../../workspace/snapshot.js';
import { generatedTextOf } from '../generated-text.js';
import type { Baseline, Discrepancy, History, Outcome, Product } from '../generator.js';
import { preambleFor, sortedByType, withDeclarations } from '../go/declarations.js';
import { mergeLines, UNPLACEABLE } from '../merge.js';
import { unknownTypeIn, withImportPaths } from './committed.js';
import { finished } from './imports.js';
import { sortedKeys, Stage } from './stage.js';
import type { Target } from './targets.js';

const UNCERTAIN_ALIASES = 'the aliases of its imports follow no known rule';

/** Every function anew, under the header of the target's file or of its sibling. */
export function produce(target: Target, snapshot: Snapshot): Product {
  const model = generatedTextOf(target.model);
  const shown = new Stage({ ...target, directory: target.model.directory }, target.project.snapshot, model);
  const now = new Stage(target, snapshot, '');
  const changes = new Map<string, string>();
  for (const key of sortedKeys(now.plan)) {
    const text = now.written(key, shown.evidence);
    if (typeof text !== 'string') return text;
    if (text) changes.set(key, text);
  }
  if (changes.size === 0) return null;
  const preamble = preambleFor(model, projectOf(snapshot).packages.get(target.directory)?.name ?? '');
  const earlier = target.model.path === target.path ? shown : { text: preamble, plan: now.plan };
  const text = withDeclarations(preamble, changes);
  return finished(target, { text, plan: now.plan }, earlier) ?? { cause: UNCERTAIN_ALIASES };
}

export function reconcile(target: Target, current: string, history: History): Outcome {
  const now = new Stage(target, target.project.snapshot, current);
  const [unknown] = now.plan.functions.flatMap(({ pieces }) => pieces.flatMap((piece) => unknownTypeIn(piece) ?? []));
  const draft = withImportPaths(current);
  const isExact = !unknown && now.isSorted && now.differing().length === 0;
  if (isExact && finished(target, { text: draft, plan: now.plan }, now) === current) return {};

  const stageAt = (baseline: Baseline | undefined): Stage | undefined =>
    baseline?.text === undefined ? undefined : new Stage(target, baseline.snapshot, baseline.text);
  let baseline = history.atHead();
  const head = stageAt(baseline);
  let before = head;
  if (before?.differing().length) before = stageAt((baseline = history.atLastChange()));
  // A file that was committed in another order only claims to be generated.
  const isByHand = !now.isSorted && !head?.isSorted;
  const isDisordered = !now.isSorted && !isByHand;
  // A first commit does not show that the file was made from its types.
  const isStale = !isByHand && (before ? !!baseline?.isFirst && before.isStale : true);
  const outcomes = now.differing((before ?? now).evidence).map((key): Outcome & { key: string } => {
    const outcome = outcomeFor(key, now, before, isStale);
    // What cannot be written and was committed as it is may be right, and is no part of today's change.
    const isCommitted = outcome.cause && head?.fingerprint(key) === now.fingerprint(key);
    return isCommitted ? { key, unchecked: outcome.cause } : { key, ...outcome };
  });
  const cause = outcomes.find((each) => each.cause)?.cause;
  if (cause) return { cause };

  const unseen = !before && unknown ? `the module of ${unknown} is not on disk` : undefined;
  const unchecked = outcomes.find((each) => each.unchecked)?.unchecked ?? unseen;
  const changes = new Map(outcomes.flatMap(({ key, text }) => (text === undefined ? [] : [[key, text || null]])));
  // A file that is kept by hand gains a type only if one that it has may need it.
  if (isByHand && ![...changes.keys()].some((key) => now.committed.has(key))) {
    const [lacking] = changes.keys();
    return { unchecked: unchecked ?? (lacking && `it lacks ${lacking}, but is not in the order of a generated file`) };
  }
  if (changes.size === 0 && !isDisordered && (!before || before.plan === now.plan)) return { unchecked };
  const differences = [...changes].map(([key, text]) => discrepancyOf(now, key, text));
  if (now.plan.functions.length === 0 && changes.size > 0 && changes.size === now.committed.size)
    return { text: null, differences };
  const edited = withDeclarations(isDisordered ? sortedByType(draft) : draft, changes, sortedKeys(now.plan));
  const text = finished(target, { text: edited, plan: now.plan }, before ?? now);
  if (text === undefined) return { cause: UNCERTAIN_ALIASES };
  if (text === current) return { unchecked };
  const clause = isDisordered ? 'is out of order' : 'has outdated imports';
  return { text, unchecked, differences: changes.size > 0 ? differences : [{ clause }] };
}

/** For one function that is not what the types give. An empty text removes it. */
function outcomeFor(key: string, now: Stage, before: Stage | undefined, isStale: boolean): Outcome {
  const [text, committed] = [now.written(key, before?.evidence), now.committed.get(key) ?? ''];
  const wasOmitted = before ? before.written(key) !== '' && !before.committed.has(key) : true;
  if (!committed && wasOmitted && !isStale) return { unchecked: `it was last made without ${key}` };
  const isAffected = before ? before.fingerprint(key) !== now.fingerprint(key) : !committed;
  if (typeof text !== 'string') return isAffected ? text : { unchecked: text.cause };

  // Another release of the generator has been run since.
  if (!isAffected && now.written(key) === committed) return {};
  const old = before?.written(key) ?? committed;
  if (isStale || old === committed || old === (before?.committed.get(key) ?? '')) return { text };
  if (!isAffected) return { unchecked: `${key} is not what the types give, though they have not changed` };
  if (!text || !committed) return { text };
  const merged = typeof old === 'string' ? mergeLines(old, text, committed) : undefined;
  return merged === undefined ? { cause: UNPLACEABLE } : { text: merged === committed ? undefined : merged };
}

function discrepancyOf(now: Stage, key: string, text: string | null): Discrepancy {
  const verb = text === null ? 'still has' : now.committed.has(key) ? 'has an outdated' : 'lacks';
  return { clause: `${verb} ${key}`, at: now.functions.get(key)?.at };
}
