import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { firstIndexWhere } from '../base/binary-search.js';
import { answerOf } from './git.js';
import { trackedPathsIn } from './git-index.js';
import { ignoreFile, type IgnoreRules } from './ignore-files.js';
import { SourceFile } from './source-file.js';

/**
 * What git knows about a directory that the disk does not tell. Git is not asked to list the directory: that is
 * slower than walking it, and leaves out the empty directories, which must be watched too.
 */
export class Checkout {
  /** Sorted. It is asked for only once a pattern has matched. */
  private tracked?: readonly string[];
  /** The absolute paths that `excludes` depends on, whether or not they exist. */
  excludeFiles: readonly string[] = [];

  constructor(
    private readonly directory: string,
    /** Its path from the root and a slash, or nothing at the root. */
    private readonly prefix: string,
  ) {}

  /** The patterns that hold beside those of `.gitignore` files: `info/exclude`, then the user's own. */
  excludes(): IgnoreRules {
    const { directory } = this;
    const own = '.git/info/exclude';
    this.excludeFiles = [join(directory, own)];
    // Patterns are relative to the top of the checkout.
    if (!existsSync(join(directory, '.git'))) return [];
    const fallback = join(process.env.XDG_CONFIG_HOME ?? join(homedir(), '.config'), 'git', 'ignore');
    const paths = [
      existsSync(join(directory, own)) ? own : answerOf(directory, ['rev-parse', '--git-path', 'info/exclude']),
      answerOf(directory, ['config', '--path', '--get', 'core.excludesFile']) ?? fallback,
    ];
    this.excludeFiles = paths.flatMap((path) => (path ? resolve(directory, path) : []));
    return this.excludeFiles.map((path) => ignoreFile(this.prefix, SourceFile.onDisk(path, path).text));
  }

  /** Whether the index has this path, or any below it. */
  tracks(path: string): boolean {
    const tracked = (this.tracked ??= trackedPathsIn(this.directory).sort());
    const own = path.slice(this.prefix.length);
    const firstFrom = (bound: string): string | undefined => tracked[firstIndexWhere(tracked, (each) => each >= bound)];
    return firstFrom(own) === own || (firstFrom(`${own}/`)?.startsWith(`${own}/`) ?? false);
  }

  forgetIndex(): void {
    this.tracked = undefined;
  }
}
