import { lstatSync, readdirSync, type Dirent, type Stats } from 'node:fs';
import { join, posix } from 'node:path';
import { finished, type Steps } from '../syntax/steps.js';
import { ignoreFile, isIgnored, type IgnoreRules } from './ignore-files.js';
import { SETTINGS_FILE } from './settings.js';
import { directoryOf, isWithin, SourceFile } from './source-file.js';

const SOURCE = /\.(go|ya?ml|patch|sh|bash)$|^(go\.mod|go\.work|PROJECT)$/;
const VENDOR = /(^|\/)vendor$/;
const BUILD_FILE = /(?:Makefile|GNUmakefile|\.mk)$|controller-gen[^/]*(?:\/[^/]+)?\.sh$/;
// Go skips names that start with a dot or an underscore; the other holds other people's code.
const SKIPPED_DIRECTORY = /^[._]|^node_modules$/;

// No build writes these, so a pattern that covers one was meant for its neighbours: git tracks it all the same.
const NEVER_IGNORED = /\.(toml|template|tmpl|tpl)$/;
const FOREIGN_DIRECTORY = /^(\.git|vendor|node_modules)$/;

/** The source files under a root, as they are on disk. Symbolic links are not followed: they only yield copies. */
export class FileTree {
  readonly files = new Map<string, SourceFile>();
  readonly directories = new Map<string, IgnoreRules>();
  /** Those that are walked all the same, for the files that are never ignored. */
  private readonly ignoredDirectories = new Set<string>();

  /** Other worktrees of the repository, which hold a copy of everything. */
  private readonly worktrees = new Set<string>();

  private constructor(
    private readonly root: string,
    private readonly recursive: boolean,
    /** Takes scripts, documents and hidden files too: all that is the repository's own. */
    private readonly everything: boolean,
  ) {}

  static *listed(root: string, recursive: boolean, everything = false): Steps<FileTree> {
    const tree = new FileTree(root, recursive, everything);
    yield* tree.visit('', undefined, (path) => tree.files.set(path, SourceFile.onDisk(path, `${root}/${path}`)));
    return tree;
  }

  /** Whether a file at this path is indexed, once it exists. */
  accepts(path: string): boolean {
    const name = path.slice(path.lastIndexOf('/') + 1);
    // Go uses a vendor directory whether or not git ignores it.
    if (VENDOR.test(directoryOf(path))) return name === 'modules.txt' && this.directories.has(directoryOf(path));
    const isSource = (SOURCE.test(name) || isBuildFile(path)) && (!/^[._]/.test(name) || path === SETTINGS_FILE);
    if (this.everything ? name === '.git' : !isSource) return false;
    let directory = directoryOf(path);
    for (; !this.directories.has(directory); directory = directoryOf(directory)) {
      if (!directory || this.skips(directory) || VENDOR.test(directory) || this.worktrees.has(directory)) return false;
    }
    if (this.everything && NEVER_IGNORED.test(name)) return true;
    if (this.ignoredDirectories.has(directory)) return false;
    return path === SETTINGS_FILE || !isIgnored(this.directories.get(directory) ?? [], path);
  }

  /** Reads a file or a directory again. True if anything that was known has changed. */
  refresh(path: string): boolean {
    if (/(^|\/)\.gitignore$|\/\.git$/.test(path)) return this.refresh(directoryOf(path));
    if (path && !this.directories.has(directoryOf(path))) return this.refresh(directoryOf(path));

    const before = new Map<string, SourceFile>();
    const wasDirectory = this.directories.has(path);
    for (const known of wasDirectory ? this.files.keys() : [path]) {
      const file = this.files.get(known);
      if (file && isWithin(path, known) && this.files.delete(known)) before.set(known, file);
    }
    for (const known of wasDirectory ? this.directories.keys() : []) {
      if (isWithin(path, known)) this.directories.delete(known);
    }

    let changed = false;
    const add = (found: string): void => {
      const [old, fresh] = [before.get(found), SourceFile.onDisk(found, `${this.root}/${found}`)];
      const kept = old?.isUnchangedIn(fresh) ? old : undefined;
      this.files.set(found, kept ?? fresh);
      changed ||= !kept;
      before.delete(found);
    };
    finished(this.visit(path, this.statOf(path), add));
    return changed || before.size > 0;
  }

  private skips(directory: string): boolean {
    if (VENDOR.test(directoryOf(directory))) return true;
    if (!this.everything) return !this.recursive || SKIPPED_DIRECTORY.test(posix.basename(directory));
    // A hidden directory may hold another checkout, such as a worktree.
    const isCheckout = (): boolean => /(^|\/)[._]/.test(directory) && this.statOf(`${directory}/.git`) !== undefined;
    return !this.recursive || FOREIGN_DIRECTORY.test(posix.basename(directory)) || isCheckout();
  }

  private *visit(path: string, entry: Dirent | Stats | undefined, add: (path: string) => void): Steps {
    if (!path) return yield* this.walk('', this.withPatterns([], '', '.git/info/exclude'), add);
    if (entry?.isFile() && this.accepts(path)) add(path);
    if (!entry?.isDirectory() || this.skips(path)) return;
    const rules = this.directories.get(directoryOf(path)) ?? [];
    if (this.ignoredDirectories.has(directoryOf(path)) || (!VENDOR.test(path) && isIgnored(rules, `${path}/`))) {
      if (!this.everything || SKIPPED_DIRECTORY.test(posix.basename(path))) return;
      this.ignoredDirectories.add(path);
    }
    yield* this.walk(path, rules, add);
  }

  private *walk(directory: string, inherited: IgnoreRules, add: (path: string) => void): Steps {
    const entries = unlessUnreadable(() => readdirSync(`${this.root}/${directory}`, { withFileTypes: true })) ?? [];
    const prefix = directory && `${directory}/`;
    const has = (name: string): boolean => entries.some((entry) => entry.name === name && entry.isFile());
    if (directory && has('.git') && this.isWorktree(directory)) return void this.worktrees.add(directory);
    this.worktrees.delete(directory);
    this.directories.set(directory, has('.gitignore') ? this.withPatterns(inherited, prefix, '.gitignore') : inherited);
    for (const entry of entries) yield* this.visit(prefix + entry.name, entry, add);
    yield;
  }

  /** A submodule has a `.git` file too, and a root that is no checkout may be a folder of worktrees. */
  private isWorktree(directory: string): boolean {
    return /\/worktrees\/[^/]+$/.test(this.textOf(`${directory}/.git`)) && this.statOf('.git') !== undefined;
  }

  private withPatterns(rules: IgnoreRules, prefix: string, name: string): IgnoreRules {
    return [ignoreFile(prefix, this.textOf(prefix + name)), ...rules];
  }

  private textOf(path: string): string {
    return SourceFile.onDisk(path, join(this.root, path)).text;
  }

  private statOf(path: string): Stats | undefined {
    return unlessUnreadable(() => lstatSync(join(this.root, path)));
  }
}

/** A file that may pin the version of controller-gen. */
export function isBuildFile(path: string): boolean {
  return BUILD_FILE.test(path);
}

/** Files vanish and lose their permissions while they are being listed. */
export function unlessUnreadable<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
