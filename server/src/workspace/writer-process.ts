// Which process a journal belongs to, and whether that is still running.
import { createHash } from 'node:crypto';
import { readFileSync, readlinkSync } from 'node:fs';
import { hostname } from 'node:os';
import { unlessUnreadable } from './tree.js';

/** A write takes seconds. A process of another machine or container cannot be asked, so it gets this long. */
const FOREIGN_WRITE_MILLISECONDS = 10 * 60_000;

/** The machine, the process id and its start time, fit for a file name. */
export function thisProcess(): string {
  return `${thisMachine()}-${process.pid}-${statusOf(process.pid)?.start ?? 0}`;
}

export function isOfThisMachine(owner: string): boolean {
  return owner.startsWith(`${thisMachine()}-`);
}

export function mayBeWriting(owner: string, since: number): boolean {
  if (!isOfThisMachine(owner)) return Date.now() - since < FOREIGN_WRITE_MILLISECONDS;
  const [, id, start] = owner.split('-');
  const pid = Number(id);
  // A write is synchronous, so this process is not in the middle of one.
  if (pid === process.pid) return false;
  const status = statusOf(pid);
  if (status) return status.start === start && !status.hasEnded;
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** Process ids mean something only within one namespace. */
function thisMachine(): string {
  const namespace = unlessUnreadable(() => readlinkSync('/proc/self/ns/pid')) ?? '';
  return createHash('sha256').update(`${hostname()} ${namespace}`).digest('hex').slice(0, 8);
}

/** Linux tells a process from a later one with its id, and from a killed one that its parent has not yet collected. */
function statusOf(pid: number): { start: string | undefined; hasEnded: boolean } | undefined {
  const stat = unlessUnreadable(() => readFileSync(`/proc/${pid}/stat`, 'utf8'));
  const fields = stat?.slice(stat.lastIndexOf(')') + 2).split(' ');
  return fields && { start: fields[19], hasEnded: fields[0] === 'Z' };
}
