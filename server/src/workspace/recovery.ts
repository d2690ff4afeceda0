import { lstatSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { Journal, journalName, parseJournalName } from './journal.js';
import { unlessUnreadable } from './tree.js';
import { isOfThisMachine, mayBeWriting } from './writer-process.js';

interface FoundJournal {
  readonly name: string;
  readonly id: string;
  readonly owner: string;
  readonly isRunning: boolean;
}

/** Rolls back or completes each write under a root whose process was killed. Gives what the user has to be told. */
export function recoverWrites(root: string): string[] {
  return journalsIn(root).flatMap((found) => {
    try {
      return recover(root, found) ?? [];
    } catch (error) {
      const { code = String(error) } = error as NodeJS.ErrnoException;
      // Another process has taken it over.
      if (code === 'ENOENT' && !journalsIn(root).some(({ id, isRunning }) => id === found.id && !isRunning)) return [];
      return `A write was interrupted, and cannot be rolled back (${code}), so some files may be half changed. The next command tries again.`;
    }
  });
}

/** The journal of a write that another process is making. */
export function runningWriteIn(root: string): string | undefined {
  return journalsIn(root).find(({ name, isRunning }) => isRunning && Journal.read(root, name) !== 'foreign')?.name;
}

function journalsIn(root: string): FoundJournal[] {
  return (unlessUnreadable(() => readdirSync(root)) ?? []).flatMap((name) => {
    const parsed = parseJournalName(name);
    const stats = parsed && unlessUnreadable(() => lstatSync(join(root, name)));
    return parsed && stats?.isFile() ? { ...parsed, name, isRunning: mayBeWriting(parsed.owner, stats.ctimeMs) } : [];
  });
}

function recover(root: string, { name, id, owner, isRunning }: FoundJournal): string | undefined {
  const read = Journal.read(root, name);
  if (read === 'foreign' || (read === 'unfinished' && !isRunning && !isOfThisMachine(owner)))
    return `${name} is not the journal of a write that was made in this directory, so it is ignored. Check the files for a half-made change, and delete it.`;
  if (isRunning) return `Another calico-lsp process is writing files here (see ${name}), so some may be half changed.`;
  if (read === 'unfinished') return void rmSync(join(root, name));

  // Of two processes that find it at once, only one can rename it.
  renameSync(join(root, name), join(root, journalName(id)));
  const journal = new Journal(root, id, read.content);
  if (read.isDone) {
    journal.finish();
    return 'A write was interrupted after it had changed every file. It has been completed.';
  }
  const left = journal.rollBack();
  const kept = left.length > 0 ? ` These have changed since, and are left as they are: ${left.join(', ')}.` : '';
  return `A write was interrupted, and has been rolled back. Run its command again.${kept}`;
}
