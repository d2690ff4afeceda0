// Only plumbing that reads objects, settings and the index's names is run. It writes nothing and never looks at the
// working tree, so a repository's hooks and filters have no occasion to run. Its file monitor is turned off.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { directoryOf, type SourceFile } from './source-file.js';

/** Why a revision cannot be read. */
export class GitError extends Error {}

export interface TreeEntry {
  readonly mode: string;
  readonly id: string;
  /** Relative to the directory that was listed. */
  readonly path: string;
}

const SUBMODULE = '160000';
const SHA1_DIGITS = 40;

/** A hook that calls us has these set for its own directory. */
const LOCATING_VARIABLE = /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|PREFIX)$/;

export function git(directory: string, args: readonly string[], input = ''): { output?: Buffer; complaint: string } {
  const inherited = Object.entries(process.env).filter(([name]) => !LOCATING_VARIABLE.test(name));
  // A git that is too old to know the first still has no protocol to fetch with.
  const env = { ...Object.fromEntries(inherited), GIT_NO_LAZY_FETCH: '1', GIT_ALLOW_PROTOCOL: '', LC_ALL: 'C' };
  const { error, status, stdout, stderr } = spawnSync('git', ['-C', directory, '-c', 'core.fsmonitor=false', ...args], {
    env,
    input,
    maxBuffer: Infinity,
  });
  if (error && status === null) throw new GitError(`--base needs git, which could not be run (${error.message}).`);
  const complaint = /^(?:fatal|error): (.*)/m.exec(stderr.toString())?.[1] ?? '';
  return { output: status === 0 ? stdout : undefined, complaint };
}

/** What a command prints, without the last line end. Undefined if it fails, or there is no git. */
export function answerOf(directory: string, args: readonly string[]): string | undefined {
  try {
    return git(directory, args).output?.toString().replace(/\n$/, '');
  } catch {
    return undefined;
  }
}

export function commitOf(directory: string, revision: string): string {
  const args = ['rev-parse', '--verify', '--quiet', '--end-of-options', `${revision}^{commit}`];
  const commit = /^[^-]/.test(revision) ? git(directory, args).output?.toString().trim() : undefined;
  if (commit && /^[\da-f]+$/.test(commit)) return commit;
  const { output, complaint } = git(directory, ['rev-parse', '--is-shallow-repository']);
  if (!output) throw new GitError(`--base needs a git checkout, and git cannot read ${directory}: ${complaint}.`);
  const advice = output.includes('true') ? ' The clone is shallow: fetch that revision, or the whole history.' : '';
  throw new GitError(`There is no commit "${revision}" in this checkout.${advice}`);
}

/** What a commit has below the directory, or only directly in some directories below it. */
export function treeOf(directory: string, commit: string, only?: readonly string[]): GitTree {
  const { output } = git(directory, [
    'ls-tree',
    '-z',
    ...(only ? [commit, '--', ...only.map((each) => `${each || '.'}/`)] : ['-r', commit]),
  ]);
  if (!output) throw absentObjects();
  return new GitTree(output.toString());
}

/** The listing of a commit. It is searched as text, since most callers want a few of its thousands of entries. */
export class GitTree {
  constructor(private readonly listing = '') {}

  get isEmpty(): boolean {
    return this.listing === '';
  }

  get entries(): TreeEntry[] {
    return this.listing.split('\0').slice(0, -1).map(entryOf);
  }

  get submodules(): TreeEntry[] {
    return this.entriesWith(`${SUBMODULE} commit `).filter(({ mode }) => mode === SUBMODULE);
  }

  /** Without those of its subdirectories. */
  entriesIn(directory: string): TreeEntry[] {
    const below = directory ? this.entriesWith(`\t${directory}/`) : this.entries;
    return below.filter(({ path }) => directoryOf(path) === directory);
  }

  private entriesWith(needle: string): TreeEntry[] {
    const { listing } = this;
    const entries: TreeEntry[] = [];
    for (let at = listing.indexOf(needle); at >= 0; at = listing.indexOf(needle, at)) {
      const start = listing.lastIndexOf('\0', at) + 1;
      at = listing.indexOf('\0', at);
      entries.push(entryOf(listing.slice(start, at)));
    }
    return entries;
  }
}

/** From `mode type id`, a tab and the path. */
function entryOf(line: string): TreeEntry {
  const tab = line.indexOf('\t');
  return { mode: line.slice(0, 6), id: line.slice(line.lastIndexOf(' ', tab) + 1, tab), path: line.slice(tab + 1) };
}

/** Whether a file has an entry's content. Asking git instead would run the repository's clean filters. */
export function holds(file: SourceFile, { id }: TreeEntry): boolean {
  const { bytes, problem } = file;
  if (problem && bytes.length === 0) return false;
  const hash = createHash(id.length === SHA1_DIGITS ? 'sha1' : 'sha256');
  return hash.update(`blob ${bytes.length}\0`).update(bytes).digest('hex') === id;
}

/** The content of each entry, by its path. */
export function blobsOf(directory: string, entries: readonly TreeEntry[]): Map<string, Buffer> {
  const { output } = git(directory, ['cat-file', '--batch'], entries.map(({ id }) => `${id}\n`).join(''));
  if (!output) throw absentObjects();
  let offset = 0;
  return new Map(
    entries.map(({ path }) => {
      const start = output.indexOf('\n', offset) + 1;
      const size = / blob (\d+)\n$/.exec(output.toString('latin1', offset, start))?.[1];
      if (size === undefined) throw absentObjects();
      offset = start + Number(size) + 1;
      return [path, output.subarray(start, offset - 1)];
    }),
  );
}

function absentObjects(): GitError {
  return new GitError(
    'This clone lacks files of the base revision, and --base never fetches. In a partial clone, `git diff REV` gets them.',
  );
}
