// A new import can change the aliases of others. So code is written and compared with each import's path in place of
// its alias, and gets its aliases last.
import { posix } from 'node:path';
import { GoFile } from '../../syntax/go/file.js';
import { aliasesFor, type AliasRule } from './aliases.js';

/** Go source cannot hold the delimiter. */
const PATH = /\0([^\0]*)\0/g;
const QUALIFIER = /\/\/.*|\/\*[^]*?\*\/|"[^"\\\n]*(?:\\.[^"\\\n]*)*"|`[^`]*`|(?<![\w]|[^.]\.)(\w+)(?=\.[A-Z])/g;

/** A name of another package, with the path in place of an alias. */
export function qualified(path: string, name: string): string {
  return `\0${path}\0.${name}`;
}

/** By path. An import without an alias is taken to be named after its directory. */
export function aliasesIn(text: string): Map<string, string> {
  return new Map(new GoFile(text).imports.map(({ path, alias }) => [path, alias ?? posix.basename(path)]));
}

/** Puts paths in place of the aliases in a file, or in a part of one. Comments and strings stay. */
export function withPaths(text: string, aliases: ReadonlyMap<string, string> = aliasesIn(text)): string {
  const paths = new Map([...aliases].map(([path, alias]) => [alias, `\0${path}\0`]));
  return text.replace(QUALIFIER, (match, alias?: string) => (alias && paths.get(alias)) ?? match);
}

/** In the order of their first use. */
export function pathsIn(text: string): string[] {
  return [...new Set(Array.from(text.matchAll(PATH), ([, path = '']) => path))];
}

/** The reverse of `withPaths`. A file's imports are then set with `withImports`. */
export function withAliases(text: string, aliases: ReadonlyMap<string, string>): string {
  return text.replace(PATH, (_, path: string) => aliases.get(path) ?? posix.basename(path));
}

/**
 * The aliases for the paths that a file uses `after` a change, given its `committed` aliases and the paths that it used
 * `before`, both in the generator's order. `rules` are those that its generator may follow, the likeliest first.
 * Undefined where no rule explains the committed aliases and a path is added or removed that competes for a name.
 */
export function aliasesAfterChange(
  committed: ReadonlyMap<string, string>,
  before: readonly string[],
  after: readonly string[],
  rules: readonly [AliasRule, ...AliasRule[]],
): Map<string, string> | undefined {
  const explains = (rule: AliasRule): boolean =>
    [...aliasesFor(before, rule)].every(([path, alias]) => (committed.get(path) ?? alias) === alias);
  const rule = rules.find(explains);
  if (rule) return aliasesFor(after, rule);
  const all = [...new Set([...before, ...after])];
  const competes = (path: string): boolean =>
    all.some((other) => other !== path && posix.basename(other) === posix.basename(path));
  const isCertain = all.every((path) => before.includes(path) === after.includes(path) || !competes(path));
  return isCertain ? aliasesFor(after, rules[0], committed) : undefined;
}
