// What a checkout tracks. Git is asked first. Where it is missing or will not run, as in another user's checkout, the
// index is read as data, since a tracked file that a pattern matches would otherwise go unchecked in silence.
import { readdirSync, readFileSync } from 'node:fs';
import { join, relative, resolve, sep } from 'node:path';
import { answerOf, type TreeEntry } from './git.js';
import { checkoutOf, entryTypeOf } from './roots.js';

export interface IndexEntry extends TreeEntry {
  /** A sparse checkout leaves it out. */
  readonly isSkipped: boolean;
}

const [HEADER_LENGTH, MODE_OFFSET, ID_OFFSET] = [12, 24, 40];
const [EXTENDED, SKIP_WORKTREE] = [0x4000, 0x4000];

export function trackedPathsIn(directory: string): string[] {
  if (!checkoutOf(directory)) return [];
  return answerOf(directory, ['ls-files', '-z'])?.split('\0') ?? storedEntriesIn(directory).map(({ path }) => path);
}

export function indexEntriesIn(directory: string): IndexEntry[] {
  const listed = answerOf(directory, ['ls-files', '--stage', '-t', '-z']);
  if (listed === undefined) return storedEntriesIn(directory);
  return [...listed.matchAll(/(\S) (\d+) (\w+) \d\t([^\0]*)\0/g)].map(([, tag, mode = '', id = '', path = '']) => ({
    isSkipped: tag === 'S',
    mode,
    id,
    path,
  }));
}

function storedEntriesIn(directory: string): IndexEntry[] {
  const top = checkoutOf(directory);
  if (top === undefined) return [];
  const prefix = `${relative(top, directory).replaceAll(sep, '/')}/`.replace(/^\/$/, '');
  try {
    const dotGit = join(top, '.git');
    const own = entryTypeOf(dotGit) === 'file' ? linkIn(dotGit, top) : dotGit;
    const common = entryTypeOf(join(own, 'commondir')) ? linkIn(join(own, 'commondir'), own) : own;
    const idLength = /objectformat *= *sha256/i.test(readFileSync(join(common, 'config'), 'utf8')) ? 32 : 20;
    return readdirSync(own)
      .filter((name) => /^(?:index$|sharedindex\.)/.test(name))
      .flatMap((name) => parseIndex(readFileSync(join(own, name)), idLength))
      .filter(({ path }) => path !== '' && path.startsWith(prefix))
      .map((entry) => ({ ...entry, path: entry.path.slice(prefix.length) }));
  } catch {
    // It is no repository that git itself could read, so nothing is tracked.
    return [];
  }
}

function linkIn(file: string, base: string): string {
  return resolve(base, readFileSync(file, 'utf8').replace('gitdir:', '').trim());
}

/** Versions 2 to 4 of the format that `git help gitformat-index` describes. */
function parseIndex(bytes: Buffer, idLength: number): IndexEntry[] {
  const isCompressed = bytes.readUInt32BE(4) === 4;
  const entries: IndexEntry[] = [];
  let path: Buffer = Buffer.alloc(0);
  for (let start = HEADER_LENGTH; entries.length < bytes.readUInt32BE(8);) {
    const flagsAt = start + ID_OFFSET + idLength;
    const isExtended = (bytes.readUInt16BE(flagsAt) & EXTENDED) !== 0;
    let at = flagsAt + (isExtended ? 4 : 2);
    // A compressed path says how much to drop from the end of the one before, in groups of seven bits.
    let dropped = isCompressed ? bytes.readUInt8(at) & 0x7f : path.length;
    while (isCompressed && bytes.readUInt8(at++) & 0x80) dropped = ((dropped + 1) << 7) | (bytes.readUInt8(at) & 0x7f);
    const end = bytes.indexOf(0, at);
    if (end < 0) break;
    path = Buffer.concat([path.subarray(0, path.length - dropped), bytes.subarray(at, end)]);
    entries.push({
      isSkipped: isExtended && (bytes.readUInt16BE(flagsAt + 2) & SKIP_WORKTREE) !== 0,
      mode: bytes.readUInt32BE(start + MODE_OFFSET).toString(8),
      id: bytes.toString('hex', start + ID_OFFSET, flagsAt),
      path: path.toString(),
    });
    start = isCompressed ? end + 1 : start + ((end - start + 8) & ~7);
  }
  return entries;
}
