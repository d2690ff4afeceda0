// What the fronts are told about generated files, whichever generator they come from.
import { counted } from '../base/counted.js';
import { groupBy } from '../base/group-by.js';
import type { ChangeSet } from '../edit/change-set.js';
import { whyLeft, type FileState } from '../generate/engine.js';
import { placeAt } from '../workspace/place.js';

export interface GeneratedFiles {
  /** How many were compared, and how many of those are not current. */
  readonly count: number;
  readonly staleCount: number;
  /** These three have a sentence for each difference, each file that is left, and each reason for comparing less. */
  readonly differences: readonly string[];
  readonly left: readonly string[];
  readonly unchecked: readonly string[];
  /** The repository's own commands for the files that we could update. Undefined if there are no such files. */
  readonly commands?: readonly string[];
}

export interface GeneratedUpdate extends GeneratedFiles {
  readonly changes: ChangeSet;
  /** What to say once the changes are made, if there are any. */
  readonly afterword?: string;
}

export function generatedFilesOf(states: readonly FileState[]): GeneratedFiles {
  const stale = states.filter(({ status }) => status !== 'current');
  const results = states.flatMap((state) => state.results);
  const written = stale.filter(({ status }) => status === 'stale').flatMap((state) => state.results);
  const byReason = groupBy(
    results.filter((each) => each.unchecked),
    (each) => each.unchecked,
  );
  return {
    count: states.length,
    staleCount: stale.length,
    differences: stale.flatMap(differencesIn),
    left: [...new Set(results.flatMap((each) => (each.cause ? `${each.output.path} ${whyLeft(each)}` : [])))],
    unchecked: [...byReason].map(([reason, group]) => {
      const [first, ...others] = new Set(group.map(({ output }) => output.path));
      const more = others.length > 0 ? ` The same is true of ${counted(others.length, 'other file')}.` : '';
      return `${first} was not compared in every detail: ${reason}.${more}`;
    }),
    commands: written.length > 0 ? [...new Set(written.flatMap(({ output }) => output.command || []))] : undefined,
  };
}

function differencesIn({ path, results }: FileState): string[] {
  const faulty = results.filter(({ text, cause }) => text !== undefined || cause);
  const lines = faulty.flatMap(({ differences = [{ clause: 'is stale' }] }) =>
    differences.map(({ at, clause }) => `${at ? `${placeAt(at)}: ` : ''}${path} ${clause}.`),
  );
  return [...new Set(lines)];
}
