import { ChangeSet } from '../edit/change-set.js';
import { repair, requestFor } from '../refactor/scaffold/repair.js';
import type { Gofmt } from '../syntax/go/gofmt.js';
import type { Snapshot } from '../workspace/snapshot.js';
import { fixTitle, layersTitle } from './fix-title.js';
import { fixOf, type Finding } from './rule.js';

export interface OfferedFix {
  readonly title: string;
  readonly safe: boolean;
  readonly changes: ChangeSet;
}

/** A finding's quick fix, worked out in full. For a missing layer that means writing it in memory, which takes a while. */
export function offeredFixOf(finding: Finding, snapshot: Snapshot, gofmt: Gofmt): OfferedFix | undefined {
  const fix = fixOf(finding);
  if (fix) return { title: fixTitle(fix), safe: fix.safe ?? false, changes: new ChangeSet().edit(fix.edits) };
  const { lacks } = finding;
  const changes = lacks && repair(snapshot, requestFor(snapshot, lacks), gofmt)?.changes;
  return changes && !changes.isEmpty ? { title: layersTitle(lacks), safe: false, changes } : undefined;
}
