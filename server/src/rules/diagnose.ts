import { closest } from 'fastest-levenshtein';
import { memoize, memoizeWeakly } from '../base/memoize.js';
import { flatMapInSteps, type Steps } from '../base/steps.js';
import { indexInSteps, indexOf } from '../layers/index.js';
import { layoutsOf } from '../layers/layout.js';
import type { SettingsProblem } from '../workspace/settings.js';
import type { Snapshot } from '../workspace/snapshot.js';
import type { SourceFile } from '../workspace/source-file.js';
import { isIgnored } from './ignore.js';
import { rulesOf } from './index.js';
import { markerRules } from './markers/index.js';
import { weighed } from './needs.js';
import type { Finding, Rule } from './rule.js';
import { run } from './units.js';
import { withinWorkspace } from './within-workspace.js';

export interface Diagnostic extends Finding {
  readonly code: string;
  /** Whether updating the generated files repairs it, which is a safe fix. */
  readonly updatesGenerated?: boolean;
}

/** The findings of one rule, in one file or in all, after the settings and the ignore markers have had their say. */
export function applyRule(rule: Rule, snapshot: Snapshot, only?: SourceFile): Diagnostic[] {
  const { code } = rule;
  const level = snapshot.settings.rules.get(code)?.level;
  if (level === 'off' || (!level && rule.preset && rule.preset !== snapshot.settings.preset)) return [];
  return run(rule.check, indexOf(snapshot), only)
    .filter((finding) => !only || finding.file === only)
    .flatMap(withinWorkspace)
    .filter((finding) => !snapshot.settings.excludes(finding.file.path) && !isIgnored(finding, code))
    .flatMap((finding) => weighed(finding, rule.needs, snapshot))
    .map((finding) => ({ ...finding, code, severity: level ?? finding.severity }));
}

export function diagnose(snapshot: Snapshot, chosen: readonly Rule[] = rulesOf(snapshot)): Diagnostic[] {
  return inOrder(chosen.flatMap((rule) => applyRule(rule, snapshot)));
}

const findingsOf = memoizeWeakly((snapshot: Snapshot) =>
  memoize((only: SourceFile | undefined) => memoize((rule: Rule) => applyRule(rule, snapshot, only))),
);

interface Observer {
  progressed(done: number): void;
  failed(rule: Rule, error: unknown): void;
}

function findingsUnlessFailing(rule: Rule, snapshot: Snapshot, only?: SourceFile, observer?: Observer): Diagnostic[] {
  try {
    return findingsOf(snapshot)(only)(rule);
  } catch (error) {
    observer?.failed(rule, error);
    return [];
  }
}

/** The findings in a file that need no index, and so can be had long before the others. */
export function markerFindingsIn(snapshot: Snapshot, file: SourceFile): Diagnostic[] {
  return markerRules.flatMap((rule) => findingsUnlessFailing(rule, snapshot, file));
}

/** For a server: it goes on after a rule that fails, and repeats no work for the same snapshot. */
export function* diagnoseInSteps(
  snapshot: Snapshot,
  only: SourceFile | undefined,
  observer?: Observer,
): Steps<Diagnostic[]> {
  for (const done of indexInSteps(snapshot)) yield done !== undefined && observer?.progressed(done);
  return yield* flatMapInSteps(rulesOf(snapshot), (rule) => findingsUnlessFailing(rule, snapshot, only, observer));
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
