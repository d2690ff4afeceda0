// Runs the generators, for everything or for what one change affects.
import { memoize } from '../base/memoize.js';
import type { Steps } from '../base/steps.js';
import type { ChangeSet } from '../edit/change-set.js';
import { PlanRefusal } from '../edit/refusal.js';
import { projectOf } from '../go/project.js';
import { pathAfter, pathBefore } from '../workspace/moves.js';
import type { Snapshot } from '../workspace/snapshot.js';
import { directoryOf } from '../workspace/source-file.js';
import { WriteError } from '../workspace/write.js';
import { reorderedBundles } from './crd/bundles.js';
import { refoldedCrds } from './crd/refold.js';
import { changesOf, statesInSteps, type FileState, type Result, type Run } from './engine.js';
import type { Generator, Output } from './generator.js';
import { pastIn, pastInGit } from './history.js';
import { generatorsOf } from './index.js';

export interface Selection extends Run {
  readonly generators?: readonly Generator[];
  readonly isWanted?: (output: Output) => boolean;
}

/** The state of each generated file. One that can be updated only in part is left as it is. */
export function* generatedStates(snapshot: Snapshot, selection: Selection = {}): Steps<FileState[]> {
  const { generators = generatorsOf(snapshot), isWanted = () => true, past = pastInGit(snapshot) } = selection;
  const outputs: Output[] = [];
  yield projectOf(snapshot);
  for (const generator of generators)
    for (const output of generator.outputsOf(snapshot, past)) yield isWanted(output) && outputs.push(output);
  const states = yield* statesInSteps(snapshot, outputs, { ...selection, past });
  // A CRD that is written by hand may differ from its types on purpose, so only a change to those counts.
  const isOwnChoice = ({ output, isUnaffected }: Result): boolean =>
    output.command === undefined && (!!isUnaffected || past.historyOf(output).atHead()?.snapshot === snapshot);
  const unchecked = 'it is written by hand, and `calico-lsp crd --check` says how it differs from the types';
  return states.map((state) => {
    const all = state.results.map((result): Result =>
      result.cause && result.text === undefined && isOwnChoice(result) ? { output: result.output, unchecked } : result,
    );
    if (!all.some(({ cause }) => cause))
      return { ...state, status: state.status === 'left' ? 'current' : state.status, results: all };
    const results = all.map((result) => (result.cause ? { ...result, text: undefined } : result));
    return { path: state.path, status: 'left', results };
  });
}

export interface WithGenerated {
  /** The given changes, and after them those of the generated files. */
  readonly changes: ChangeSet;
  readonly states: readonly FileState[];
  /** Whether the change itself touches a generated file that no generator here knows. */
  readonly touchesUnknown?: boolean;
  /** Why the generators could not run at all. */
  readonly refusal?: string;
}

/** Adds to a change what the generators make of it. Files that were stale before it stay as stale as they were. */
export function* withGenerated(before: Snapshot, given: ChangeSet): Steps<WithGenerated> {
  const respelt = given.appliedTo(before, before.origin);
  const refolded = yield* refoldedCrds(respelt, given);
  const changes = refolded.isEmpty ? given : given.followedBy(refolded, before);
  const after = refolded.isEmpty ? respelt : changes.appliedTo(before, before.origin);
  const { moves } = changes;
  const paths = [...changes.paths.map((path) => pathAfter(moves, path)), ...moves.map(({ to }) => to)];
  const directories = new Set(paths.filter((path) => path.endsWith('.go')).map(directoryOf));
  // A rename has respelt the files that it moves, and no generator knows them by their old names.
  const isMoved = memoize((path: string) => pathBefore(moves, path) !== path);
  const known = new Set<string>();
  const isWanted = (output: Output): boolean => {
    known.add(output.path);
    const inputs = output.inputs();
    return !isMoved(output.path) && (inputs.length === 0 || inputs.some((each) => directories.has(each)));
  };
  try {
    const states = yield* generatedStates(after, { isWanted, past: pastIn(before) });
    const generated = yield* changesOf(after, states);
    const both = changes.followedBy(generated, before);
    yield;
    const yaml = changes.paths.filter((path) => before.file(path)?.isYaml);
    const reordered = yaml.length > 0 ? reorderedBundles(before, generated.appliedTo(after), yaml) : undefined;
    const touchesUnknown = paths.some((path) => !known.has(path) && after.file(path)?.isGenerated);
    return {
      changes: reordered?.isEmpty === false ? both.followedBy(reordered, before) : both,
      states,
      touchesUnknown,
    };
  } catch (error) {
    if (error instanceof PlanRefusal || error instanceof WriteError)
      return { changes, states: [], refusal: error.message.replace(/\. Fix that first.*/, '') };
    throw error;
  }
}
