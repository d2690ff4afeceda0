import { posix } from 'node:path';
import { memoize, memoizeWeakly } from '../base/memoize.js';
import type { GoPackage } from '../go/package.js';
import { projectOf } from '../go/project.js';
import { isAtLeast } from '../syntax/markers/versions.js';
import type { Snapshot } from '../workspace/snapshot.js';
import type { SourceFile } from '../workspace/source-file.js';
import { pinFor, type StatedVersion } from './generator-pins.js';
import { patchedGeneratorsOf } from './patched-generator.js';

const ANNOTATION = /controller-gen\.kubebuilder\.io\/version: *["']?v(0\.\d+\.\d+)/;

/** What the repository says generates a package: the nearest pin, or else the stamp on the CRDs of its API group. */
export function statedVersionFor(snapshot: Snapshot, directory: string): StatedVersion | undefined {
  return pinFor(snapshot, directory) ?? stampedVersionFor(snapshot, directory);
}

/** Repositories also hold other projects' CRDs, so a stamp counts only for a group that the package or its module declares. */
function stampedVersionFor(snapshot: Snapshot, directory: string): StatedVersion | undefined {
  const { packages, modules } = projectOf(snapshot);
  const module = modules.moduleOf(directory);
  const neighbours = (): GoPackage[] =>
    [...packages.values()].filter((each) => module && modules.moduleOf(each.directory) === module);
  const stampsFor = (goPackage: GoPackage | undefined): StatedVersion[] => {
    const group = goPackage && groupNameOf(goPackage);
    return group ? stampsOf(snapshot)(group) : [];
  };
  const own = stampsFor(packages.get(directory));
  const depthOf = ({ file }: StatedVersion): number => sharedDepth(directory, file.path);
  // The CRD of a Kind that was removed keeps an old stamp.
  const found = own.length > 0 ? own : neighbours().flatMap(stampsFor);
  const shared = patchedGeneratorsOf(snapshot).find((each) => each.modules.test(module?.module ?? ''));
  return (found.length === 0 && shared ? stampsOf(snapshot)(shared.stampedGroup) : found).toSorted(
    (a, b) =>
      depthOf(b) - depthOf(a) || Number(isAtLeast(b.version, a.version)) - Number(isAtLeast(a.version, b.version)),
  )[0];
}

/** By group. Files that are named as controller-gen names them spare reading the others. */
const stampsOf = memoizeWeakly((snapshot: Snapshot) =>
  memoize((group: string): StatedVersion[] => {
    const candidates = crdFilesOf(snapshot);
    const named = candidates.filter(({ path }) => posix.basename(path).startsWith(`${group}_`));
    return (named.length > 0 ? named : candidates).flatMap((file) => {
      const stamp = stampIn(file);
      return stamp?.group === group ? [{ version: stamp.version, file }] : [];
    });
  }),
);

const groupNameOf = memoizeWeakly((goPackage: GoPackage) => goPackage.files.map(groupNameIn).find(Boolean));

const crdFilesOf = memoizeWeakly((snapshot: Snapshot) =>
  snapshot.files.filter((file) => file.isYaml && /crd|\.[a-z]+_[a-z\d]+\.yaml$/i.test(file.path)),
);

const groupNameIn = memoizeWeakly((file: SourceFile): string | undefined =>
  file.includes('+groupName=') ? /^\/\/\s*\+groupName="?([\w.-]+)/m.exec(file.text)?.[1] : undefined,
);

const stampIn = memoizeWeakly((file: SourceFile): { version: string; group: string } | undefined => {
  const head = file.head;
  const [version, group] = [ANNOTATION.exec(head)?.[1], /^ {2}group: *["']?([\w.-]+)/m.exec(head)?.[1]];
  return version && group ? { version: `v${version}`, group } : undefined;
});

export function sharedDepth(a: string, b: string): number {
  const [left, right] = [a.split('/'), b.split('/')];
  const depth = left.findIndex((segment, index) => segment !== right[index]);
  return depth < 0 ? left.length : depth;
}
