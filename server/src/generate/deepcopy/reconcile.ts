// Brings a deepcopy file in step with its types, a function at a time.
import { projectOf } from '../../go/project.js';
import type { Snapshot } from '../../workspace/snapshot.js';
import type { Baseline, Discrepancy, History, Outcome, Product } from '../generator.js';
import { preambleFor, withDeclarations } from '../go/declarations.js';
import { withLineFeeds } from '../history.js';
import { mergeLines, UNPLACEABLE } from '../merge.js';
import { copySameFields, evidenceOf, functionsIn, unknownTypeIn, withImportPaths, written } from './committed.js';
import { planOf, type DeepCopyFunction, type Plan } from './functions.js';
import { finished } from './imports.js';
import { presumedFor, type Target } from './targets.js';
import { keyOf, type Evidence } from './variants.js';

const UNCERTAIN_ALIASES = 'the aliases of its imports follow no known rule';

/** The types and the file of one moment. */
class Stage {
  readonly plan: Plan;
  readonly committed: ReadonlyMap<string, string>;
  readonly evidence: Evidence;
  readonly functions: ReadonlyMap<string, DeepCopyFunction>;

  constructor(
    target: Target,
    snapshot: Snapshot,
    readonly text: string,
  ) {
    this.plan = planOf(projectOf(snapshot), target.directory, target.dialect);
    this.committed = functionsIn(text);
    this.evidence = evidenceOf(this.plan, this.committed, presumedFor(target));
    this.functions = new Map(this.plan.functions.map((each) => [each.key, each]));
  }

  written(key: string, evidence = this.evidence): ReturnType<typeof written> {
    const found = this.functions.get(key);
    return found ? written(found, evidence) : '';
  }

  /** The keys of the functions that are not shown to be what the types give. */
  differing(evidence = this.evidence): string[] {
    const keys = new Set([...this.functions.keys(), ...this.committed.keys()]);
    return [...keys].filter((key) => this.written(key, evidence) !== (this.committed.get(key) ?? ''));
  }

  fingerprint(key: string): string | undefined {
    return this.functions
      .get(key)
      ?.pieces.map(({ field, variants }) => `${field} ${keyOf(variants)}`)
      .join('\n');
  }
}

function sortedKeys({ functions }: Plan): string[] {
  return functions.toSorted((a, b) => Number(a.type > b.type) - Number(a.type < b.type)).map(({ key }) => key);
}

/** Every function anew, under the header of the target's file or of its sibling. */
export function produce(target: Target, snapshot: Snapshot): Product {
  const model = withLineFeeds(target.model.text);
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
  const unknown = now.plan.functions.flatMap(({ pieces }) => pieces.flatMap((piece) => unknownTypeIn(piece) ?? []))[0];
  const draft = withImportPaths(current);
  if (!unknown && now.differing().length === 0 && finished(target, { text: draft, plan: now.plan }, now) === current)
    return {};

  const stageAt = (baseline: Baseline | undefined): Stage | undefined =>
    baseline?.text === undefined ? undefined : new Stage(target, baseline.snapshot, baseline.text);
  let baseline = history.atHead();
  let before = stageAt(baseline);
  if (before?.differing().length) before = stageAt((baseline = history.atLastChange()));
  const evidence = (before ?? now).evidence;
  const changes = new Map<string, string | null>();
  let unchecked = !before && unknown ? `the module of ${unknown} is not on disk` : undefined;

  const differing = now.differing(evidence);
  // A first commit does not show that the file was made from its types, so it is stale if it copies other fields.
  const isStale =
    baseline?.isFirst &&
    before?.differing().some((key) => {
      const [text, committed] = [before.written(key), before.committed.get(key) ?? ''];
      return typeof text === 'string' && !copySameFields(text, committed);
    });

  for (const key of differing) {
    const [text, committed] = [now.written(key, evidence), now.committed.get(key) ?? ''];
    // A file that went without a type when it was last made is kept by hand, or made from only some of the types.
    if (!committed && !isStale && before?.functions.has(key) && before.written(key) && !before.committed.has(key)) {
      unchecked = `it was last made without ${key}`;
      continue;
    }
    const isUnaffected = !before || before.fingerprint(key) === now.fingerprint(key);
    if (typeof text !== 'string') {
      if (!isUnaffected || (!before && !committed)) return text;
      unchecked = text.cause;
      continue;
    }
    const old = before?.written(key) ?? committed;
    if (old === committed || old === (before?.committed.get(key) ?? '')) changes.set(key, text || null);
    else if (isUnaffected && !isStale) unchecked = `${key} is not what the types give, though they have not changed`;
    else {
      const merged = isStale || !text || !committed ? text : merge(old, text, committed);
      if (merged === undefined) return { cause: UNPLACEABLE };
      if (merged !== committed) changes.set(key, merged || null);
    }
  }
  if (changes.size === 0 && (!before || before.plan === now.plan)) return { unchecked };
  const differences = [...changes].map(([key, text]) => discrepancyOf(now, key, text));
  if (now.plan.functions.length === 0 && changes.size === now.committed.size) return { text: null, differences };
  const edited = withDeclarations(draft, changes, sortedKeys(now.plan));
  const text = finished(target, { text: edited, plan: now.plan }, before ?? now);
  if (text === undefined) return { cause: UNCERTAIN_ALIASES };
  if (text === current) return { unchecked };
  return { text, unchecked, differences: changes.size > 0 ? differences : [{ clause: 'has outdated imports' }] };
}

function merge(old: ReturnType<typeof written>, text: string, committed: string): string | undefined {
  return typeof old === 'string' ? mergeLines(old, text, committed) : undefined;
}

function discrepancyOf(now: Stage, key: string, text: string | null): Discrepancy {
  const verb = text === null ? 'still has' : now.committed.has(key) ? 'has an outdated' : 'lacks';
  return { clause: `${verb} ${key}`, at: now.functions.get(key)?.at };
}
