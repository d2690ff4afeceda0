// The packages that have a deepcopy file, or are to get one.
import { posix } from 'node:path';
import { generatorProfileOf } from '../../api/generator-profile.js';
import { sharedDepth } from '../../api/generator-version.js';
import { kindTypesIn } from '../../api/kind-types.js';
import type { Project } from '../../go/project.js';
import { isAtLeast } from '../../syntax/markers/versions.js';
import { directoryOf, type Location, type SourceFile } from '../../workspace/source-file.js';
import type { Past } from '../generator.js';
import { dialectOf, type Dialect } from './dialect.js';
import { mayAskForDeepCopy, selectedIn } from './selection.js';
import { KEEPS_ALIASES, LOOKS_INTO_ALIASES } from './shapes.js';
import { COPIES_MAP_VALUE, KEEPS_POINTED_NAME } from './statements.js';

export interface Target {
  readonly project: Project;
  readonly directory: string;
  readonly path: string;
  readonly dialect: Dialect;
  /** The committed file, or else the deleted one or the sibling whose header a new one takes. */
  readonly model: SourceFile;
  readonly source: Location;
  /** The other files of its generator in its module, nearest first. */
  siblings(): SourceFile[];
}

const USUAL_NAME = 'zz_generated.deepcopy.go';

export function targetsOf(project: Project, past: Past | undefined): Target[] {
  const files = project.snapshot.files.filter(
    (file) => dialectOf(file) && !/(^|\/)(testdata|vendor)\//.test(file.path),
  );
  const moduleOf = (directory: string): unknown => project.modules.moduleOf(directory);
  const near = (directory: string): SourceFile[] =>
    files
      .filter((file) => file.directory !== directory && moduleOf(file.directory) === moduleOf(directory))
      .sort((a, b) => sharedDepth(b.directory, directory) - sharedDepth(a.directory, directory));
  const targetAt = (directory: string, model: SourceFile): Target => {
    const dialect = dialectOf(model) as Dialect;
    const sources = project.packages.get(directory)?.generatorFiles ?? [];
    const file = sources.find(mayAskForDeepCopy) ?? sources[0] ?? model;
    return {
      project,
      directory,
      path: posix.join(directory, posix.basename(model.path)),
      dialect,
      model,
      source: { file, span: file.go.packageClause?.nameSpan ?? { start: 0, end: 0 } },
      siblings: () => near(directory).filter((each) => dialectOf(each) === dialect),
    };
  };

  // A generator is given a tree of versions, so a package beside those that it has served is among its inputs.
  const treeOf = (directory: string): string => directoryOf(directoryOf(directory)) || directoryOf(directory);
  const trees = new Set(files.map(({ directory }) => treeOf(directory)));
  const served = new Set(files.map(({ directory }) => directory));
  const added = [...project.packages.values()].flatMap((goPackage) => {
    const { directory } = goPackage;
    const isCandidate = !served.has(directory) && (trees.has(treeOf(directory)) || kindTypesIn(goPackage).length > 0);
    if (!isCandidate || !goPackage.files.some(mayAskForDeepCopy)) return [];
    if (goPackage.filesWith(') DeepCopyObject() ').length > 0) return [];
    const deleted = past?.file(posix.join(directory, USUAL_NAME));
    const sibling = near(directory).find((file) => treeOf(file.directory) === treeOf(directory));
    const model = deleted && dialectOf(deleted) ? deleted : sibling;
    const target = model && targetAt(directory, model);
    const hasObjects = target && selectedIn(goPackage, target.dialect).some(({ interfaces }) => interfaces.length > 0);
    return hasObjects && !project.snapshot.file(target.path) ? target : [];
  });
  return [...files.map((file) => targetAt(file.directory, file)), ...added];
}

/** The answer of the releases of controller-gen from the first version up to, but not including, the second. */
const RELEASES = [
  [COPIES_MAP_VALUE, 'yes', 'v0.14.0', 'v1.0.0'],
  [KEEPS_ALIASES, 'yes', 'v0.18.0', 'v1.0.0'],
  [LOOKS_INTO_ALIASES, 'no', 'v0.18.0', 'v0.24.0'],
  [KEEPS_POINTED_NAME, 'no', 'v0.0.0', 'v0.19.0'],
  [KEEPS_POINTED_NAME, 'yes', 'v0.22.0', 'v1.0.0'],
] as const;

/** What the pinned release is known to do. The rest is left to the committed file. */
export function presumedFor({ dialect, source }: Target): Map<string, string> {
  const { version, known } = generatorProfileOf(source.file);
  const releases = dialect === 'controller-gen' && known ? RELEASES : [];
  return new Map(
    releases
      .filter(([, , from, to]) => isAtLeast(version, from) && !isAtLeast(version, to))
      .map(([question, answer]) => [question, answer]),
  );
}
