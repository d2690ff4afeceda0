import { randomUUID } from 'node:crypto';
import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import type { SourceFile } from './source-file.js';
import type { Workspace } from './workspace.js';

const BYTE_ORDER_MARK = '\ufeff';

/** Why the files were left as they were. */
export class WriteError extends Error {}

interface Staged {
  readonly file: SourceFile;
  readonly target: string;
  /** Holds the new text until it is renamed over the target. */
  readonly fresh: string;
  /** Holds the old text, so that undoing needs no room on the disk. */
  readonly backup: string;
}

/** Gives files new texts: all of them or, with a WriteError, none. Each keeps its mode, owner and byte order mark. */
export function writeTexts(workspace: Workspace, texts: ReadonlyMap<SourceFile, string>): void {
  const staged = [...texts.keys()].map((file): Staged => {
    const target = workspace.absolutePathOf(file.path);
    const [fresh, backup] = [temporaryBeside(target), temporaryBeside(target)];
    return { file, target, fresh, backup };
  });
  const replaced: Staged[] = [];
  const forEach = (step: (each: Staged) => void): void => {
    for (const each of staged) {
      try {
        step(each);
      } catch (error) {
        for (const { backup, target } of replaced) fs.renameSync(backup, target);
        const { code, message } = error as NodeJS.ErrnoException;
        throw new WriteError(
          `${each.file.path} ${code ? `cannot be written (${code})` : message}. No file was changed.`,
        );
      }
    }
  };
  try {
    forEach((each) => stage(workspace, each, texts.get(each.file) ?? each.file.text));
    forEach((each) => {
      readUnchanged(workspace, each);
      fs.renameSync(each.fresh, each.target);
      replaced.push(each);
    });
  } finally {
    for (const path of staged.flatMap(({ fresh, backup }) => [fresh, backup])) {
      if (fs.existsSync(path)) fs.rmSync(path);
    }
  }
}

/** The leading dot hides it from Go and from the index. */
function temporaryBeside(target: string): string {
  return join(dirname(target), `.calico-lsp-${randomUUID()}`);
}

function stage(workspace: Workspace, staged: Staged, text: string): void {
  const before = readUnchanged(workspace, staged);
  const { mode, uid, gid } = fs.statSync(staged.target);
  // Renaming would get past a file's own permissions.
  if ((mode & 0o222) === 0) throw new Error('is read-only');
  fs.accessSync(staged.target, fs.constants.W_OK);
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
