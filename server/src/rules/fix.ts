import { EditPlan } from '../refactor/edit-plan.js';
import { Snapshot } from '../workspace/snapshot.js';
import { SourceFile } from '../workspace/source-file.js';
import { diagnose, type Diagnostic } from './diagnose.js';

/** One fix can uncover another, but no honest chain is this long. */
const MAX_ROUNDS = 20;

export interface Fixed {
  /** The new text of each file of the first snapshot that changed. */
  readonly texts: Map<SourceFile, string>;
  readonly count: number;
  readonly snapshot: Snapshot;
  readonly left: readonly Diagnostic[];
}

/** Applies fixes in memory until none is left. Only findings in wanted files count, and only wanted files change. */
export function fixAll(first: Snapshot, isWanted: (path: string) => boolean, findingsIn = diagnose): Fixed {
  const mayChange = (file: SourceFile): boolean =>
    isWanted(file.path) && !first.settings.excludes(file.path) && !file.isGenerated;
  const files = new Map(first.files.map((file) => [file.path, file]));
  let snapshot = first;
  let count = 0;
  for (let round = 0; ; round++) {
    const left = findingsIn(snapshot).filter(({ file }) => isWanted(file.path));
    const plan = new EditPlan();
    for (const { fix } of round < MAX_ROUNDS ? left : []) {
      if (fix?.edits.every(({ file }) => mayChange(file)) && plan.add(fix.edits)) count++;
    }
    if (plan.byFile.size === 0) return { texts: changesBetween(first, snapshot), count, snapshot, left };
    for (const [{ path }, text] of plan.results()) files.set(path, SourceFile.withText(path, text));
    snapshot = new Snapshot(new Map(files), {}, first.inquiry);
  }
}

function changesBetween(first: Snapshot, last: Snapshot): Map<SourceFile, string> {
  return new Map(
    first.files.flatMap((file) => {
      const now = last.file(file.path);
      return now && now !== file && now.text !== file.text ? [[file, now.text]] : [];
    }),
  );
}
