import { posix } from 'node:path';
import type { GoPackage } from '../../go/package.js';
import { directoryOf } from '../../workspace/source-file.js';

interface Grouped {
  readonly group: string;
  readonly package: GoPackage;
}

/** The group without its domain: as much of it as its directory is named after, or else its first label. */
export function shortGroupOf({ group, package: { directory } }: Grouped): string {
  const parent = posix.basename(directoryOf(directory));
  return group.startsWith(`${parent}.`) ? parent : group.replace(/\..*/, '');
}

export function domainOf(api: Grouped): string {
  return api.group.slice(shortGroupOf(api).length + 1);
}
