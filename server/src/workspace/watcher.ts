import { statSync, watch, type FSWatcher } from 'node:fs';
import { posix, sep } from 'node:path';
import { directoryOf, isWithin } from './source-file.js';
import { unlessUnreadable } from './tree.js';
import type { Workspace } from './workspace.js';

/** Long enough for a branch switch to be seen as one change. */
const QUIET_MS = 60;
/** A disk that is never quiet is still read this often. */
const MAX_WAIT_MS = 500;
const STAMP_MS = 1000;
const POLL_MS = 3000;

/**
 * These systems watch a tree with one handle, and on Windows a handle on a directory keeps those above it from being
 * renamed. Elsewhere Node.js would itself watch every file of the tree, the ignored ones too.
 */
const HAS_TREE_WATCH = process.platform === 'darwin' || process.platform === 'win32';

/** Keeps a workspace in step with the disk, since editors on Linux often send no file events. */
export class Watcher {
  private readonly watchers = new Map<string, FSWatcher>();
  private readonly pending = new Set<string>();
  /** By absolute path, for what no watch reports: the root itself, and git's exclude files. */
  private readonly stamps = new Map<string, string>();
  private directories = new Set<string>();
  private quiet?: NodeJS.Timeout;
  private overdue?: NodeJS.Timeout;
  private poll?: NodeJS.Timeout;
  private readonly stamping = setInterval(() => this.compareStamps(), STAMP_MS).unref();

  constructor(
    private readonly workspace: Workspace,
    private readonly onChange: () => void,
    private readonly watchesTree = HAS_TREE_WATCH && workspace.recursive,
  ) {
    this.watchNewDirectories();
    this.compareStamps();
  }

  notice(path: string): void {
    this.pending.add(path);
    clearTimeout(this.quiet);
    this.quiet = setTimeout(() => this.flush(), QUIET_MS).unref();
    this.overdue ??= setTimeout(() => this.flush(), MAX_WAIT_MS).unref();
  }

  flush(): void {
    this.compareStamps();
    this.stopWaiting();
    const paths = this.pending.has('') ? [''] : [...this.pending];
    // A directory that was replaced has a watcher that will never fire again.
    for (const path of this.pending) if (path) this.unwatch((directory) => isWithin(path, directory));
    this.pending.clear();
    if (paths.length === 0) return;
    let changed = this.workspace.refresh(paths);
    // Files may have arrived in a new directory before its watcher did.
    for (let added = this.watchNewDirectories(); added.length > 0; added = this.watchNewDirectories()) {
      changed = this.workspace.refresh(outermost(added)) || changed;
    }
    if (changed) this.onChange();
  }

  close(): void {
    this.stopWaiting();
    clearInterval(this.poll);
    clearInterval(this.stamping);
    this.unwatch(() => true);
  }

  private stopWaiting(): void {
    clearTimeout(this.quiet);
    clearTimeout(this.overdue);
    this.overdue = undefined;
  }

  private compareStamps(): void {
    const { root, excludeFiles } = this.workspace;
    for (const path of [root, ...excludeFiles]) {
      const [before, now] = [this.stamps.get(path), stampOf(path)];
      this.stamps.set(path, now);
      if (before === undefined || before === now) continue;
      if (path === root) this.unwatch(() => true);
      this.notice('');
    }
  }

  private watchNewDirectories(): string[] {
    this.directories = new Set(this.workspace.directories);
    this.unwatch((directory) => !this.directories.has(directory));
    const wanted = this.watchesTree ? [''] : [...this.directories];
    return wanted.filter((directory) => !this.watchers.has(directory) && this.watch(directory));
  }

  private watch(directory: string): boolean {
    try {
      const options = { persistent: false, recursive: this.watchesTree };
      const watcher = watch(this.workspace.absolutePathOf(directory), options, (event, name) => {
        const path = name ? posix.join(directory, name.replaceAll(sep, '/')) : directory;
        if (!name || this.matters(path, event)) this.notice(path);
      });
      watcher.on('error', () => {
        this.unwatch((each) => each === directory);
        this.notice(directory);
      });
      this.watchers.set(directory, watcher);
      return true;
    } catch (error) {
      const outOfWatches = /^(ENOSPC|EMFILE)$/.test((error as NodeJS.ErrnoException).code ?? '');
      if (outOfWatches) this.poll ??= setInterval(() => this.notice(''), POLL_MS).unref();
      return false;
    }
  }

  /** A new file announces itself with `rename`, so a file that changes without being listed is an ignored one. */
  private matters(path: string, event: string): boolean {
    if (!this.directories.has(directoryOf(path))) return false;
    return event === 'rename' || this.workspace.lists(path) || posix.basename(path) === '.gitignore';
  }

  private unwatch(matches: (directory: string) => boolean): void {
    for (const [directory, watcher] of this.watchers) {
      if (matches(directory) && this.watchers.delete(directory)) watcher.close();
    }
  }
}

/** Of a directory only the identity, since its entries are watched. A new one may get the inode of the old. */
function stampOf(path: string): string {
  const stats = unlessUnreadable(() => statSync(path, { throwIfNoEntry: false }));
  if (!stats) return '';
  return [stats.ino, stats.birthtimeMs, ...(stats.isDirectory() ? [] : [stats.mtimeMs, stats.size])].join();
}

function outermost(directories: readonly string[]): string[] {
  const all = new Set(directories);
  return directories.filter((directory) => !directory || !all.has(directoryOf(directory)));
}
