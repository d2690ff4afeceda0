// Decides, for each type on its own, what becomes of its function in a generated file.
import type { Snapshot } from '../../workspace/snapshot.js';
import type { History } from '../generator.js';
import { aligned, unaligned } from '../go/align.js';
import { mergeLines } from '../merge.js';
import { partsOf } from './definition.js';
import { GAP } from './print.js';

/** A function's text, by type. */
export type Entries = ReadonlyMap<string, string>;

export interface EntrySource {
  /** What the types of a snapshot give. A line with `GAP` stands for a part that could not be derived. */
  derived(snapshot: Snapshot, wanted?: readonly string[]): Entries;
  /** Those of the workspace's types in a version of the file. */
  committed(text: string): Entries;
}

export interface Verdict {
  /** New texts, and null for those to remove. */
  readonly changes: ReadonlyMap<string, string | null>;
  readonly cause?: string;
  readonly unchecked?: string;
  /** The types that the cause is about. */
  readonly left: readonly string[];
}

type Decision = { text: string | undefined } | { cause: string } | { unchecked: string };

export function reconcileEntries(source: EntrySource, snapshot: Snapshot, text: string, history?: History): Verdict {
  const [current, now] = [source.committed(text), source.derived(snapshot)];
  const differing = [...new Set([...now.keys(), ...current.keys()])].filter((key) => now.get(key) !== current.get(key));
  const changes = new Map<string, string | null>();
  if (differing.length === 0) return { changes, left: [] };
  const baseline = history?.atLastChange();
  const before = baseline && (baseline.snapshot === snapshot ? now : source.derived(baseline.snapshot, differing));
  const last = baseline?.text === text ? current : source.committed(baseline?.text ?? text);
  const [causes, unchecked, left]: [string[], string[], string[]] = [[], [], []];
  for (const key of differing.sort()) {
    const past = before && { derived: before.get(key), committed: last.get(key), isFirst: baseline.isFirst };
    const decision = history ? decided(current.get(key), now.get(key), past) : overwritten(now.get(key));
    const { name } = partsOf(key);
    if ('cause' in decision) {
      causes.push(`the entry for ${name} ${decision.cause}`);
      left.push(key);
    } else if ('unchecked' in decision) unchecked.push(`the entry for ${name} ${decision.unchecked}`);
    else if (decision.text !== current.get(key)) changes.set(key, decision.text ?? null);
  }
  return { changes, left, cause: summary(causes), unchecked: summary(unchecked) };
}

function summary([first, ...others]: readonly string[]): string | undefined {
  return others.length > 0 ? `${first} (and ${others.length} more)` : first;
}

function gapIn(text: string | undefined): string | undefined {
  const at = text?.indexOf(GAP) ?? -1;
  return at < 0 ? undefined : `depends on ${text?.slice(at + 1).split('\n', 1)[0]}, which cannot be derived here`;
}

function overwritten(text: string | undefined): Decision {
  const cause = gapIn(text);
  return cause ? { cause } : { text };
}

/** An entry at the commit that last changed the file. */
interface Past {
  readonly derived: string | undefined;
  readonly committed: string | undefined;
  readonly isFirst: boolean;
}

function decided(current: string | undefined, now: string | undefined, past: Past | undefined): Decision {
  const gap = gapIn(now);
  // That a type has come or gone needs no proof.
  if (!gap && (current === undefined || now === undefined)) return { text: now };
  if (past && past.derived === now && (gap || past.committed !== now) && (gap || !past.isFirst))
    return { unchecked: gap ?? 'was changed after it was generated' };
  if (past && !gap && (past.derived === current || past.derived === past.committed)) return { text: now };
  if (!past && gap && fits(now, current)) return { unchecked: gap };
  if (!past || past.derived === now)
    return { cause: 'is not what the types give, and the git history does not explain the difference' };
  if (past.derived && now && current) {
    const merged = mergeLines(unaligned(past.derived), unaligned(now), unaligned(current));
    if (merged !== undefined && !gapIn(merged)) return { text: aligned(merged) };
  }
  // The real generator has been run since, as was advised.
  if (gap && current !== past.committed && fits(now, current)) return { unchecked: gap };
  return { cause: gap ?? 'was changed after it was generated, in the lines that now have to change' };
}

/** Whether an entry has all that is known of it, in order. What is unknown may add lines, and items to the lists. */
function fits(derived = '', current = ''): boolean {
  const lines = unaligned(current).split('\n');
  let at = 0;
  return unaligned(derived)
    .split('\n')
    .filter((line) => !line.includes(GAP) && !/^\t+Required:|\S\},$(?<!: .*)/.test(line))
    .every((line) => (at = lines.indexOf(line, at) + 1) > 0);
}
