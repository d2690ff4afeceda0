// The files of one tree of apply configurations.
import { posix } from 'node:path';
import { withLineFeeds } from '../../base/line-endings.js';
import { nameLocation } from '../../go/package.js';
import { underlying, type Type } from '../../go/resolved.js';
import type { Snapshot } from '../../workspace/snapshot.js';
import type { Baseline, History, Outcome, Output, Past, Product } from '../generator.js';
import { pastInGit } from '../history.js';
import { reconcileLines, UNPROVEN } from '../merge.js';
import { typeCommentsOf } from './comments.js';
import { committedOf } from './committed.js';
import { configurationFile } from './file.js';
import { registryWith, sectionsIn } from './registry.js';
import { attempt, type Run } from './run.js';
import { schemaOutputs } from './schema-output.js';
import { Uncertain, type Target } from './tree.js';

export function outputsOfTree(run: Run, past: Past | undefined): Output[] {
  if (run.tree.targets.length === 0) return [];
  const registry = registryOutput(run);
  const history = (past ?? pastInGit(run.snapshot)).historyOf(registry);
  const configurations = run.tree.targets.flatMap((target) => {
    const names = [...run.now.namesIn(target), ...target.files.map((file) => committedOf(file).name ?? '')];
    return [...new Set(names.map((name) => name.toLowerCase()))].map((base) =>
      configurationOutput(run, target, base, history),
    );
  });
  return [...configurations, registry, ...schemaOutputs(run)];
}

function registryOutput(run: Run): Output {
  const { registry, targets } = run.tree;
  const text = (snapshot: Snapshot): string =>
    registryWith(registry, ({ apiPath }) => {
      const target = targets.find((each) => each.apiPath === apiPath);
      const names = target && run.at(snapshot).namesIn(target);
      if (names?.length === 0) throw new Uncertain(`${apiPath} has no Kind with a client any more`);
      return names;
    });
  const output: Output = {
    path: registry.path,
    source: run.source,
    command: run.command,
    inputs: () => run.now.directories,
    produce: (snapshot) => attempt(() => text(snapshot)),
    async reconcile(current, history) {
      const outcome = await reconcileLines(output, run.snapshot, current, history);
      const unseen = sectionsIn(registry).find(({ apiPath }) => targets.every((each) => each.apiPath !== apiPath));
      return unseen ? { unchecked: `the types of ${unseen.apiPath} are not in the workspace`, ...outcome } : outcome;
    },
  };
  return output;
}

/** A file is named after its type in lower case, so it stays where only the case of a name changes. */
function configurationOutput(run: Run, target: Target, base: string, ofRegistry: History): Output {
  const path = posix.join(target.directory, `${base}.go`);
  const file = target.files.find((each) => each.path === path);
  const selectedAt = (snapshot: Snapshot): ReturnType<typeof run.now.find> => run.at(snapshot).inFile(target, base);
  const selected = selectedAt(run.snapshot);
  const produce = (snapshot: Snapshot): Product => {
    const found = selectedAt(snapshot);
    return found ? attempt(() => configurationFile(run.at(snapshot), found, file && committedOf(file))) : null;
  };

  /** A type that had no file when the generator last ran is one that it passes over. */
  const produceMissing = (snapshot: Snapshot): Product => {
    const lacks = (baseline: Baseline | undefined): boolean => !!baseline && !selectedAt(baseline.snapshot);
    if (target.names.has(selected?.type.name ?? '') || lacks(ofRegistry.atHead())) return produce(snapshot);
    const baseline = ofRegistry.atLastChange();
    if (lacks(baseline)) return produce(snapshot);
    return !baseline || baseline.isFirst ? { cause: UNPROVEN } : null;
  };

  const reconcile = async (current: string, history: History): Promise<Outcome> => {
    const now = produce(run.snapshot);
    if (now === current) return {};
    // The generator deletes nothing, so a repository may hold a file that has long had no type.
    if (file && !target.names.has(committedOf(file).name ?? '') && !history.isNew()) {
      const head = history.atHead();
      const product = now === null ? null : produceMissing(run.snapshot);
      if (typeof product === 'string') return { text: product };
      if (now === null && !(head && selectedAt(head.snapshot))) return {};
    }
    if (now === null || typeof now === 'string') return reconcileLines(output, run.snapshot, current, history);
    const before = history.atLastChange()?.snapshot;
    const sourceAt = (snapshot: Snapshot): string => sourceOf(selectedAt(snapshot)?.type);
    return before && sourceAt(before) === sourceAt(run.snapshot) ? { unchecked: now.cause } : now;
  };

  const output: Output = {
    path,
    source: selected ? nameLocation(selected.type) : run.source,
    command: run.command,
    inputs: () => run.now.directories,
    produce: file ? produce : produceMissing,
    reconcile,
  };
  return output;
}

/** The declarations that a type's apply configuration is made of: its own, and those of the structs that it embeds. */
function sourceOf(type: Type | undefined, seen = new Set<object>()): string {
  if (type?.kind !== 'named' || seen.has(type.declaration)) return '';
  seen.add(type.declaration);
  const { file, declaration, definition } = type;
  const actual = underlying(type);
  const embedded = actual.kind === 'struct' ? actual.fields.filter((field) => field.embedded) : [];
  return [
    ...typeCommentsOf(type).flatMap(({ lines }) => lines),
    withLineFeeds(file.text.slice(declaration.start, declaration.end)),
    ...[definition, ...embedded.map((field) => field.type)].map((each) => sourceOf(each, seen)),
  ].join('\n');
}
