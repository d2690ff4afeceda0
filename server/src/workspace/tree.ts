import { lstatSync, readdirSync, type Dirent, type Stats } from 'node:fs';
import { join, posix } from 'node:path';
import { finished, type Steps } from '../base/steps.js';
import { Checkout } from './checkout.js';
import { ignoreFile, isIgnored, type IgnoreRules } from './ignore-files.js';
import { SETTINGS_FILE } from './settings.js';
import { directoryOf, isWithin, SourceFile } from './source-file.js';

const SOURCE = /\.(go|[yY][aA]?[mM][lL]|patch|sh|bash)$|^(go\.mod|go\.work|PROJECT)$/;
const BUILD_FILE = /(?:Makefile|GNUmakefile|\.mk)$|controller-gen[^/]*(?:\/[^/]+)?\.sh$/;
const VENDOR = /(^|\/)vendor$/;
// Go skips names that start with a dot or an underscore.
const HIDDEN = /^[._]/;
const FOREIGN_DIRECTORY = /^(\.git|node_modules)$/;
// No build writes these, so a pattern that covers one was meant for its neighbours. A copy without git cannot say so.
const NEVER_IGNORED = /\.(toml|template|tmpl|tpl)$/;

/** What decides which entries of a directory count. */
interface Scope {
  readonly rules: IgnoreRules;
  readonly checkout: Checkout;
  /** An ignored directory is walked for the files that are tracked all the same. */
  readonly isIgnored: boolean;
}

type Add = (file: SourceFile, isSource: boolean) => void;

/** The files under a root that are the repository's own, as they are on disk. Symbolic links only yield copies, and are not followed. */
export class FileTree {
  /** The files that are analysed, and an unreadable one for each directory that cannot be listed. */
  readonly files = new Map<string, SourceFile>();
  /** The rest of the same directories, such as documents. */
  readonly others = new Map<string, SourceFile>();
  readonly directories = new Map<string, Scope>();
  /** Other worktrees of the repository, which hold a copy of everything. */
  private readonly worktrees = new Set<string>();

  private constructor(
    private readonly root: string,
    private readonly recursive: boolean,
    /** Walks hidden directories too. */
    private readonly everything: boolean,
  ) {}

  static *listed(root: string, recursive: boolean, everything = false): Steps<FileTree> {
    const tree = new FileTree(root, recursive, everything);
    yield* tree.walk('', undefined, tree.add);
    return tree;
  }

  /** Whether a file at this path is analysed, once it exists. */
  accepts(path: string): boolean {
    return isSource(path) && this.lists(path);
  }

  /** Whether a file at this path is listed, once it exists. */
  lists(path: string): boolean {
    const own = directoryOf(path);
    // Go uses a vendor directory whether or not git ignores it.
    if (VENDOR.test(own)) return path === `${own}/modules.txt` && this.directories.has(own);
    let directory = own;
    for (; !this.directories.has(directory); directory = directoryOf(directory)) {
      if (!directory || this.skips(directory) || VENDOR.test(directory) || this.worktrees.has(directory)) return false;
    }
    const scope = this.directories.get(directory) as Scope;
    if (path === SETTINGS_FILE || (this.everything && NEVER_IGNORED.test(path))) return true;
    return !(scope.isIgnored || isIgnored(scope.rules, path)) || scope.checkout.tracks(path);
  }

  /** False for a directory that is left out, or of which only some files count. */
  listsAllOf(directory: string): boolean {
    return this.directories.get(directory)?.isIgnored === false && !VENDOR.test(directory);
  }

  /** Reads files or directories again. True if anything that was known has changed. */
  refresh(paths: Iterable<string>): boolean {
    for (const { checkout } of this.directories.values()) checkout.forgetIndex();
    return [...paths].filter((path) => this.refreshOne(path)).length > 0;
  }

  private refreshOne(path: string): boolean {
    if (/(^|\/)\.gitignore$|\/\.git$/.test(path)) return this.refreshOne(directoryOf(path));
    if (path && !this.directories.has(directoryOf(path))) return this.refreshOne(directoryOf(path));

    const before = new Map<string, SourceFile>();
    const wasDirectory = this.directories.has(path);
    for (const files of [this.files, this.others]) {
      for (const known of wasDirectory ? files.keys() : [path]) {
        const file = files.get(known);
        if (file && isWithin(path, known) && files.delete(known)) before.set(known, file);
      }
    }
    for (const known of wasDirectory ? this.directories.keys() : []) {
      if (isWithin(path, known)) this.directories.delete(known);
    }

    let changed = false;
    const add: Add = (fresh, isSource) => {
      const old = before.get(fresh.path);
      const kept = old?.isUnchangedIn(fresh) ? old : undefined;
      this.add(kept ?? fresh, isSource);
      changed ||= !kept;
      before.delete(fresh.path);
    };
    finished(path ? this.visit(path, this.statOf(path), add) : this.walk('', undefined, add));
    return changed || before.size > 0;
  }

  private readonly add: Add = (file, isSource) => (isSource ? this.files : this.others).set(file.path, file);

  private skips(directory: string): boolean {
    const name = posix.basename(directory);
    if (!this.recursive || FOREIGN_DIRECTORY.test(name) || VENDOR.test(directoryOf(directory))) return true;
    if (!this.everything) return HIDDEN.test(name);
    // A hidden directory may hold another checkout, such as a worktree.
    return /(^|\/)[._]/.test(directory) && this.statOf(`${directory}/.git`) !== undefined;
  }

  private *visit(path: string, entry: Dirent | Stats | undefined, add: Add): Steps {
    const scope = this.directories.get(directoryOf(path));
    if (!scope || /(^|\/)\.git$/.test(path)) return;
    if (entry?.isFile() && this.lists(path)) add(SourceFile.onDisk(path, `${this.root}/${path}`), isSource(path));
    if (!entry?.isDirectory() || this.skips(path)) return;
    const ignored = !VENDOR.test(path) && (scope.isIgnored || isIgnored(scope.rules, `${path}/`));
    const mayHoldTemplates = this.everything && !HIDDEN.test(posix.basename(path));
    if (!ignored || mayHoldTemplates || scope.checkout.tracks(path))
      yield* this.walk(path, { ...scope, isIgnored: ignored }, add);
  }

  private *walk(directory: string, outer: Scope | undefined, add: Add): Steps {
    const entries = this.entriesOf(directory, add);
    if (!entries) return;
    const prefix = directory && `${directory}/`;
    const named = (name: string): Dirent | undefined => entries.find((entry) => entry.name === name);
    const dotGit = named('.git');
    if (directory && dotGit?.isFile() && this.isWorktree(directory)) return void this.worktrees.add(directory);
    this.worktrees.delete(directory);

    // A submodule has patterns and an index of its own.
    const isInner = outer && !(dotGit && (!outer.isIgnored || outer.checkout.tracks(directory)));
    const scope = isInner ? outer : this.scopeOfCheckout(prefix);
    const own = named('.gitignore')?.isFile() && ignoreFile(prefix, this.textOf(`${prefix}.gitignore`));
    this.directories.set(directory, own ? { ...scope, rules: [own, ...scope.rules] } : scope);
    for (const entry of entries) yield* this.visit(prefix + entry.name, entry, add);
    yield;
  }

  private scopeOfCheckout(prefix: string): Scope {
    const checkout = new Checkout(join(this.root, prefix), prefix);
    return { checkout, rules: checkout.excludes(), isIgnored: false };
  }

  private entriesOf(directory: string, add: Add): Dirent[] | undefined {
    try {
      return readdirSync(`${this.root}/${directory}`, { withFileTypes: true });
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      // A directory that has just been deleted is no fault.
      if (code === 'ENOENT' || code === 'ENOTDIR') return [];
      add(SourceFile.unreadable(directory || '(root)', `is a directory that cannot be listed (${code})`), true);
      return directory ? undefined : [];
    }
  }

  /** A submodule has a `.git` file too, and a root that is no checkout may be a folder of worktrees. */
  private isWorktree(directory: string): boolean {
    return /\/worktrees\/[^/]+$/.test(this.textOf(`${directory}/.git`)) && this.statOf('.git') !== undefined;
  }

  private textOf(path: string): string {
    return SourceFile.onDisk(path, join(this.root, path)).text;
  }

  private statOf(path: string): Stats | undefined {
    return unlessUnreadable(() => lstatSync(join(this.root, path)));
  }
}

function isSource(path: string): boolean {
  const name = path.slice(path.lastIndexOf('/') + 1);
  if (HIDDEN.test(name)) return path === SETTINGS_FILE;
  return SOURCE.test(name) || isBuildFile(path) || /(^|\/)vendor\/modules\.txt$/.test(path);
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
