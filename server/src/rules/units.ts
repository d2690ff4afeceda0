// A rule says what it checks one at a time. After an edit, the units that can report in the edited file go first.
import type { Index, KindEntry } from '../layers/index.js';
import { groupBy } from '../base/group-by.js';
import type { SourceFile } from '../workspace/source-file.js';
import type { Check, Finding } from './rule.js';

export type ForEach<Unit> = (check: (unit: Unit, index: Index) => Iterable<Finding>) => Check;

/** Defines a unit. `reportingIn` must give every one that can have a finding in the file; more do no harm. */
export function unit<Unit>(
  all: (index: Index) => readonly Unit[],
  reportingIn: (index: Index, file: SourceFile) => readonly Unit[],
): ForEach<Unit> {
  return (check) => {
    const findingsOf = (units: readonly Unit[], index: Index): Finding[] =>
      units.flatMap((each) => [...check(each, index)]);
    return Object.assign((index: Index) => findingsOf(all(index), index), {
      inFile: (index: Index, file: SourceFile) => findingsOf(reportingIn(index, file), index),
    });
  };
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

/** The findings of a check that can be in a file. Without a file, or without a unit, all of them. */
export function run(check: Check, index: Index, file?: SourceFile): Finding[] {
  return [...(file && check.inFile ? check.inFile(index, file) : check(index))];
}

function checkOf(findingsIn: (index: Index, file?: SourceFile) => Finding[]): Check {
  return Object.assign((index: Index) => findingsIn(index), { inFile: findingsIn });
}

/** For a rule that has more than one unit. */
export function allOf(...checks: Check[]): Check {
  return checkOf((index, file) => checks.flatMap((check) => run(check, index, file)));
}

/** A check of the whole workspace that reports only in YAML, so an edited Go file does not wait for it. */
export function inYaml(check: Check): Check {
  return checkOf((index, file) => (file?.isYaml === false ? [] : run(check, index, file)));
}

export function mapFindings(check: Check, change: (finding: Finding, index: Index) => Finding): Check {
  return checkOf((index, file) => run(check, index, file).map((finding) => change(finding, index)));
}

/** Where units share a piece of code, as two Kinds may share a constant, only the first reports on it. */
export function oncePerSpan(check: Check): Check {
  return checkOf((index, file) =>
    [...groupBy(run(check, index, file), ({ span }) => span).values()].map(([first]) => first),
  );
}
