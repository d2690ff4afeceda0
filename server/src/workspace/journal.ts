// What a write is about to do, kept in a file at the root until it is done. It is read back like any other input.
import { createHash, randomBytes } from 'node:crypto';
import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { pathAfter, type Move } from './moves.js';
import { localPaths } from './paths.js';
import { directoryOf, isWithin } from './source-file.js';
import { unlessUnreadable } from './tree.js';
import { thisProcess } from './writer-process.js';

const DONE = '\ndone';

/** With the hashes of its contents. A new file has none before, and a deleted one none after. */
export interface JournalFile {
  readonly path: string;
  readonly before?: string;
  readonly after?: string;
}

export interface JournalContent {
  readonly files: readonly JournalFile[];
  readonly moves: readonly Move[];
  /** Those that are made for new files. */
  readonly directories: readonly string[];
}

export function hashOf(content: string | Buffer): string {
  return createHash('sha256').update(content).digest('hex');
}

export function journalName(id: string): string {
  return `.calico-lsp-write-${thisProcess()}-${id}`;
}

export function parseJournalName(name: string): { owner: string; id: string } | undefined {
  const [, owner, id] = /^\.calico-lsp-write-([\da-f]{8}-[1-9]\d{0,8}-\d+)-([\da-f]{16})$/.exec(name) ?? [];
  return owner && id ? { owner, id } : undefined;
}

export class Journal {
  private readonly path: string;

  constructor(
    private readonly root: string,
    private readonly id: string,
    private readonly content: JournalContent,
  ) {
    this.path = join(root, journalName(id));
  }

  static begin(root: string, content: JournalContent): Journal {
    const journal = new Journal(root, randomBytes(8).toString('hex'), content);
    const descriptor = fs.openSync(journal.path, 'wx', 0o600);
    try {
      // A journal that came with a clone or an archive is another file, and so has another number.
      const inode = String(fs.fstatSync(descriptor, { bigint: true }).ino);
      fs.writeFileSync(descriptor, JSON.stringify({ inode, ...content }));
      fs.fsyncSync(descriptor);
    } catch (error) {
      fs.rmSync(journal.path);
      throw error;
    } finally {
      fs.closeSync(descriptor);
    }
    return journal;
  }

  /** `unfinished` if it was cut off before anything else was written, and `foreign` if no write of ours made it here. */
  static read(root: string, name: string): { content: JournalContent; isDone: boolean } | 'unfinished' | 'foreign' {
    const path = join(root, name);
    const text = fs.readFileSync(path, 'utf8');
    const start = `{"inode":"${fs.statSync(path, { bigint: true }).ino}",`;
    if (!text.startsWith(start)) return start.startsWith(text) ? 'unfinished' : 'foreign';
    const content = unlessUnreadable(() => JSON.parse(text.split('\n')[0] ?? '') as JournalContent);
    if (!content) return 'unfinished';
    const isValid = unlessUnreadable(() =>
      [
        ...content.files.map((file) => file.path),
        ...content.moves.flatMap(({ from, to }) => [from, to]),
        ...content.directories,
      ].every((each) => isWritablePath(root, each)),
    );
    return isValid ? { content, isDone: text.endsWith(DONE) } : 'foreign';
  }

  /** Where a file's new or old content waits: near it, so on its file system, but in no directory that is made or moved. */
  temporaryOf(index: number, content: 'new' | 'old'): string {
    const { files, moves, directories } = this.content;
    const unsettled = [...directories, ...moves.flatMap(({ from, to }) => [from, to])];
    let directory = directoryOf(files[index]?.path ?? '');
    while (directory && unsettled.some((each) => isWithin(each, directory))) directory = directoryOf(directory);
    // The leading dot hides it from Go and from the index.
    return join(this.root, directory, `.calico-lsp-${this.id}-${index}.${content}`);
  }

  /** From here on, the write is not rolled back. */
  markDone(): void {
    fs.appendFileSync(this.path, DONE, { flush: true });
  }

  /** Tidies up after a write that is done. */
  finish(): void {
    const { files, moves } = this.content;
    this.removeTemporaries();
    for (const { path } of files.filter(({ after }) => after === undefined)) {
      let directory = directoryOf(pathAfter(moves, path));
      while (directory && this.removeIfEmpty(directory)) directory = directoryOf(directory);
    }
    fs.rmSync(this.path);
  }

  /**
   * Undoes whatever part was done, going by what is on disk, so that it can itself be interrupted. Gives the paths that
   * someone else has changed meanwhile, which it leaves as they are.
   */
  rollBack(): string[] {
    const { files, moves, directories } = this.content;
    const left: string[] = [];
    const isReplaced = (path: string): boolean =>
      moves.some(({ from }) => isWithin(from, path)) || files.some((file) => file.path === path && file.before);
    for (const { path, after } of files.filter(({ before }) => before === undefined)) {
      if (this.hashAt(path) === after && after) fs.rmSync(this.absolute(path));
      else if (this.exists(path) && !isReplaced(path)) left.push(path);
    }
    for (const directory of directories.toSorted().reverse()) this.removeIfEmpty(directory);
    for (const { from, to } of moves.toReversed()) {
      if (!this.exists(to)) continue;
      if (!this.exists(from) && isDirect(this.absolute(from))) fs.renameSync(this.absolute(to), this.absolute(from));
      else if (!isReplaced(to)) left.push(to);
    }
    for (const [index, { path, before, after }] of files.entries()) {
      if (before === undefined || this.hashAt(path) === before) continue;
      const [backup, target] = [this.temporaryOf(index, 'old'), this.absolute(path)];
      const isAsWritten = after === undefined ? isDirect(target) && !this.exists(path) : this.hashAt(path) === after;
      if (isAsWritten && hashOfFile(backup) === before) fs.renameSync(backup, target);
      else left.push(path);
    }
    this.removeTemporaries();
    fs.rmSync(this.path);
    return left;
  }

  private removeTemporaries(): void {
    for (const index of this.content.files.keys()) {
      for (const path of [this.temporaryOf(index, 'new'), this.temporaryOf(index, 'old')])
        if (statOf(path)?.isFile()) fs.rmSync(path);
    }
  }

  private removeIfEmpty(directory: string): boolean {
    const path = this.absolute(directory);
    const isEmpty = statOf(path)?.isDirectory() === true && fs.readdirSync(path).length === 0;
    if (isEmpty) fs.rmdirSync(path);
    return isEmpty;
  }

  private exists(path: string): boolean {
    return statOf(this.absolute(path)) !== undefined;
  }

  private hashAt(path: string): string | undefined {
    return hashOfFile(this.absolute(path));
  }

  private absolute(path: string): string {
    return join(this.root, path);
  }
}

/** Below the root, and not among git's own files, which can make it run commands. */
export function isWritablePath(root: string, path: string): boolean {
  return path !== '' && localPaths.under(root, join(root, path)) === path && !/(^|\/)\.git(\/|$)/i.test(path);
}

/** Whether its directory exists, and is reached through no symbolic link. */
export function isDirect(absolutePath: string): boolean {
  return unlessUnreadable(() => fs.realpathSync(dirname(absolutePath))) === dirname(absolutePath);
}

function statOf(absolutePath: string): fs.Stats | undefined {
  return isDirect(absolutePath) ? unlessUnreadable(() => fs.lstatSync(absolutePath)) : undefined;
}

function hashOfFile(absolutePath: string): string | undefined {
  return statOf(absolutePath)?.isFile() ? hashOf(fs.readFileSync(absolutePath)) : undefined;
}
