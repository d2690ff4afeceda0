import { posix } from 'node:path';
import { memoizeWeakly } from '../../base/memoize.js';
import type { Snapshot } from '../../workspace/snapshot.js';
import type { SourceFile } from '../../workspace/source-file.js';
import type { Output } from '../generator.js';
import { reconcileLines } from '../merge.js';
import { crdModels } from './crd-models.js';
import { openApiModels } from './models.js';
import { attempt, type Run } from './run.js';
import { deriveSchema, SchemaFile } from './schema.js';

const schemaFileOf = memoizeWeakly((file: SourceFile) => new SchemaFile(file));

/** None where the generator is given no schema: internal.go then does not depend on the types. */
export function schemaOutputs(run: Run): Output[] {
  const file = run.snapshot.file(posix.join(run.tree.registry.directory, 'internal/internal.go'));
  if (!file?.isGenerated || schemaFileOf(file).entries.size === 0) return [];
  const derivedAt = memoizeWeakly((snapshot: Snapshot) =>
    attempt(() => {
      const [selection, committed] = [run.at(snapshot), schemaFileOf(file)];
      const known = [...committed.entries.keys()];
      const models = run.tree.isControllerGen ? crdModels(selection) : openApiModels(run.now, selection, known);
      return deriveSchema(selection, committed, models);
    }),
  );
  const output: Output = {
    path: file.path,
    source: run.source,
    command: run.command,
    inputs: () => run.now.directories,
    produce(snapshot) {
      const derived = derivedAt(snapshot);
      return 'text' in derived ? derived.text : derived;
    },
    async reconcile(current, history) {
      const now = derivedAt(run.snapshot);
      if ('cause' in now) {
        const before = history.atLastChange()?.snapshot;
        return before && run.at(before).shapes() === run.now.shapes() ? { unchecked: now.cause } : now;
      }
      const head = now.kept.size > 0 ? history.atHead()?.snapshot : undefined;
      const before = head && derivedAt(head);
      const changed = before && 'kept' in before && [...now.kept].find(([part]) => !before.kept.has(part));
      return changed ? { cause: changed[1] } : reconcileLines(output, run.snapshot, current, history);
    },
  };
  return [output];
}
