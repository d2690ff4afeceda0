import { existsSync, realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { localPaths } from './paths.js';

/** The git checkout that holds a directory. A home directory under git is dotfiles, not a project. */
export function checkoutOf(directory: string): string | undefined {
  return ancestorsOf(directory).find((each) => !localPaths.areSame(each, homedir()) && existsSync(join(each, '.git')));
}

/** The checkout that holds a directory or, without git, the outermost Go module or workspace that does. */
export function repositoryOf(directory: string): string | undefined {
  const isGoRoot = (each: string): boolean => ['go.mod', 'go.work'].some((name) => existsSync(join(each, name)));
  return checkoutOf(directory) ?? ancestorsOf(directory).findLast(isGoRoot);
}

/** Resolves symbolic links, also for a file that is not saved yet. */
export function realPathOf(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return dirname(path) === path ? path : join(realPathOf(dirname(path)), basename(path));
  }
}

export function entryTypeOf(path: string): 'directory' | 'file' | undefined {
  if (!existsSync(path)) return undefined;
  return statSync(path).isDirectory() ? 'directory' : 'file';
}

function ancestorsOf(directory: string): string[] {
  return dirname(directory) === directory ? [directory] : [directory, ...ancestorsOf(dirname(directory))];
}
