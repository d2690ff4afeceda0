import { finished, type Steps } from '../base/steps.js';
import type { ChangeSet } from '../edit/change-set.js';
import { PlanRefusal } from '../edit/refusal.js';
import { projectOf } from '../go/project.js';
import { indexOf } from '../layers/index.js';
import { diagnose, unknownRuleProblem, type Diagnostic } from '../rules/diagnose.js';
import { fixAll, type Fixed } from '../rules/fix.js';
import { withStaleFiles } from '../rules/generated/stale-files.js';
import { kindConcerned } from '../rules/kind-concerned.js';
import { offeredFixOf } from '../rules/offered-fix.js';
import { fixOf, safeFixOf, type Rule } from '../rules/rule.js';
import { unparsableFile } from '../rules/unparsable-file.js';
import type { Gofmt } from '../syntax/go/gofmt.js';
import { assertEditable, whyBroken } from '../workspace/intact.js';
import { placeAt } from '../workspace/place.js';
import type { Snapshot } from '../workspace/snapshot.js';
import { isWithin } from '../workspace/source-file.js';
import type { Workspace } from '../workspace/workspace.js';
import { comparedWith, releaseNoteOf } from './base.js';
import { rules } from './engine.js';
import { updateGenerated } from './generate.js';

export interface CheckRequest {
  /** Only findings in these count, and only they are fixed. None stand for the whole root. */
  readonly paths: readonly string[];
  /** Naming rules also asks for their fixes that are not safe. */
  readonly codes?: readonly string[];
  /** Only what is new since the merge base with this revision counts. */
  readonly base?: string;
  /** Both plan the fixes. The findings are then those from before them, or those left after them. */
  readonly fix?: 'preview' | 'apply';
  /** Is told how far the generators are, if they have to run. */
  readonly progressed?: (done: number) => void;
}

export interface FurtherFixes {
  readonly safe: readonly Diagnostic[];
  readonly unsafe: readonly Diagnostic[];
  /** Whether some may turn out to have no fix, which is slow to know. */
  readonly isUpperBound: boolean;
}

export interface Checked {
  /** That of the findings. */
  readonly snapshot: Snapshot;
  readonly diagnostics: readonly Diagnostic[];
  readonly kindCount: number;
  /** Which release the API was compared with, where that decided something. */
  readonly releaseNote?: string;
  /** For the caller to write or show. */
  readonly fixed?: { readonly changes: ChangeSet; readonly count: number };
  /** The findings with a fix that was not asked for. */
  readonly further: FurtherFixes;
}

export function* check(workspace: Workspace, request: CheckRequest, gofmt: Gofmt): Steps<Checked> {
  const { paths, codes, base, fix, progressed } = request;
  const chosen = codes && rulesNamed(codes);
  const isWanted = (path: string): boolean => paths.length === 0 || paths.some((each) => isWithin(each, path));
  const compared = base === undefined ? undefined : yield* comparedWith(workspace, base, chosen);
  const { current = workspace.snapshot, commit: since } = compared ?? {};
  const findingsIn = (each: Snapshot): Diagnostic[] =>
    compared ? finished(compared.findingsIn(each)) : diagnose(each, chosen);
  function* wantedIn(each: Snapshot, found: readonly Diagnostic[] = findingsIn(each)): Steps<Diagnostic[]> {
    const hasOwnFinding = codes?.includes('stale-generated') ?? true;
    const complete = yield* withStaleFiles(each, found, { since, hasOwnFinding, progressed });
    return complete.filter(({ file }) => isWanted(file.path));
  }
  function* fixing(): Steps<Fixed> {
    refuseUnparsable(current);
    const first = fixAll(current, gofmt, { isWanted, findingsIn, unsafe: chosen !== undefined });
    assertEditable(first.changes.byFile.keys());
    const rest = first.changes.isEmpty ? current : first.changes.appliedTo(current, current.origin);
    const left = yield* wantedIn(rest, rest === current ? first.left : undefined);
    const stale = left.filter((each) => each.updatesGenerated);
    // What a fix does to a chart or a type reaches the generated files, whichever rule it was for.
    const isDue = stale.length > 0 || (!!chosen && !first.changes.isEmpty);
    const update = isDue ? (yield* updateGenerated(rest)).changes : undefined;
    const changes = update?.isEmpty === false && first.changes.followedBy(update, current);
    if (!changes || !changes.paths.every(isWanted)) return { ...first, snapshot: rest, left };
    const after = changes.appliedTo(current, current.origin);
    return { changes, count: first.count + stale.length, snapshot: after, left: yield* wantedIn(after) };
  }
  const fixed = fix && (yield* fixing());
  const applied = fix === 'apply' ? fixed : undefined;
  const snapshot = applied?.snapshot ?? current;
  const diagnostics = applied?.left ?? (yield* wantedIn(current));

  const left = fixed && chosen ? [] : (fixed?.left ?? diagnostics);
  const canBeWritten = (each: Diagnostic): boolean =>
    !fixed || (offeredFixOf(each, fixed.snapshot, gofmt)?.changes.paths.every(isWanted) ?? false);
  const unsafe = left.filter((each) => (fixOf(each) ?? each.lacks) && !safeFixOf(each) && canBeWritten(each));
  const further = {
    safe: fixed ? [] : left.filter((each) => safeFixOf(each) ?? each.updatesGenerated),
    unsafe,
    isUpperBound: !fixed && unsafe.some(({ lacks }) => lacks),
  };
  const releaseNote = compared && (codes?.includes('breaking-change') ?? true) ? releaseNoteOf(snapshot) : undefined;
  return { snapshot, diagnostics, releaseNote, kindCount: indexOf(snapshot).entries.length, fixed, further };
}

/** Findings that were read from a broken file may be wrong, and so may their fixes. */
function refuseUnparsable(snapshot: Snapshot): void {
  const broken = diagnose(snapshot, [unparsableFile]).find(
    ({ severity }) => severity === 'warning' || severity === 'error',
  );
  if (broken)
    throw new PlanRefusal(
      `${whyBroken(broken.file) ?? `${placeAt(broken)} cannot be parsed`}. Fix that first. No file was changed.`,
    );
}

/** The name of the Kind that a finding concerns. */
export function kindOfFinding(snapshot: Snapshot, diagnostic: Diagnostic): string | undefined {
  return kindConcerned(projectOf(snapshot), diagnostic);
}

/** The rules that these findings come from. */
export function rulesBehind(diagnostics: readonly Diagnostic[]): Pick<Rule, 'code' | 'summary'>[] {
  return rules.filter((rule) => diagnostics.some(({ code }) => code === rule.code));
}

function rulesNamed(codes: readonly string[]): Rule[] {
  const unknown = codes.map((code) => unknownRuleProblem(code, rules)).find(Boolean);
  if (unknown) throw new PlanRefusal(unknown);
  // To name a rule is to ask for it, whatever the preset.
  return rules.filter(({ code }) => codes.includes(code)).map((rule) => ({ ...rule, preset: undefined }));
}
