import type { Steps } from '../../base/steps.js';
import { ChangeSet } from '../../edit/change-set.js';
import { PlanRefusal } from '../../edit/refusal.js';
import type { TextEdit } from '../../edit/text-edit.js';
import { whyLeft } from '../../generate/engine.js';
import { withGenerated } from '../../generate/update.js';
import type { Snapshot } from '../../workspace/snapshot.js';
import type { SourceFile } from '../../workspace/source-file.js';

export interface Generated {
  readonly plan: ChangeSet;
  /** The files that the generators changed. */
  readonly regenerated: readonly string[];
  /** Generated files in which only the uses of the Go name were changed. */
  readonly patched: readonly string[];
  /** A sentence for each file that a generator could not bring in step. */
  readonly left: readonly string[];
  ownsWhole(file: SourceFile): boolean;
}

/** The edits, with the generators' work in place of those that they make needless. */
export function* regenerated(
  snapshot: Snapshot,
  byFile: ReadonlyMap<SourceFile, readonly TextEdit[]>,
  formatted: (file: SourceFile, edits: readonly TextEdit[]) => Steps<readonly TextEdit[]>,
): Steps<Generated> {
  const sources = new ChangeSet();
  for (const [file, edits] of byFile) if (file.isGo && !file.isGenerated) sources.edit(yield* formatted(file, edits));
  const { changes: plan, states, refusal } = yield* withGenerated(snapshot, sources);
  if (refusal) throw new PlanRefusal(`${refusal}. Fix that first, so that the generated files can follow.`);
  const left = states.flatMap(({ results }) =>
    results.flatMap((each) => (each.cause ? `${each.output.path} ${whyLeft(each)}` : [])),
  );

  const written = new Map(
    [...plan.byFile.keys()].filter((file) => !sources.byFile.has(file)).map((file) => [file.path, file]),
  );
  const patched: string[] = [];
  for (const [file, edits] of byFile) {
    const same = written.get(file.path);
    if (sources.byFile.has(file) || (same && file.isGenerated)) continue;
    // The code must compile until a generator that we lack is run.
    if (file.isGenerated) patched.push(file.path);
    if (!same) plan.edit(yield* formatted(file, edits));
    else
      for (const edit of edits.map((each) => ({ ...each, file: same }))) if (!plan.touches([edit])) plan.edit([edit]);
  }
  const ownsWhole = ({ path, isYaml }: SourceFile): boolean => !isYaml && written.has(path);
  return { plan, regenerated: [...written.keys()], patched, left, ownsWhole };
}
