import { posix } from 'node:path';
import { requirementsIn } from '../syntax/go-mod.js';
import { isAtLeast } from '../syntax/markers/versions.js';
import { memoize, memoizeWeakly } from '../syntax/memoize.js';
import type { Snapshot } from '../workspace/snapshot.js';
import { isWithin, type SourceFile } from '../workspace/source-file.js';
import { isBuildFile } from '../workspace/tree.js';
import type { GoPackage } from './package.js';
import { projectOf } from './project.js';

/** A controller-gen release, and the file that names it. */
export interface StatedVersion {
  readonly version: string;
  readonly file: SourceFile;
}

const VARIABLE =
  /^[ \t]*(?:export[ \t]+)?CONTROLLER_?(?:TOOLS|GEN)_VER(?:SION)?[ \t]*[:?]*=[ \t]*["']?v?(0\.\d+\.\d+)/m;
const INSTALL = /^[^#\n]*\/controller-gen@v(0\.\d+\.\d+)/m;
const OWN_SCRIPT = /^VERSION=["']?v(0\.\d+\.\d+)/m;
const CONTROLLER_TOOLS = 'sigs.k8s.io/controller-tools';
const INDIRECT = /sigs\.k8s\.io\/controller-tools[ \t].*\/\/ *indirect/;
const ANNOTATION = /controller-gen\.kubebuilder\.io\/version: *["']?v(0\.\d+\.\d+)/;

export const CALICO_MODULE = /^github\.com\/(projectcalico|tigera)\//;

/** Such a directory serves the project above it. */
const TOOLING = /(?:^|\/)(?:internal\/tools|hack|tools|build|scripts|make)(?:\/.*)?$/;

/** What the repository says generates a package: the nearest pin, or else the stamp on the CRDs of its API group. */
export function statedVersionFor(snapshot: Snapshot, directory: string): StatedVersion | undefined {
  return pinsOf(snapshot).find(({ scope }) => isWithin(scope, directory)) ?? stampedVersionFor(snapshot, directory);
}

/** Innermost first. In one project a build file beats go.mod, which may only want the library. */
const pinsOf = memoizeWeakly((snapshot: Snapshot) => {
  const goMods = snapshot.files.filter(({ path }) => path === 'go.mod' || path.endsWith('/go.mod'));
  return [...snapshot.files.filter(({ path, isGo }) => !isGo && isBuildFile(path)), ...goMods]
    .flatMap((file) => {
      const version = pinIn(file);
      return version ? [{ version: `v${version}`, file, scope: file.directory.replace(TOOLING, '') }] : [];
    })
    .sort((a, b) => b.scope.length - a.scope.length);
});

const pinIn = memoizeWeakly((file: SourceFile): string | undefined => {
  const { path, text } = file;
  if (isBuildFile(path)) {
    const ownScript = path.includes('controller-gen') ? OWN_SCRIPT.exec(text) : undefined;
    return (ownScript ?? VARIABLE.exec(text) ?? INSTALL.exec(text))?.[1];
  }
  // Go marks the module of a `tool` line as indirect too.
  const isUsed = INDIRECT.test(text)
    ? text.includes('controller-tools/cmd/controller-gen')
    : text.includes(CONTROLLER_TOOLS);
  const required = isUsed ? requirementsIn(text).find(({ module }) => module === CONTROLLER_TOOLS) : undefined;
  // A fork need not behave like the release that it replaces.
  return required?.source === CONTROLLER_TOOLS ? /^v(0\.[1-9]\d*\.\d+)/.exec(required.version ?? '')?.[1] : undefined;
});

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
  // One build image generates Calico's API module, its v1 CRDs, and the operator that carries copies of them.
  const borrows = found.length === 0 && CALICO_MODULE.test(module?.module ?? '');
  return (borrows ? stampsOf(snapshot)('crd.projectcalico.org') : found).toSorted(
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
