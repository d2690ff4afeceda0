import { closest } from 'fastest-levenshtein';
import { memoize, memoizeWeakly } from '../base/memoize.js';
import { finished, type Steps } from '../base/steps.js';
import { indexInSteps, indexOf, kindsInSteps } from '../layers/index.js';
import { layoutsOf } from '../layers/layout.js';
import type { SettingsProblem } from '../workspace/settings.js';
import type { Snapshot } from '../workspace/snapshot.js';
import type { SourceFile } from '../workspace/source-file.js';
import { isIgnored } from './ignore.js';
import { rulesOf } from './index.js';
import { markerRules } from './markers/index.js';
import { markersOf } from './markers/marker-rule.js';
import { weighed } from './needs.js';
import type { Finding, Rule } from './rule.js';
import { runInSteps } from './units.js';
import { withinWorkspace } from './within-workspace.js';

export interface Diagnostic extends Finding {
  readonly code: string;
  /** Whether updating the generated files repairs it, which is a safe fix. */
  readonly updatesGenerated?: boolean;
}

/** The findings of one rule, in some files or in all, after the settings and the ignore markers have had their say. */
function* ruleInSteps(rule: Rule, snapshot: Snapshot, only?: readonly SourceFile[]): Steps<Diagnostic[]> {
  const { code } = rule;
  const level = snapshot.settings.rules.get(code)?.level;
  if (level === 'off' || (!level && rule.preset && rule.preset !== snapshot.settings.preset)) return [];
  return (yield* runInSteps(rule.check, indexOf(snapshot), only))
    .filter((finding) => !only || only.includes(finding.file))
    .flatMap(withinWorkspace)
    .filter((finding) => !snapshot.settings.excludes(finding.file.path) && !isIgnored(finding, code))
    .flatMap((finding) => weighed(finding, rule.needs, snapshot))
    .map((finding) => ({ ...finding, code, severity: level ?? finding.severity }));
}

export function applyRule(rule: Rule, snapshot: Snapshot, only?: SourceFile): Diagnostic[] {
  return finished(ruleInSteps(rule, snapshot, only && [only]));
}

export function* rulesInSteps(
  snapshot: Snapshot,
  chosen: readonly Rule[],
  only?: readonly SourceFile[],
): Steps<Diagnostic[]> {
  const found: Diagnostic[][] = [];
  for (const rule of chosen) yield found.push(yield* ruleInSteps(rule, snapshot, only));
  return inOrder(found.flat());
}

export function diagnose(snapshot: Snapshot, chosen: readonly Rule[] = rulesOf(snapshot)): Diagnostic[] {
  return finished(rulesInSteps(snapshot, chosen));
}

const keptFindings = memoizeWeakly<Snapshot, (only?: SourceFile) => Map<Rule, Diagnostic[]>>(() =>
  memoize(() => new Map()),
);

interface Observer {
  progressed(done: number): void;
  failed(rule: Rule, error: unknown): void;
}

function* findingsUnlessFailing(
  rules: readonly Rule[],
  snapshot: Snapshot,
  only?: SourceFile,
  observer?: Observer,
): Steps<Diagnostic[]> {
  const kept = keptFindings(snapshot)(only);
  for (const rule of rules) {
    try {
      if (!kept.has(rule)) yield kept.set(rule, yield* ruleInSteps(rule, snapshot, only && [only]));
    } catch (error) {
      observer?.failed(rule, error);
    }
  }
  return rules.flatMap((rule) => kept.get(rule) ?? []);
}

/** The findings in a file that need no index, and so can be had long before the others. */
export function* markerFindingsIn(snapshot: Snapshot, file: SourceFile): Steps<Diagnostic[]> {
  yield markersOf(file);
  // What a finding weighs depends on the Kinds, and to look for those would be one long step.
  for (const { check } of markerRules) {
    if ((yield* runInSteps(check, indexOf(snapshot), [file])).length === 0) continue;
    yield* kindsInSteps(snapshot);
    break;
  }
  return yield* findingsUnlessFailing(markerRules, snapshot, file);
}

/** For a server: it goes on after a rule that fails, and repeats no work for the same snapshot. */
export function* diagnoseInSteps(
  snapshot: Snapshot,
  only: SourceFile | undefined,
  observer?: Observer,
): Steps<Diagnostic[]> {
  for (const done of indexInSteps(snapshot)) yield done !== undefined && observer?.progressed(done);
  return yield* findingsUnlessFailing(rulesOf(snapshot), snapshot, only, observer);
}

/** By file and position; in one place, in the order of the rules. */
export function inOrder(diagnostics: Diagnostic[]): Diagnostic[] {
  return diagnostics.sort((a, b) =>
    a.file === b.file ? a.span.start - b.span.start : a.file.path < b.file.path ? -1 : 1,
  );
}

/** What to say of a code that no rule has. */
export function unknownRuleProblem(code: string, rules: readonly Rule[]): string | undefined {
  const codes = rules.map((rule) => rule.code);
  return codes.includes(code) ? undefined : `There is no rule "${code}". The nearest is ${closest(code, codes)}.`;
}

export function settingsProblemsOf(snapshot: Snapshot): SettingsProblem[] {
  const { settings } = snapshot;
  const unknown = [...settings.rules].flatMap(([code, { span }]) => {
    const message = unknownRuleProblem(code, rulesOf(snapshot));
    return message ? [{ span, message }] : [];
  });
  const names = layoutsOf(snapshot).flatMap(({ paths = [] }) => paths.map(({ name }) => name));
  const misnamed = [...settings.paths]
    .filter(([name]) => !names.includes(name))
    .map(([name, { span }]) => ({
      span,
      message: `There is no path "${name}". The nearest is ${closest(name, names)}.`,
    }));
  return [...settings.problems, ...unknown, ...misnamed];
}
