import { committedCrdIn, undescribedCrdIn } from '../../model/crd-files.js';
import { deriveCrd } from '../../model/crd/definition.js';
import { differencesFrom, type Difference } from './differences.js';
import { markersIn } from '../../model/markers.js';
import type { GoPackage } from '../../model/package.js';
import type { Project } from '../../model/project.js';
import { memoizeWeakly } from '../../syntax/memoize.js';
import type { SourceFile } from '../../workspace/source-file.js';
import type { CrdTarget } from './targets.js';

interface Comparison {
  /** The files whose types the CRD is made of. */
  readonly sources: readonly SourceFile[];
  readonly inputs: readonly unknown[];
  readonly differences: readonly Difference[];
}

/** What in one file can change the schema of a type in another. */
const AT_A_DISTANCE = /^func \(.*\) Marshal(?:JSON|Text)\(|^\/\/ ?\+kubebuilder:validation:Optional/gm;

const influenceOf = memoizeWeakly((file: SourceFile): string =>
  !file.isGenerated && (file.includes(') Marshal') || file.includes('validation:Optional'))
    ? (file.text.match(AT_A_DISTANCE)?.join() ?? '')
    : '',
);

const influencesIn = memoizeWeakly(({ files }: GoPackage): string => files.map(influenceOf).join());

/** A package that comes or moves may hold a type that could not be read before. */
const reachOf = memoizeWeakly(({ packages, modules }: Project): string =>
  [...packages.keys()].map((directory) => `${directory} ${modules.moduleOf(directory)?.module}`).join(),
);

const lastComparison = new WeakMap<SourceFile, Comparison>();

/** How a committed CRD differs from the types. It is compared again only after an edit to a file that feeds it. */
export function differencesOf(project: Project, target: CrdTarget): readonly Difference[] {
  const { committed } = target;
  if (!committed) return [];
  const inputsOf = (sources: readonly SourceFile[]): unknown[] => [
    reachOf(project),
    ...target.versions.flatMap(({ name, type }) => [name, type.declaration]),
    ...sources.flatMap((file) => [
      project.snapshot.file(file.path) === file && markersIn(file),
      project.modules.moduleOf(file.directory)?.goMod,
      influencesIn(project.packageOf(file)),
    ]),
  ];
  const last = lastComparison.get(committed);
  const inputs = last && inputsOf(last.sources);
  if (inputs?.length === last?.inputs.length && last?.inputs.every((each, index) => each === inputs?.[index]))
    return last.differences;

  const crd = deriveCrd(project, target);
  // Where the generator would fail, other rules say why, and the type that is missing may turn up in any file.
  const json = crd.faults.length === 0 ? undescribedCrdIn(committed) : undefined;
  if (json === undefined) return [];
  const sources = [...new Set(crd.types.map(({ file }) => file))];
  // A default or an example may have a key named `description`, so the whole file has the last word.
  const differences =
    differencesFrom(crd, json).length > 0 ? differencesFrom(crd, committedCrdIn(committed) ?? null) : [];
  // The constants of such an enum may be in any file, too.
  if (!sources.some((file) => file.includes('+k8s:enum')))
    lastComparison.set(committed, { sources, inputs: inputsOf(sources), differences });
  return differences;
}
