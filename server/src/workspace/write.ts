import { randomUUID } from 'node:crypto';
import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import type { Move } from './moves.js';
import { isWithin, type SourceFile } from './source-file.js';
import type { Workspace } from './workspace.js';

const BYTE_ORDER_MARK = '\ufeff';

/** Why the files were left as they were. */
export class WriteError extends Error {}

/** What the disk has to know of a change set. */
export interface FileChanges {
  readonly deleted: ReadonlySet<SourceFile>;
  readonly moves: readonly Move[];
  readonly created: ReadonlyMap<string, string>;
  results(): ReadonlyMap<SourceFile, string>;
}

interface Staged {
  readonly file: SourceFile;
  readonly target: string;
  /** Holds the new text until it is renamed over the target. */
  readonly fresh: string;
  /** Holds the old text, so that undoing needs no room on the disk. */
  readonly backup: string;
}

/** Refuses what `writeChanges` is bound to refuse, without touching anything. */
export function checkWritable(workspace: Workspace, changes: FileChanges): void {
  const [files, created, { moves }] = [changes.results().keys(), changes.created.keys(), changes];
  for (const path of created) attempt(path, () => checkCreation(workspace, path));
  for (const { path } of files) attempt(path, () => checkPermission(workspace.absolutePathOf(path)));
  for (const move of moves) attempt(move.from, () => checkMove(workspace, move));
}

/**
 * Creates files, gives others new texts and then moves them: all of it or, with a WriteError, none. Each file keeps its mode, owner
 * and byte order mark.
 */
export function writeChanges(workspace: Workspace, changes: FileChanges): void {
  const [texts, { moves, created }] = [changes.results(), changes];
  const staged = [...texts.keys()].map((file): Staged => {
    const target = workspace.absolutePathOf(file.path);
    // A directory that is moved would take the temporary files with it.
    const moved = moves.find(({ from }) => isWithin(from, file.path));
    const beside = moved ? workspace.absolutePathOf(moved.from) : target;
    return { file, target, fresh: temporaryBeside(beside), backup: temporaryBeside(beside) };
  });
  const undo: [from: string, to: string][] = [];
  const made: string[] = [];
  holdSignals();
  try {
    for (const [path, text] of created) attempt(path, () => create(workspace, path, text, made));
    for (const each of staged)
      attempt(each.file.path, () => stage(workspace, each, texts.get(each.file) ?? each.file.text));
    for (const each of staged) {
      attempt(each.file.path, () => {
        readUnchanged(workspace, each);
        fs.renameSync(each.fresh, each.target);
        undo.unshift([each.backup, each.target]);
      });
    }
    for (const move of moves) {
      attempt(move.from, () => {
        const [from, to] = [workspace.absolutePathOf(move.from), workspace.absolutePathOf(move.to)];
        checkMove(workspace, move);
        fs.renameSync(from, to);
        undo.unshift([to, from]);
      });
    }
  } catch (error) {
    for (const [from, to] of undo) fs.renameSync(from, to);
    for (const path of made) fs.rmSync(path, { recursive: true, force: true });
    throw error;
  } finally {
    for (const path of staged.flatMap(({ fresh, backup }) => [fresh, backup])) {
      if (fs.existsSync(path)) fs.rmSync(path);
    }
  }
}

/** Node runs a listener only once the running code is done, so Ctrl-C cannot end the process half way through. */
function holdSignals(): void {
  const ignore = (): void => {};
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
    process.on(signal, ignore);
    setImmediate(() => process.off(signal, ignore));
  }
}

function attempt(path: string, step: () => void): void {
  try {
    step();
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw new WriteError(`${path} ${code ? `cannot be written (${code})` : message}. No file was changed.`);
  }
}

function checkPermission(target: string): void {
  // A buffer may have no file yet.
  const stats = fs.statSync(target, { throwIfNoEntry: false });
  if (!stats) return;
  // Renaming would get past a file's own permissions.
  if ((stats.mode & 0o222) === 0) throw new Error('is read-only');
  for (const path of [target, dirname(target)]) fs.accessSync(path, fs.constants.W_OK);
}

function checkCreation(workspace: Workspace, path: string): void {
  const target = workspace.absolutePathOf(path);
  if (workspace.pathOf(target) === undefined) throw new Error('is outside the root');
  if (fs.lstatSync(target, { throwIfNoEntry: false })) throw new Error('exists already');
  let directory = dirname(target);
  while (!fs.lstatSync(directory, { throwIfNoEntry: false })) directory = dirname(directory);
  if (fs.realpathSync(directory) !== directory) throw new Error('is reached through a symbolic link');
  fs.accessSync(directory, fs.constants.W_OK);
}

/** Notes what it makes, so that it can be taken away again. */
function create(workspace: Workspace, path: string, text: string, made: string[]): void {
  checkCreation(workspace, path);
  const target = workspace.absolutePathOf(path);
  const directory = fs.mkdirSync(dirname(target), { recursive: true });
  if (directory) made.push(directory);
  const descriptor = fs.openSync(target, 'wx');
  made.push(target);
  try {
    fs.writeFileSync(descriptor, text);
  } finally {
    fs.closeSync(descriptor);
  }
}

function checkMove(workspace: Workspace, { from, to }: Move): void {
  if (fs.lstatSync(workspace.absolutePathOf(to), { throwIfNoEntry: false }))
    throw new Error(`cannot be moved to ${to}, which exists already`);
  fs.accessSync(dirname(workspace.absolutePathOf(from)), fs.constants.W_OK);
}

/** The leading dot hides it from Go and from the index. */
function temporaryBeside(target: string): string {
  return join(dirname(target), `.calico-lsp-${randomUUID()}`);
}

function stage(workspace: Workspace, staged: Staged, text: string): void {
  const before = readUnchanged(workspace, staged);
  const { mode, uid, gid } = fs.statSync(staged.target);
  checkPermission(staged.target);
  const after = before.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK + text : text;
  for (const [path, content] of Object.entries({ [staged.fresh]: after, [staged.backup]: before })) {
    fs.writeFileSync(path, content, { flag: 'wx', mode: 0o600, flush: true });
    if (process.getuid?.() === 0) fs.chownSync(path, uid, gid);
    fs.chmodSync(path, mode & 0o7777);
  }
}

/** What is on disk, provided that it is inside the root and is still what the edits were made for. */
function readUnchanged(workspace: Workspace, { file, target }: Staged): string {
  if (workspace.pathOf(target) === undefined) throw new Error('is outside the root');
  if (fs.realpathSync(target) !== target) throw new Error('is reached through a symbolic link');
  const content = fs.readFileSync(target, 'utf8');
  if (file.problem || (content !== file.text && content !== BYTE_ORDER_MARK + file.text))
    throw new Error('has changed since it was read');
  return content;
}
