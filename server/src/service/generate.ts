import { counted } from '../base/counted.js';
import type { Steps } from '../base/steps.js';
import { changesOf, type Run } from '../generate/engine.js';
import { generatedStates, withGenerated } from '../generate/update.js';
import { listed } from '../refactor/summary.js';
import type { Snapshot } from '../workspace/snapshot.js';
import { generatedFilesOf, type GeneratedFiles, type GeneratedUpdate } from './generated.js';
import type { Refactoring } from './refactoring.js';

type Observer = Pick<Run, 'progressed'>;

export function* compareGenerated(snapshot: Snapshot, observer?: Observer): Steps<GeneratedFiles> {
  return generatedFilesOf(yield* generatedStates(snapshot, observer));
}

export function* updateGenerated(snapshot: Snapshot, observer?: Observer): Steps<GeneratedUpdate> {
  const states = yield* generatedStates(snapshot, observer);
  return { ...generatedFilesOf(states), changes: changesOf(snapshot, states) };
}

export interface Completion {
  /** What to do next, given the commands that must still run. None if every generated file is in step. */
  next(commands: readonly string[]): string;
  /** The commands for the files of which no generator here knows, if the result lacks any. */
  readonly lacking?: (after: Snapshot) => readonly string[];
  /** False for an editor that cannot create, move or delete files. */
  readonly canChangePaths?: boolean;
}

/** A refactoring with the generated files that follow from it. Those that are left are named in its summary. */
export function* withGeneratedFiles(snapshot: Snapshot, refactoring: Refactoring, how: Completion): Steps<Refactoring> {
  const { summary } = refactoring;
  const { changes, states, refusal } = yield* withGenerated(snapshot, refactoring.changes);
  if (refusal)
    return { ...refactoring, summary: { ...summary, notes: [{ text: `No generator ran: ${refusal}.` }, ...summary.notes] } };
  const pathCountOf = (each: Refactoring['changes']): number => each.created.size + each.deleted.size;
  // Where nothing is known to be generated, the repository's own command is still the advice.
  if (states.length === 0 || (how.canChangePaths === false && pathCountOf(changes) > pathCountOf(refactoring.changes)))
    return refactoring;
  const written = states.filter(({ status }) => status === 'stale');
  const left = states.flatMap(({ results }) => results.flatMap(({ cause, output }) => (cause && output.command) || []));
  const commands = new Set([...left, ...(how.lacking?.(changes.appliedTo(snapshot, snapshot.origin)) ?? [])]);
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
