import { diff3Merge } from 'node-diff3';
import type { Snapshot } from '../workspace/snapshot.js';
import type { History, Outcome, Output } from './generator.js';

export const UNPLACEABLE = 'it is not clear where in this file the change to the types belongs';

export const UNPROVEN = 'it is not what the types give, and the git history does not explain the difference';

/**
 * Overwrites a text that is shown to be the generator's. Into any other it carries the difference between what the
 * types gave when the file was last committed and what they give now.
 */
export async function reconcileLines(
  output: Output,
  snapshot: Snapshot,
  current: string,
  history: History,
): Promise<Outcome> {
  const now = await output.produce(snapshot);
  if (now === current) return {};
  const head = history.atHead();
  if (typeof now !== 'object' || now === null) {
    // No patch can be lost in a file that was never committed, and the real generator would overwrite it too.
    if (history.isNew() && snapshot.anyFile(output.path)?.isGenerated) return { text: now };
    // This is the usual case, and needs no search of the log.
    if (head && (await output.produce(head.snapshot)) === head.text) return { text: now };
  }
  const baseline = history.atLastChange();
  const isUnchanged = baseline?.snapshot === snapshot;
  if (now !== null && typeof now === 'object') return isUnchanged ? { unchecked: now.cause } : now;
  if (!baseline) return { cause: UNPROVEN };
  const before = isUnchanged ? now : await output.produce(baseline.snapshot);
  // What was committed as generated is overwritten by the real generator too, whatever has happened to it since.
  if (before === current || before === baseline.text) return { text: now };
  if (before === now)
    return baseline.isFirst ? { cause: UNPROVEN } : { unchecked: 'it was changed after it was generated' };
  if (typeof before !== 'string' || now === null) return { cause: UNPLACEABLE };
  // The file may hold the output for an earlier state of the same change.
  const text = mergeLines(before, now, current) ?? (baseline.text && mergeLines(before, now, baseline.text));
  return text === undefined ? { cause: UNPLACEABLE } : { text };
}

/** Makes in `current` the change from `before` to `after`, unless it has that already. Undefined on a conflict. */
export function mergeLines(before: string, after: string, current: string): string | undefined {
  const linesOf = (text: string): string[] => text.split(/(?<=\n)/);
  const regions = diff3Merge(linesOf(current), linesOf(before), linesOf(after), { excludeFalseConflicts: true });
  return regions.some(({ conflict }) => conflict) ? undefined : regions.flatMap(({ ok }) => ok ?? []).join('');
}
