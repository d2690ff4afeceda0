import { posix } from 'node:path';
import { memoizeWeakly } from '../../base/memoize.js';
import type { Snapshot } from '../../workspace/snapshot.js';
import type { SourceFile } from '../../workspace/source-file.js';
import type { Output } from '../generator.js';
import { reconcileLines } from '../merge.js';
import { definitionsOf } from '../openapi/definitions.js';
import { attempt, type Run } from './run.js';
import { definitionsFileFor, deriveSchema, SchemaFile } from './schema.js';
import { Uncertain } from './tree.js';

const schemaFileOf = memoizeWeakly((file: SourceFile) => new SchemaFile(file));

/** None where the generator is given no schema: internal.go then does not depend on the types. */
export function schemaOutputs(run: Run): Output[] {
  const file = run.snapshot.file(posix.join(run.tree.registry.directory, 'internal/internal.go'));
  if (!file?.isGenerated || schemaFileOf(file).entries.size === 0) return [];
  const derivedAt = memoizeWeakly((snapshot: Snapshot) =>
    attempt(() => {
      if (run.tree.isControllerGen) throw new Uncertain('the schema that controller-gen puts in it is not derived');
      const source = definitionsFileFor(run.now);
      if (!source) throw new Uncertain('no generated OpenAPI file has the definitions of its Kinds');
      return deriveSchema(run.at(snapshot), schemaFileOf(file), definitionsOf(snapshot, source));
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
