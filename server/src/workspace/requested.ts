import { readdirSync } from 'node:fs';
import { join, posix } from 'node:path';
import { finished } from '../base/steps.js';
import { entryTypeOf } from './roots.js';
import { directoryOf, isWithin } from './source-file.js';
import { FileTree, isBuildFile } from './tree.js';

const CHECKED = /\.(go|patch)$|(^|\/)(go\.mod|go\.work|PROJECT)$/;
const MANIFEST = /\.(ya?ml|json)$/i;

/** Whether a file has a format that some check reads. */
export function isCheckable(path: string): boolean {
  return CHECKED.test(path) || mayBeManifest(path) || isBuildFile(path);
}

export function mayBeManifest(path: string): boolean {
  return MANIFEST.test(path);
}

/** The files that naming a path asks for, also where it is hidden, ignored or vendored. A Go file needs its package. */
export function pathsNamedBy(root: string, path: string, tree: FileTree): string[] {
  if (entryTypeOf(join(root, path)) === 'file') {
    const directory = directoryOf(path);
    const lacksPackage = path.endsWith('.go') && !tree.files.has(path);
    const siblings = lacksPackage
      ? readdirSync(join(root, directory)).filter((name) => /^[^._].*\.go$/.test(name))
      : [];
    return [path, ...siblings.map((name) => posix.join(directory, name))];
  }
  const isListed = tree.listsAllOf(path);
  const { files, others } = isListed ? tree : finished(FileTree.listed(join(root, path), true));
  const paths = [...files.keys(), ...[...others.keys()].filter(mayBeManifest)];
  return isListed ? paths.filter((each) => isNamedAmong([path], each)) : paths.map((each) => posix.join(path, each));
}

const TEST_DIRECTORY = /(?:^|\/)(?:tests?|test[-_]?(?:data|files)|fixtures?|e2e|fv)\//;

/** Whether a relative path leads through a directory of tests, whose YAML is often invalid on purpose. */
export function isTestData(path: string): boolean {
  return TEST_DIRECTORY.test(path);
}

/** Naming a directory names the files below it, apart from their test data. Naming the root names none. */
export function isNamedAmong(named: readonly string[], path: string): boolean {
  return named.some((each) => each !== '' && isWithin(each, path) && !isTestData(path.slice(each.length)));
}
