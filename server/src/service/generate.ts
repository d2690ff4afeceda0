import { counted } from '../base/counted.js';
import type { Steps } from '../base/steps.js';
import type { ChangeSet } from '../edit/change-set.js';
import { PlanRefusal } from '../edit/refusal.js';
import { changesOf, type Run } from '../generate/engine.js';
import { generatedStates, withGenerated, type Selection } from '../generate/update.js';
import { listed } from '../refactor/summary.js';
import type { Snapshot } from '../workspace/snapshot.js';
import { generatedFilesOf, type GeneratedFiles, type GeneratedUpdate } from './generated.js';
import { isRefusal, type Refactoring } from './refactoring.js';

type Observer = Pick<Run, 'progressed'>;

export function* compareGenerated(snapshot: Snapshot, observer?: Observer): Steps<GeneratedFiles> {
  return generatedFilesOf(yield* generatedStates(snapshot, observer));
}

export function* updateGenerated(snapshot: Snapshot, observer?: Observer): Steps<GeneratedUpdate> {
  const states = yield* generatedStates(snapshot, observer);
  return { ...generatedFilesOf(states), changes: yield* changesOf(snapshot, states) };
}

export interface Completion {
  /** What to do next, given the commands that must still run. None if every generated file is in step. */
  next(commands: readonly string[]): string;
  /** What runs all of the repository's generators, for files of which no generator here knows. */
  readonly commands: readonly string[];
  /** Whether the result lacks such a file. */
  readonly isLacking?: (after: Snapshot) => Steps<boolean>;
  /** False for an editor that cannot create, move or delete files. */
  readonly canChangePaths?: boolean;
}

/** A refactoring with the generated files that follow from it. Those that are left are named in its summary. */
export function* withGeneratedFiles(snapshot: Snapshot, refactoring: Refactoring, how: Completion): Steps<Refactoring> {
  const { summary } = refactoring;
  const { changes, states, refusal, touchesUnknown } = yield* withGenerated(snapshot, refactoring.changes);
  if (refusal) throw new PlanRefusal(`${refusal}. Fix that first. No file was changed.`);
  const pathCountOf = (each: Refactoring['changes']): number => each.created.size + each.deleted.size;
  // Where nothing is known to be generated, the repository's own command is still the advice.
  if (states.length === 0 || (how.canChangePaths === false && pathCountOf(changes) > pathCountOf(refactoring.changes)))
    return refactoring;
  const written = states.filter(({ status }) => status === 'stale');
  const left = states.flatMap(({ results }) => results.flatMap(({ cause, output }) => (cause && output.command) || []));
  yield;
  const isIncomplete =
    touchesUnknown || (how.isLacking && (yield* how.isLacking(changes.appliedTo(snapshot, snapshot.origin))));
  const commands = new Set([...left, ...(isIncomplete ? how.commands : [])]);
  const details = written.length > 0 ? [`${counted(written.length, 'file')} written`] : [];
  return {
    ...refactoring,
    changes,
    summary: {
      ...summary,
      next: [how.next([...commands])],
      notes: [...listed('Generated files that are still stale:', generatedFilesOf(states).left), ...summary.notes],
      changed: [...summary.changed, ...(details.length > 0 ? [{ layer: 'Generated files', details }] : [])],
    },
  };
}

/** A fix that adds layers, with the generated files of its Kind and what follows from the fix itself. */
export function* withGeneratedLayers(snapshot: Snapshot, changes: ChangeSet, directory: string): Steps<ChangeSet> {
  const own = (yield* withGenerated(snapshot, changes)).changes;
  const after = own.appliedTo(snapshot, snapshot.origin);
  const update = yield* updateIfIntact(after, (output) => output.inputs().includes(directory));
  return update ? own.followedBy(update, snapshot) : own;
}

/** A quick fix is for one place, and a broken file elsewhere, which has a finding of its own, must not hold it up. */
function* updateIfIntact(snapshot: Snapshot, isWanted?: Selection['isWanted']): Steps<ChangeSet | undefined> {
  try {
    return yield* changesOf(snapshot, yield* generatedStates(snapshot, { isWanted }));
  } catch (error) {
    if (isRefusal(error)) return undefined;
    throw error;
  }
}
