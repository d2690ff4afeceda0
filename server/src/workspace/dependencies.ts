import { readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join, resolve } from 'node:path';
import { requirementsIn, type Requirement } from '../syntax/go-mod.js';
import { memoizeWeakly } from '../syntax/memoize.js';
import type { GoModule } from './modules.js';
import { isWithin, SourceFile } from './source-file.js';
import { unlessUnreadable } from './tree.js';

/** Large, and without a type that a schema could use. */
const IRRELEVANT = /_test\.go$|^[._]|^zz_generated|^generated\..*pb\.go$|^types_swagger_doc_generated/;

const requirementsOf = memoizeWeakly((goMod: SourceFile) =>
  requirementsIn(goMod.text).sort((a, b) => b.module.length - a.module.length),
);

/** The modules that may hold a package, likeliest first. */
export function providersOf({ goMod }: GoModule, importPath: string): Requirement[] {
  return requirementsOf(goMod).filter(({ module }) => isWithin(module, importPath));
}

/** The files of another module's package, under their absolute paths. None if it is not on disk. */
export function dependencyFiles(root: string, main: GoModule, importPath: string): SourceFile[] {
  if (/(^|\/)\.\.(\/|$)|\\/.test(importPath)) return [];
  const home = join(root, main.directory);
  const provided = providersOf(main, importPath).map(({ module, source, version }) =>
    join(
      version ? join(moduleCache(), caseEncoded(`${source}@${version}`)) : resolve(home, source),
      importPath.slice(module.length),
    ),
  );
  for (const directory of [join(home, 'vendor', importPath), ...provided]) {
    const paths = (unlessUnreadable(() => readdirSync(directory, { withFileTypes: true })) ?? [])
      .filter((entry) => entry.isFile() && entry.name.endsWith('.go') && !IRRELEVANT.test(entry.name))
      .map(({ name }) => join(directory, name));
    if (paths.length > 0) return paths.map((path) => SourceFile.onDisk(path.replaceAll('\\', '/'), path));
  }
  return [];
}

function moduleCache(): string {
  const { GOMODCACHE, GOPATH } = process.env;
  return GOMODCACHE || join(GOPATH?.split(delimiter)[0] || join(homedir(), 'go'), 'pkg', 'mod');
}

/** The cache has to work on file systems that ignore case. */
function caseEncoded(path: string): string {
  return path.replace(/[A-Z]/g, (letter) => `!${letter.toLowerCase()}`);
}
