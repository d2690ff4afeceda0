import { ChangeSet } from '../edit/change-set.js';
import { ruleCodeOf } from '../layers/layer.js';
import { findKind } from '../refactor/scaffold/fill.js';
import { repair, type Lack } from '../refactor/scaffold/repair.js';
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
    for (const ofKind of groupBy(lacks, ({ address }) => `${address.directory} ${address.name}`).values()) {
      const request = { ...ofKind[0], layers: ofKind.flatMap(({ layers }) => layers), mayChange: isWanted, origin };
      const repaired = repair(snapshot, request, gofmt);
      if (!repaired) continue;
      apply(repaired.changes);
      count += ofKind.filter(({ layers }) => layers.some((layer) => repaired.written.includes(layer))).length;
    }
    if (snapshot === before) return { changes, count, snapshot, left };
  }
}

/** What "Add all missing layers" may write for the Kind of a finding: nothing whose rule is silenced there. */
export function allLacking(snapshot: Snapshot, finding: Finding, { address }: Lack): Lack {
  const codes = WRITTEN.filter(
    (code) => snapshot.settings.rules.get(code)?.level !== 'off' && !isIgnored(finding, code),
  );
  const layers = findKind(snapshot, address)?.registry.layers ?? [];
  return { address, layers: layers.filter((layer) => codes.includes(ruleCodeOf(layer) ?? '')) };
}
