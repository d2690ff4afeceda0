import { ruleCodeOf } from '../layouts/layer.js';
import { EditPlan } from '../refactor/edit-plan.js';
import { findKind } from '../refactor/scaffold/fill.js';
import { repair, type Lack } from '../refactor/scaffold/repair.js';
import type { Gofmt } from '../syntax/go/gofmt.js';
import { groupBy } from '../syntax/group-by.js';
import type { Snapshot } from '../workspace/snapshot.js';
import type { SourceFile } from '../workspace/source-file.js';
import { diagnose, type Diagnostic } from './diagnose.js';
import { isIgnored } from './ignore.js';
import { WRITTEN } from './registration/gaps.js';
import { fixOf, safeFixOf, type Finding } from './rule.js';

/** One fix can uncover another, but no honest chain is this long. */
const MAX_ROUNDS = 20;

export interface Fixed {
  /** The new text of each file of the first snapshot that changed. */
  readonly texts: Map<SourceFile, string>;
  /** The text of each new file, by path. */
  readonly created: Map<string, string>;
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
  let count = 0;
  for (let round = 0; ; round++) {
    const left = findingsIn(snapshot).filter(({ file }) => isWanted(file.path));
    const fixable = round < MAX_ROUNDS ? left : [];
    const before = snapshot;
    const plan = new EditPlan();
    for (const fix of fixable.map(unsafe ? fixOf : safeFixOf)) {
      if (fix?.edits.every(({ file }) => mayChange(file)) && plan.add(fix.edits)) count++;
    }
    if (plan.byFile.size > 0)
      snapshot = snapshot.with(new Map([...plan.results()].map(([{ path }, text]) => [path, text])));

    // Layers come last, since a marker that is mended may change what they have to say.
    const lacks = plan.byFile.size > 0 || !unsafe ? [] : fixable.flatMap(({ lacks }) => lacks ?? []);
    for (const ofKind of groupBy(lacks, ({ address }) => `${address.directory} ${address.name}`).values()) {
      const request = { ...ofKind[0], layers: ofKind.flatMap(({ layers }) => layers), mayChange: isWanted };
      const repaired = repair(snapshot, request, gofmt);
      if (!repaired) continue;
      snapshot = snapshot.with(repaired.texts);
      count += ofKind.filter(({ layers }) => layers.some((layer) => repaired.written.includes(layer))).length;
    }
    if (snapshot === before) return { ...changesBetween(first, snapshot), count, snapshot, left };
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

function changesBetween(first: Snapshot, last: Snapshot): Pick<Fixed, 'texts' | 'created'> {
  const changes = { texts: new Map<SourceFile, string>(), created: new Map<string, string>() };
  for (const now of last.files) {
    const file = first.file(now.path);
    if (!file) changes.created.set(now.path, now.text);
    else if (now !== file && now.text !== file.text) changes.texts.set(file, now.text);
  }
  return changes;
}
