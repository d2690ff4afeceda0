import { isNeverBuilt } from '../go/build.js';
import { listing } from '../workspace/listing.js';
import { isTestData } from '../workspace/requested.js';
import type { Snapshot } from '../workspace/snapshot.js';
import type { SourceFile } from '../workspace/source-file.js';
import { unit, type ForEach } from './units.js';

const TEST_HELPERS = /(?:^|\/)(?:testing|testutils?|envtest)\//;
/** Each is in several needles, so one search rules out most files for them all. */
const SHARED_PART = /kubebuilder:|ManagedBy|Convert/;

interface GoFiles {
  readonly all: (snapshot: Snapshot) => readonly SourceFile[];
  readonly forEach: ForEach<SourceFile>;
}

/** The hand-written Go files of the program itself that hold one of the needles. Call it once, outside any function. */
export function goFilesWith(...needles: string[]): GoFiles {
  const searches = needles.map((needle) => ({ part: SHARED_PART.exec(needle)?.[0] ?? needle, needle }));
  const isWanted = (file: SourceFile): boolean =>
    file.isGo &&
    !file.isTest &&
    searches.some(({ part, needle }) => file.includes(part) && file.includes(needle)) &&
    !TEST_HELPERS.test(file.path) &&
    !file.isGenerated &&
    !isNeverBuilt(file) &&
    !isTestData(file.path);
  const all = listing(isWanted);
  return {
    all,
    forEach: unit(
      ({ project }) => all(project.snapshot),
      (_, file) => (isWanted(file) ? [file] : []),
    ),
  };
}
