// What the definitions file and the model names have in common as outputs.
import { nameLocation, type DeclaredType, type GoPackage } from '../../go/package.js';
import { projectOf } from '../../go/project.js';
import type { Snapshot } from '../../workspace/snapshot.js';
import type { SourceFile } from '../../workspace/source-file.js';
import { commandFor } from '../../layers/commands.js';
import { generatedTextOf } from '../generated-text.js';
import type { Discrepancy, History, Outcome, Output } from '../generator.js';
import { partsOf } from './definition.js';
import { reconcileEntries, type EntrySource } from './entries.js';

export interface GeneratedFile extends EntrySource {
  readonly file: SourceFile;
  readonly packages: readonly GoPackage[];
  /** Why the file's form is not understood. */
  whyIrregular(text: string): string | undefined;
  /** Why it is stale in a way that the workspace's types do not show. */
  whyOutdated?(): string | undefined;
  /** The text with its entries in the generator's order. */
  sorted?(text: string): string;
  /** The text with these entries replaced, added and removed. */
  changed(text: string, changes: ReadonlyMap<string, string | null>): string | { cause: string };
  declarationOf(type: string): DeclaredType | undefined;
}

/** None if no package of the workspace goes into the file. */
export function outputsFor(snapshot: Snapshot, generated: GeneratedFile): Output[] {
  const { file, packages } = generated;
  const sources = packages.flatMap(({ generatorFiles }) => generatorFiles);
  const home = sources.find(({ path }) => /(^|\/)doc\.go$/.test(path)) ?? sources[0];
  if (!home) return [];

  const outcomeOf = (types: Snapshot, text: string, history?: History): Outcome => {
    const outdated = generated.whyOutdated?.();
    if (outdated) return { cause: outdated };
    const irregular = generated.whyIrregular(text);
    if (irregular) return history?.atLastChange()?.snapshot === types ? { unchecked: irregular } : { cause: irregular };
    const { changes, cause, unchecked, left } = reconcileEntries(generated, types, text, history);
    const ordered = orderRestored(generated, text, history);
    if (changes.size + left.length === 0)
      return ordered === text
        ? { unchecked }
        : { text: ordered, unchecked, differences: [{ clause: 'is out of order' }] };
    const committed = generated.committed(text);
    const differences = [...changes.keys(), ...left].map((key): Discrepancy => {
      const type = generated.declarationOf(key);
      const state = changes.get(key) === null ? 'still has' : committed.has(key) ? 'is out of date for' : 'lacks';
      return { clause: `${state} ${partsOf(key).name}`, at: type && nameLocation(type) };
    });
    // Entries refer to each other, so with only some of them changed the file might not compile.
    const changed = cause ? { cause } : generated.changed(ordered, changes);
    return { ...(typeof changed === 'string' ? { text: changed } : changed), unchecked, differences };
  };

  const output: Output = {
    path: file.path,
    source: { file: home, span: home.go.packageClause ?? { start: 0, end: 0 } },
    command: commandFor(snapshot, file.path, 'openapi') ?? 'openapi-gen',
    inputs: () => directoriesBehind(snapshot, packages),
    produce: (types) => {
      const current = generatedTextOf(file);
      const { text, cause } = outcomeOf(types, current);
      return cause ? { cause } : (text ?? current);
    },
    reconcile: (current, history) => Promise.resolve(outcomeOf(snapshot, current, history)),
  };
  return [output];
}

/** A rename in place upsets the order. One that was committed may be that of another release. */
function orderRestored(generated: GeneratedFile, text: string, history: History | undefined): string {
  const sorted = generated.sorted?.(text) ?? text;
  const committed = sorted === text ? undefined : history?.atHead()?.text;
  return committed !== undefined && generated.sorted?.(committed) === committed ? sorted : text;
}

/** Those of the packages, and of the workspace's packages that their types may use. */
function directoriesBehind(snapshot: Snapshot, packages: readonly GoPackage[]): string[] {
  const project = projectOf(snapshot);
  const used = packages
    .flatMap(({ generatorFiles }) => generatorFiles.filter((file) => !file.isGenerated && file.includes('json:"')))
    .flatMap((file) => file.go.imports.flatMap(({ path }) => project.packageAt(path, file) ?? []));
  return [...new Set([...packages, ...used].map(({ directory }) => directory))].sort();
}
