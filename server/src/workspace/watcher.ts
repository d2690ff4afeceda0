import { watch, type FSWatcher } from 'node:fs';
import { posix } from 'node:path';
import type { Workspace } from './workspace.js';

/** Long enough for a branch switch to be seen as one change. */
const QUIET_MS = 60;
const POLL_MS = 3000;

/**
 * Keeps a workspace in step with the disk, since editors on Linux often send no file events. It watches each
 * indexed directory: a recursive watch would also take in every ignored file.
 */
export class Watcher {
  private readonly watchers = new Map<string, FSWatcher>();
  private readonly pending = new Set<string>();
  private quiet?: NodeJS.Timeout;
  private poll?: NodeJS.Timeout;

  constructor(
    private readonly workspace: Workspace,
    private readonly onChange: () => void,
  ) {
    this.watchNewDirectories();
  }

  notice(path: string): void {
    this.pending.add(path);
    clearTimeout(this.quiet);
    this.quiet = setTimeout(() => this.flush(), QUIET_MS).unref();
  }

  flush(): void {
    const paths = [...this.pending];
    if (paths.length === 0) return;
    this.pending.clear();
    // A directory that was replaced has a watcher that will never fire again.
    for (const path of paths) this.unwatch((directory) => directory === path || directory.startsWith(`${path}/`));
    let changed = this.workspace.refresh(paths);
    // Files may have arrived in a new directory before its watcher did.
    for (let added = this.watchNewDirectories(); added.length > 0; added = this.watchNewDirectories()) {
      changed = this.workspace.refresh(added) || changed;
    }
    if (changed) this.onChange();
  }

  close(): void {
    clearTimeout(this.quiet);
    clearInterval(this.poll);
    this.unwatch(() => true);
  }

  private watchNewDirectories(): string[] {
    const directories = new Set(this.workspace.directories);
    this.unwatch((directory) => !directories.has(directory));
    return [...directories].filter((directory) => !this.watchers.has(directory) && this.watch(directory));
  }

  private watch(directory: string): boolean {
    try {
      const watcher = watch(this.workspace.absolutePathOf(directory), { persistent: false }, (_event, name) =>
        this.notice(name ? posix.join(directory, name) : directory),
      );
      this.watchers.set(
        directory,
        watcher.on('error', () => this.notice(directory)),
      );
      return true;
    } catch (error) {
      const outOfWatches = /^(ENOSPC|EMFILE)$/.test((error as NodeJS.ErrnoException).code ?? '');
      if (outOfWatches) this.poll ??= setInterval(() => this.notice(''), POLL_MS).unref();
      return false;
    }
  }

  private unwatch(matches: (directory: string) => boolean): void {
    for (const [directory, watcher] of this.watchers) {
      if (matches(directory) && this.watchers.delete(directory)) watcher.close();
    }
  }
}
