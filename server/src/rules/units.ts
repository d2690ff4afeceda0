// A rule says what it checks one at a time. After an edit, the units that can report in the edited file go first.
import type { Index, KindEntry } from '../layers/index.js';
import { groupBy } from '../base/group-by.js';
import { finished, flatMapInSteps, type Steps } from '../base/steps.js';
import type { SourceFile } from '../workspace/source-file.js';
import type { Check, Finding } from './rule.js';

export type ForEach<Unit> = (check: (unit: Unit, index: Index) => Iterable<Finding>) => Check;

/** Defines a unit. `reportingIn` must give every one that can have a finding in the file; more do no harm. */
export function unit<Unit>(
  all: (index: Index) => readonly Unit[],
  reportingIn: (index: Index, file: SourceFile) => readonly Unit[],
): ForEach<Unit> {
  return (check) =>
    checkOf((index, files) => {
      const units = files ? new Set(files.flatMap((file) => reportingIn(index, file))) : all(index);
      return flatMapInSteps(units, (each) => [...check(each, index)]);
    });
}

/** For findings on a Kind's type and List, at its sites, or on what those claim. */
export const forEachKind: ForEach<KindEntry> = unit(
  (index) => index.entries,
  (index, file) => index.entriesIn(file),
);

/** For anything else that has its findings in its own file, such as the sites of a layer. */
export function forEachOf<Unit extends { readonly file: SourceFile }>(
  all: (index: Index) => readonly Unit[],
  check: (unit: Unit, index: Index) => Iterable<Finding>,
): Check {
  return unit(all, (index, file) => all(index).filter((each) => each.file === file))(check);
}

/** The findings of a check that can be in some files. Without files, or without a unit, all of them. */
export function* runInSteps(check: Check, index: Index, files?: readonly SourceFile[]): Steps<Finding[]> {
  return check.inSteps ? yield* check.inSteps(index, files) : [...check(index)];
}

export function run(check: Check, index: Index, files?: readonly SourceFile[]): Finding[] {
  return finished(runInSteps(check, index, files));
}

export function checkOf(inSteps: NonNullable<Check['inSteps']>): Check {
  return Object.assign((index: Index) => finished(inSteps(index)), { inSteps });
}

/** For a rule that has more than one unit. */
export function allOf(...checks: Check[]): Check {
  return checkOf(function* (index, files) {
    const found: Finding[][] = [];
    for (const check of checks) found.push(yield* runInSteps(check, index, files));
    return found.flat();
  });
}

/** A check of the whole workspace that reports only in YAML, so an edited Go file does not wait for it. */
export function inYaml(check: Check): Check {
  return checkOf(function* (index, files) {
    return files?.every(({ isYaml }) => !isYaml) ? [] : yield* runInSteps(check, index, files);
  });
}

export function mapFindings(check: Check, change: (finding: Finding, index: Index) => Finding): Check {
  return checkOf(function* (index, files) {
    return (yield* runInSteps(check, index, files)).map((finding) => change(finding, index));
  });
}

/** Where units share a piece of code, as two Kinds may share a constant, only the first reports on it. */
export function oncePerSpan(check: Check): Check {
  return checkOf(function* (index, files) {
    const bySpan = groupBy(yield* runInSteps(check, index, files), ({ span }) => span);
    return [...bySpan.values()].map(([first]) => first);
  });
}
