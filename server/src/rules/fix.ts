import { ChangeSet } from '../edit/change-set.js';
import { ruleCodeOf } from '../layers/layer.js';
import { findKind } from '../refactor/scaffold/fill.js';
import { repairAll, type Lack } from '../refactor/scaffold/repair.js';
import type { Gofmt } from '../syntax/go/gofmt.js';
import { groupBy } from '../base/group-by.js';
import type { Snapshot } from '../workspace/snapshot.js';
import type { SourceFile } from '../workspace/source-file.js';
import { diagnose, type Diagnostic } from './diagnose.js';
import { isIgnored } from './ignore.js';
import { WRITTEN } from './registration/gaps.js';
import { fixOf, safeFixOf, type Finding } from './rule.js';

/** One fix can uncover another, but no honest chain is this long. */
const MAX_ROUNDS = 20;

export interface Fixed {
  /** Of the first snapshot. */
  readonly changes: ChangeSet;
  readonly count: number;
  readonly snapshot: Snapshot;
  readonly left: readonly Diagnostic[];
}

export interface FixOptions {
  /** Whether the fixes that are not safe are applied too. */
  readonly unsafe?: boolean;
  /** Only findings in wanted files count, and only wanted files change. */
  readonly isWanted?: (path: string) => boolean;
  readonly findingsIn?: (snapshot: Snapshot) => Diagnostic[];
}

/** Applies fixes in memory until none is left. */
export function fixAll(first: Snapshot, gofmt: Gofmt, options: FixOptions = {}): Fixed {
  const { unsafe = false, isWanted = () => true, findingsIn = diagnose } = options;
  const mayChange = (file: SourceFile): boolean => isWanted(file.path) && !first.settings.excludes(file.path);
  let snapshot = first;
  let changes = new ChangeSet();
  const origin = {};
  const apply = (next: ChangeSet): void => {
    changes = changes.followedBy(next, first);
    snapshot = next.appliedTo(snapshot, origin);
  };
  let count = 0;
  const addLayers = (batch: readonly Lacks[]): void => {
    const requests = batch.map((ofKind) => ({ ...lackOf(ofKind), mayChange: isWanted, origin }));
    const repaired = repairAll(snapshot, requests, gofmt);
    // One Kind that cannot be written must not hold up the others.
    if (!repaired) return batch.length > 1 ? batch.forEach((ofKind) => addLayers([ofKind])) : undefined;
    apply(repaired.changes);
    for (const [index, written] of repaired.written.entries())
      count += batch[index]?.filter(({ layers }) => layers.some((layer) => written.includes(layer))).length ?? 0;
  };
  for (let round = 0; ; round++) {
    const left = findingsIn(snapshot).filter(({ file }) => isWanted(file.path));
    const fixable = round < MAX_ROUNDS ? left : [];
    const before = snapshot;
    const plan = new ChangeSet();
    for (const fix of fixable.map(unsafe ? fixOf : safeFixOf)) {
      if (!fix?.edits.every(({ file }) => mayChange(file)) || plan.touches(fix.edits)) continue;
      plan.edit(fix.edits);
      count++;
    }
    if (!plan.isEmpty) apply(plan);

    // Layers come last, since a marker that is repaired may change what they have to say.
    const lacks = plan.byFile.size > 0 || !unsafe ? [] : fixable.flatMap(({ lacks }) => lacks ?? []);
    batchesOf(lacks).forEach(addLayers);
    if (snapshot === before) return { changes, count, snapshot, left };
  }
}

/** Those of one Kind. */
type Lacks = readonly [Lack, ...Lack[]];

function lackOf(ofKind: Lacks): Lack {
  return { address: ofKind[0].address, layers: ofKind.flatMap(({ layers }) => layers) };
}

/**
 * Neighbours that lack the same layers are written together, since indexing anew for each would take quadratic time.
 * The first of them goes alone: it may have to start a file or a list, which the others then join.
 */
function batchesOf(lacks: readonly Lack[]): Lacks[][] {
  const runs: Lacks[][] = [];
  let previous: string | undefined;
  for (const ofKind of groupBy(lacks, ({ address }) => `${address.directory} ${address.name}`).values()) {
    const { address, layers } = lackOf(ofKind);
    const key = [address.directory, ...layers.map(({ id }) => id)].join();
    if (key === previous) runs.at(-1)?.push(ofKind);
    else runs.push([ofKind]);
    previous = key;
  }
  return runs.flatMap((run) => (run.length > 1 ? [run.slice(0, 1), run.slice(1)] : [run]));
}

/** What "Add all missing layers" may write for the Kind of a finding: nothing whose rule is silenced there. */
export function allLacking(snapshot: Snapshot, finding: Finding, { address }: Lack): Lack {
  const codes = WRITTEN.filter(
    (code) => snapshot.settings.rules.get(code)?.level !== 'off' && !isIgnored(finding, code),
  );
  const layers = findKind(snapshot, address)?.registry.layers ?? [];
  return { address, layers: layers.filter((layer) => codes.includes(ruleCodeOf(layer) ?? '')) };
}
