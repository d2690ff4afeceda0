import { sharedDepth } from '../../api/generator-version.js';
import type { Project } from '../../go/project.js';
import { groupBy } from '../../base/group-by.js';
import { memoizeRecent, memoizeWeakly } from '../../base/memoize.js';
import type { Span } from '../../base/span.js';
import { documentSpans } from '../../syntax/yaml.js';
import { isArchive } from '../../workspace/archives.js';
import type { SourceFile } from '../../workspace/source-file.js';
import { crdTargetsOf, type CrdTarget } from './targets.js';

/** One YAML document that holds a CRD with its schema. */
export interface CrdCopy {
  readonly file: SourceFile;
  /** Finds it in any version of the file. */
  readonly partIn: (text: string) => Span | undefined;
}

const TEST_DATA =
  /(?:^|[-_.])(?:tests?|testing|testdata|e2e|fixtures?|golden|design|proposals?|third.party)(?:$|[-_.])/i;

/** By `Kind.group`. Read by pattern, so that no document is parsed before it is wanted. */
export const documentsIn = memoizeRecent((text: string) => {
  const found = documentSpans(text).flatMap((span) => {
    const document = text.slice(span.start, span.end);
    if (!/^kind: ["']?CustomResourceDefinition/m.test(document) || !document.includes('openAPIV3Schema')) return [];
    const [, indent = '', kind] = /^( {2,4})names:\r?\n(?:\1 .*\r?\n)*?\1 +kind: ["']?(\w+)/m.exec(document) ?? [];
    const group = new RegExp(`^${indent}group: ["']?([\\w.-]+)`, 'm').exec(document)?.[1];
    return kind && group ? { name: `${kind}.${group}`, span } : [];
  });
  return groupBy(found, ({ name }) => name);
}, 64);

/** Every document that holds a target's CRD, in its own file or a chart or bundle. This reads most YAML files. */
export const copiesOf = memoizeWeakly((project: Project): ReadonlyMap<CrdTarget, readonly CrdCopy[]> => {
  const { snapshot } = project;
  const targets = crdTargetsOf(project);
  const byName = groupBy(targets, ({ kind, group }) => `${kind}.${group}`);
  const copies = new Map(targets.map((target): [CrdTarget, CrdCopy[]] => [target, []]));
  const committed = new Set(targets.map((target) => target.committed));
  const types = targets.map(({ versions }) => versions[0].type.file);
  const homes = [...new Map(types.map((file) => [file.directory, file])).values()];
  // Past releases can be most of a repository's bytes.
  const isWanted = (file: SourceFile): boolean => committed.has(file) || homes.some((each) => isKeptInStep(file, each));
  for (const file of snapshot.files.filter((each) => each.isYaml && isWanted(each))) {
    if (!file.includes('CustomResourceDefinition') || !file.includes('openAPIV3Schema')) continue;
    for (const [name, documents] of documentsIn(file.text)) {
      const owner = ownerOf(file, byName.get(name) ?? []);
      if (!owner || (owner.committed !== file && snapshot.settings.excludes(file.path))) continue;
      for (const [index, { span }] of documents.entries()) {
        const partIn = (text: string): Span | undefined =>
          text === file.text ? span : documentsIn(text).get(name)?.[index]?.span;
        copies.get(owner)?.push({ file, partIn });
      }
    }
  }
  return copies;
});

/** A repository of several projects may have one Kind several times. A copy is of the nearest, if there is one. */
function ownerOf(file: SourceFile, targets: readonly CrdTarget[]): CrdTarget | undefined {
  const own = targets.find(({ committed }) => committed === file);
  if (own) return own;
  const depthOf = ({ versions }: CrdTarget): number => sharedDepth(file.directory, versions[0].type.file.path);
  const placed = targets.filter(({ committed }) => committed);
  const [nearest, next] = (placed.length > 0 ? placed : targets).toSorted((a, b) => depthOf(b) - depthOf(a));
  if (!nearest || (next && depthOf(next) === depthOf(nearest))) return undefined;
  return isKeptInStep(file, nearest.versions[0].type.file) ? nearest : undefined;
}

/** Archives and test data are not. The types may be test data themselves, so only the copy's own part of its path counts. */
function isKeptInStep({ path, directory }: SourceFile, types: SourceFile): boolean {
  const segments = path.split('/').slice(sharedDepth(directory, types.path));
  return !isArchive(path, types.path) && !segments.some((each) => TEST_DATA.test(each));
}
