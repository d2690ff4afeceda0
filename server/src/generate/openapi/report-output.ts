// The list of API rule violations, where the generator overwrites it. Those of other modules' types stay as they are.
import { groupBy } from '../../base/group-by.js';
import type { Snapshot } from '../../workspace/snapshot.js';
import type { SourceFile } from '../../workspace/source-file.js';
import { partsOf } from './definition.js';
import { definitionsOf } from './definitions.js';
import type { Entries } from './entries.js';
import type { GeneratedFile } from './output.js';
import { GAP } from './print.js';
import { reportOf } from './report.js';
import { typeIn } from './violations.js';

function entriesOf(lines: readonly string[]): Entries {
  const byType = groupBy(lines.toSorted(), (line) => typeIn(line) ?? '');
  return new Map([...byType].map(([type, own]) => [type, own.join('\n')]));
}

/** `file` has the definitions. */
export function reportFile(snapshot: Snapshot, file: SourceFile): GeneratedFile | undefined {
  const report = reportOf(snapshot, file);
  if (report?.use !== 'written' || !report.list) return undefined;
  const { packages, types } = definitionsOf(snapshot, file);
  const linesOf = (text: string): string[] => text.split('\n').filter(Boolean);
  const isOwn = (line: string): boolean => packages.has(partsOf(typeIn(line) ?? '').importPath);
  return {
    file: report.list,
    packages: [...packages.values()],
    whyIrregular: (text) => (linesOf(text).every(typeIn) ? undefined : 'it has more than violations'),
    committed: (text) => entriesOf(linesOf(text).filter(isOwn)),
    derived(each) {
      const definitions = definitionsOf(each, file);
      const entries = [...definitions.types().keys()].flatMap((type) => {
        const lines = definitions.violationsOf(type)?.map(({ line }) => line) ?? [`${GAP}the type that defines it`];
        return lines.length > 0 ? [[type, lines.sort().join('\n')] as const] : [];
      });
      return new Map(entries);
    },
    changed(text, changes) {
      const kept = linesOf(text).filter((line) => !changes.has(typeIn(line) ?? ''));
      const lines = [...kept, ...[...changes.values()].flatMap((entry) => linesOf(entry ?? ''))];
      return lines
        .sort()
        .map((line) => `${line}\n`)
        .join('');
    },
    declarationOf: (type) => types().get(type),
  };
}
