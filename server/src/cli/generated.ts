// How the states of generated files are reported and written, whichever generator they come from.
import { changesOf, whyLeft, type FileState } from '../generate/engine.js';
import { counted } from '../base/counted.js';
import { groupBy } from '../base/group-by.js';
import type { Workspace } from '../workspace/workspace.js';
import { writeChanges } from '../workspace/write.js';
import { placeOf } from './open.js';
import { notice, print, printable } from './terminal.js';

/** Names each difference. `noun` is what a file is called, and `writer` the command that updates it. */
export function reportStale(states: readonly FileState[], noun: string, writer: string): number {
  const stale = states.filter(({ status }) => status !== 'current');
  for (const { path, results } of stale) {
    const faulty = results.filter(({ text, cause }) => text !== undefined || cause);
    const lines = faulty.flatMap(({ differences = [{ clause: 'is stale' }] }) =>
      differences.map(({ at, clause }) => `${at ? `${at.file.path}:${placeOf(at).line}: ` : ''}${path} ${clause}.`),
    );
    for (const line of new Set(lines)) print(printable(line));
  }
  reportRest(states);
  const written = stale.filter(({ status }) => status === 'stale').flatMap(({ results }) => results);
  const commands = [...new Set(written.flatMap(({ output: { command } }) => (command ? `\`${command}\`` : [])))];
  const remedy =
    written.length > 0 ? ` Run ${[`\`${writer}\``, commands.join(' and ')].filter(Boolean).join(', or ')}.` : '';
  notice(`Checked ${counted(states.length, noun)}: ${stale.length} stale.${remedy}`);
  return stale.length > 0 ? 1 : 0;
}

/** Updates the stale files, all or none. `afterword` is said if there were any. */
export function writeStale(
  workspace: Workspace,
  states: readonly FileState[],
  noun: string,
  afterword: () => string,
): number {
  const changes = changesOf(workspace.snapshot, states);
  const done = `Updated ${changes.paths.length} of ${counted(states.length, noun)}.`;
  const summary = changes.isEmpty ? done : `${done} ${afterword()}`;
  writeChanges(workspace, changes);
  for (const path of changes.paths.sort()) print(printable(path));
  const isAnyLeft = reportRest(states);
  notice(summary);
  return isAnyLeft ? 1 : 0;
}

/** Names each file that is left, and says once for each reason what was not compared. True if a file is left. */
function reportRest(states: readonly FileState[]): boolean {
  const results = states.flatMap((state) => state.results);
  const left = new Set(results.flatMap((each) => (each.cause ? `${each.output.path} ${whyLeft(each)}` : [])));
  for (const line of left) notice(line);
  const unchecked = results.filter((each) => each.unchecked);
  for (const [reason, group] of groupBy(unchecked, (each) => each.unchecked)) {
    const [first, ...others] = new Set(group.map(({ output }) => output.path));
    const more = others.length > 0 ? ` (like ${others.length} more)` : '';
    notice(`${first}${more} was not compared in every detail: ${reason}.`);
  }
  return left.size > 0;
}
