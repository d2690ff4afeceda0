// How generated files are reported and written, whichever generator they come from.
import { counted } from '../base/counted.js';
import { diffOf } from '../edit/diff.js';
import type { GeneratedFiles, GeneratedUpdate } from '../service/index.js';
import type { Snapshot } from '../workspace/snapshot.js';
import type { Workspace } from '../workspace/workspace.js';
import { writeChanges } from '../workspace/write.js';
import { notice, print, printable } from './terminal.js';

/** Names each difference. `noun` is what a file is called, and `writer` the command that updates it. */
export function reportStale(files: GeneratedFiles, noun: string, writer: string): number {
  const { count, staleCount, differences, left, unchecked, commands } = files;
  for (const line of differences) print(printable(line));
  for (const line of [...left, ...unchecked]) notice(line);
  const theirs = commands?.map((command) => `\`${command}\``).join(' and ');
  const remedy = commands ? ` Run \`${writer}\`${theirs ? `, or ${theirs}` : ''}.` : '';
  notice(`Checked ${counted(count, noun)}: ${staleCount} stale.${remedy}`);
  return staleCount > 0 ? 1 : 0;
}

/** Updates the stale files, all or none. */
export function writeStale(workspace: Workspace, update: GeneratedUpdate, noun: string): number {
  const { changes, count, left, unchecked, afterword } = update;
  writeChanges(workspace, changes);
  for (const path of changes.paths.sort()) print(printable(path));
  for (const line of [...left, ...unchecked]) notice(line);
  notice(`Updated ${changes.paths.length} of ${counted(count, noun)}.${afterword ? ` ${afterword}` : ''}`);
  return left.length > 0 ? 1 : 0;
}

export function previewStale(snapshot: Snapshot, update: GeneratedUpdate, noun: string): number {
  const { changes, count, staleCount, left, unchecked } = update;
  process.stdout.write(diffOf(changes, snapshot.files));
  for (const line of [...left, ...unchecked]) notice(line);
  const remedy = changes.isEmpty ? '' : ' Nothing has been changed: --write applies this diff.';
  notice(`Checked ${counted(count, noun)}: ${staleCount} stale.${remedy}`);
  return staleCount > 0 ? 1 : 0;
}
