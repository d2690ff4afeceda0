import * as fs from 'node:fs';
import { dirname } from 'node:path';
import { hashOf, isDirect, isWritablePath, Journal } from './journal.js';
import { pathAfter, pathBefore, type Move } from './moves.js';
import { runningWriteIn } from './recovery.js';
import { directoryOf, type SourceFile } from './source-file.js';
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

/** A new file has no content before, and a deleted one none after. */
interface FileWrite {
  readonly path: string;
  readonly before?: string;
  readonly after?: string;
}

/** Refuses what `writeChanges` is bound to refuse, without touching anything. */
export function checkWritable(workspace: Workspace, changes: FileChanges): void {
  const { moves, deleted, created } = changes;
  const isVacated = (path: string, earlier: readonly Move[]): boolean =>
    pathAfter(earlier, path) !== path || [...deleted].some((file) => file.path === path);
  for (const path of created.keys()) if (!isVacated(path, moves)) attempt(path, () => checkCreation(workspace, path));
  for (const { path } of [...changes.results().keys(), ...deleted])
    attempt(path, () => checkPermission(workspace.absolutePathOf(path)));
  for (const [index, move] of moves.entries()) {
    const earlier = moves.slice(0, index);
    // One that depends on an earlier step can only be checked in its turn.
    if (!isVacated(move.to, earlier) && pathBefore(earlier, move.from) === move.from)
      attempt(move.from, () => checkMove(workspace, move));
  }
}

/**
 * Makes all of the changes or, with a WriteError, none. Each file keeps its mode, owner and byte order mark. If the
 * process is killed, the journal lets `recoverWrites` do the same.
 */
export function writeChanges(workspace: Workspace, changes: FileChanges): void {
  const { root } = workspace;
  const { moves } = changes;
  const files = fileWritesOf(workspace, changes);
  if (files.length + moves.length === 0) return;
  for (const path of [...files.map((file) => file.path), ...moves.flatMap(({ from, to }) => [from, to])])
    if (!isWritablePath(root, path)) throw new WriteError(`${path} is outside the root. No file was changed.`);
  checkWritable(workspace, changes);
  const running = attempt(root, () => runningWriteIn(root));
  if (running)
    throw new WriteError(`Another calico-lsp process is writing files here (see ${running}). No file was changed.`);

  holdSignals();
  const journal = attempt(root, () =>
    Journal.begin(root, {
      files: files.map(({ path, before, after }) => ({
        path,
        before: before === undefined ? undefined : hashOf(before),
        after: after === undefined ? undefined : hashOf(after),
      })),
      moves,
      directories: directoriesToMake(workspace, changes),
    }),
  );
  try {
    for (const [index, file] of files.entries()) attempt(file.path, () => stage(workspace, journal, index, file));
    commit(workspace, journal, files, moves);
    attempt(root, () => journal.markDone());
  } catch (error) {
    journal.rollBack();
    throw error;
  }
  journal.finish();
}

function fileWritesOf(workspace: Workspace, changes: FileChanges): FileWrite[] {
  const replacing = (file: SourceFile, text?: string): FileWrite => {
    const before = attempt(file.path, () => {
      const content = readDirectly(workspace, file.path);
      if (file.problem || (content !== file.text && content !== BYTE_ORDER_MARK + file.text)) throw changedError();
      return content;
    });
    const mark = before.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : '';
    return { path: file.path, before, after: text === undefined ? undefined : mark + text };
  };
  return [
    ...[...changes.deleted].map((file) => replacing(file)),
    ...[...changes.results()].map(([file, text]) => replacing(file, text)),
    ...[...changes.created].map(([path, after]) => ({ path, after })),
  ];
}

function directoriesToMake(workspace: Workspace, { created, moves }: FileChanges): string[] {
  const willExist = (path: string): boolean =>
    pathAfter(moves, pathBefore(moves, path)) === path &&
    fs.existsSync(workspace.absolutePathOf(pathBefore(moves, path)));
  const missingAbove = (path: string): string[] => {
    const directory = directoryOf(path);
    return !directory || willExist(directory) ? [] : [directory, ...missingAbove(directory)];
  };
  return [...new Set([...created.keys()].flatMap(missingAbove))];
}

/** The old content is kept too, so that undoing needs no room on the disk. */
function stage(workspace: Workspace, journal: Journal, index: number, { path, before, after }: FileWrite): void {
  const stats = before === undefined ? undefined : fs.statSync(workspace.absolutePathOf(path));
  for (const [role, content] of [['new', after] as const, ['old', before] as const]) {
    if (content === undefined) continue;
    const temporary = journal.temporaryOf(index, role);
    if (!isDirect(temporary)) throw new Error('is reached through a symbolic link');
    fs.writeFileSync(temporary, content, { flag: 'wx', mode: stats ? 0o600 : 0o666, flush: true });
    if (stats && process.getuid?.() === 0) fs.chownSync(temporary, stats.uid, stats.gid);
    if (stats) fs.chmodSync(temporary, stats.mode & 0o7777);
  }
}

function commit(workspace: Workspace, journal: Journal, files: readonly FileWrite[], moves: readonly Move[]): void {
  for (const [index, { path, before, after }] of files.entries()) {
    if (before === undefined) continue;
    attempt(path, () => {
      if (readDirectly(workspace, path) !== before) throw changedError();
      if (after === undefined) fs.rmSync(workspace.absolutePathOf(path));
      else fs.renameSync(journal.temporaryOf(index, 'new'), workspace.absolutePathOf(path));
    });
  }
  for (const move of moves) {
    attempt(move.from, () => {
      const [from, to] = [workspace.absolutePathOf(move.from), workspace.absolutePathOf(move.to)];
      checkMove(workspace, move);
      if (!isDirect(from) || !isDirect(to)) throw new Error('is reached through a symbolic link');
      fs.renameSync(from, to);
    });
  }
  for (const [index, { path, before }] of files.entries()) {
    if (before !== undefined) continue;
    attempt(path, () => {
      const target = workspace.absolutePathOf(path);
      checkCreation(workspace, path);
      fs.mkdirSync(dirname(target), { recursive: true });
      fs.renameSync(journal.temporaryOf(index, 'new'), target);
    });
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

function attempt<T>(path: string, step: () => T): T {
  try {
    return step();
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw new WriteError(`${path} ${code ? `cannot be written (${code})` : message}. No file was changed.`);
  }
}

function changedError(): Error {
  return new Error('has changed since it was read');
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

function checkMove(workspace: Workspace, { from, to }: Move): void {
  if (fs.lstatSync(workspace.absolutePathOf(to), { throwIfNoEntry: false }))
    throw new Error(`cannot be moved to ${to}, which exists already`);
  fs.accessSync(dirname(workspace.absolutePathOf(from)), fs.constants.W_OK);
}

function readDirectly(workspace: Workspace, path: string): string {
  const target = workspace.absolutePathOf(path);
  if (workspace.pathOf(target) === undefined) throw new Error('is outside the root');
  if (fs.realpathSync(target) !== target) throw new Error('is reached through a symbolic link');
  return fs.readFileSync(target, 'utf8');
}
