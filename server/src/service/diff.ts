// The API change since a revision, for a reviewer.
import type { Steps } from '../base/steps.js';
import { PlanRefusal } from '../edit/refusal.js';
import { changedSourcesOf } from '../generate/changed.js';
import { generatorsOf } from '../generate/index.js';
import { generatedStates } from '../generate/update.js';
import { indexInSteps, indexOf } from '../layers/index.js';
import { layoutsOf } from '../layers/layout.js';
import { withoutBareIgnored } from '../rules/breaking/bare-ignores.js';
import { breakingChange, findingOf } from '../rules/breaking/breaking-change.js';
import type { Category } from '../rules/breaking/change.js';
import { changesSinceBase, type Edit, type WeighedChange } from '../rules/breaking/since-base.js';
import { faultyIn, STALE_CODES } from '../rules/generated/stale-files.js';
import { isIgnored } from '../rules/ignore.js';
import { registrationRules } from '../rules/registration/index.js';
import { layerNotFound } from '../rules/layer-not-found.js';
import { unparsableFile } from '../rules/unparsable-file.js';
import type { Snapshot } from '../workspace/snapshot.js';
import type { Location } from '../workspace/source-file.js';
import type { Workspace } from '../workspace/workspace.js';
import { comparedWith, releaseNoteOf, type Compared } from './base.js';

/** See docs/command-line.md. */
export interface ApiDiff {
  readonly base: string;
  readonly releases: readonly string[];
  readonly changes: readonly DiffChange[];
  readonly layers: readonly (Place & { readonly code: string; readonly message: string })[];
  readonly generated: readonly GeneratedFile[];
  /** Those that the change may have made stale, and that only their own generator can make. */
  readonly uncompared: readonly GeneratedFile[];
  readonly notes: readonly string[];
}

export interface GeneratedFile {
  readonly path: string;
  readonly command: string | undefined;
}

interface Place {
  readonly path: string;
  readonly line: number;
}

export interface DiffChange extends Place {
  readonly category: Category;
  readonly description: string;
  readonly status: 'breaking' | 'accepted' | 'unreleased' | 'notable' | 'compatible';
  readonly breaking: boolean;
  readonly effect?: string;
  /** What an ignore marker calls it, if it breaks. */
  readonly id?: string;
  readonly affects: readonly { readonly kind: string; readonly apiVersion: string; readonly jsonPath: string }[];
}

export function* apiDiff(workspace: Workspace, revision = 'HEAD', progressed?: (done: number) => void): Steps<ApiDiff> {
  const ofLayouts = layoutsOf(workspace.snapshot).flatMap(({ rules = [] }) => rules);
  const layerRules = [...registrationRules, ...ofLayouts, layerNotFound, unparsableFile];
  const compared = yield* comparedWith(
    workspace,
    revision,
    layerRules.filter(({ code }) => !STALE_CODES.includes(code)),
  );
  const { current, commit } = compared;
  for (const snapshot of [current, current.options.base ?? current]) yield* indexInSteps(snapshot);
  const { edits, releases } = changesSinceBase(indexOf(current));
  const changes = changesOf(
    edits.filter(([{ at }]) => !current.settings.excludes(at.file.path)),
    compared,
  );
  yield;
  const layers = (yield* compared.findingsIn(current))
    .filter(({ severity }) => severity === 'error' || severity === 'warning')
    .map((each) => ({ ...placeOf(each), code: each.code, message: each.message }));
  yield;
  const notes = [releaseNoteOf(current) ?? []].flat();
  let files: Pick<ApiDiff, 'generated' | 'uncompared'> = { generated: [], uncompared: [] };
  try {
    files = yield* staleFilesOf(current, commit, edits, progressed);
  } catch (error) {
    if (!(error instanceof PlanRefusal)) throw error;
    notes.push(`The generated files were not compared: ${error.message}`);
  }
  return { base: commit, releases: releases?.names ?? [], changes, layers, ...files, notes };
}

function placeOf({ file, span }: Location): Place {
  return { path: file.path, line: file.lines.positionAt(span.start).line + 1 };
}

function changesOf(edits: readonly Edit[], { current, history }: Compared): DiffChange[] {
  const { code } = breakingChange;
  const findings = edits.flatMap((edit) => {
    const finding = findingOf(edit);
    return finding && !isIgnored(finding, code) ? { ...finding, code, edit } : [];
  });
  const open = withoutBareIgnored(findings, current, history);
  const failing = new Set(
    findings.filter((each) => each.severity === 'warning' && open.includes(each)).map(({ edit }) => edit),
  );
  return edits.map((edit) => {
    const [{ category, what, impact, effect, id, at }] = edit;
    const status = statusOf(edit[0], failing.has(edit));
    const breaking = impact === 'breaking';
    return {
      category,
      description: what,
      status,
      breaking,
      ...(impact !== 'none' && { effect }),
      ...(breaking && { id }),
      ...placeOf(at),
      affects: edit.map(({ served: { kind, apiVersion }, path }) => ({ kind, apiVersion, jsonPath: path })),
    };
  });
}

function statusOf({ impact, isUnreleased }: WeighedChange, fails: boolean): DiffChange['status'] {
  if (impact === 'breaking') return fails ? 'breaking' : 'accepted';
  if (impact === 'notable') return 'notable';
  return isUnreleased ? 'unreleased' : 'compatible';
}

/** Only the generators that read a changed package run. */
function* staleFilesOf(
  snapshot: Snapshot,
  since: string,
  edits: readonly Edit[],
  progressed?: (done: number) => void,
): Steps<Pick<ApiDiff, 'generated' | 'uncompared'>> {
  const changed = yield* changedSourcesOf(snapshot, since);
  const directories = new Set([...changed, ...edits.map(([{ at }]) => at)].map(({ file }) => file.directory));
  const states = yield* generatedStates(snapshot, {
    generators: generatorsOf(snapshot).filter(
      (each) => edits.length > 0 || changed.some(({ generators }) => generators.includes(each)),
    ),
    isWanted: (output) => output.inputs().some((each) => directories.has(each)),
    progressed,
  });
  const uncompared = states
    .filter((state) => state.status === 'left' && faultyIn(state).length === 0)
    .map(({ path, results }) => ({ path, command: results.find(({ cause }) => cause)?.output.command }));
  const generated = states.flatMap((state) => {
    const [output] = faultyIn(state);
    const command = state.status === 'stale' ? 'calico-lsp generate --write' : output?.command;
    return output ? { path: state.path, command } : [];
  });
  return { generated, uncompared };
}
