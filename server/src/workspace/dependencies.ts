import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { SourceFile } from './source-file.js';
import { unlessUnreadable } from './tree.js';

/** A file that no snapshot holds, under its absolute path. */
export function fileOutside(path: string): SourceFile | undefined {
  return existsSync(path) ? SourceFile.onDisk(path.replaceAll('\\', '/'), path) : undefined;
}

/** The files of another module's package, tests aside, under their absolute paths. None if it is not on disk. */
export function dependencyFiles(directory: string): SourceFile[] {
  return (unlessUnreadable(() => readdirSync(directory, { withFileTypes: true })) ?? [])
    .filter((entry) => entry.isFile() && /^[^._].*(?<!_test)\.go$/.test(entry.name))
    .flatMap(({ name }) => fileOutside(join(directory, name)) ?? []);
}
