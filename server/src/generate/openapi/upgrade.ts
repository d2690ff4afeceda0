import { projectOf } from '../../go/project.js';
import { moduleIn } from '../../go/modules.js';
import type { Snapshot } from '../../workspace/snapshot.js';
import { isWithin, type SourceFile } from '../../workspace/source-file.js';
import type { Past } from '../generator.js';
import { haveSameText } from '../history.js';
import { definitionsFileOf } from './committed.js';
import { partsOf } from './definition.js';
import { definitionsOf } from './definitions.js';
import { outgrows } from './dialect.js';

/** Why an uncommitted change to go.mod has made a file of definitions stale, until the real generator rewrites it. */
export function upgradeSince(past: Past, snapshot: Snapshot, file: SourceFile): string | undefined {
  const { committed, packages } = definitionsOf(snapshot, file);
  const foreign = [...committed.packages.keys()].filter((path) => !packages.has(path));
  const module = projectOf(snapshot).modules.moduleOf(file.directory);
  const earlier = module && past.file(module.goMod.path);
  if (!earlier || haveSameText(earlier, module.goMod)) return undefined;
  if (outgrows(committed, earlier, module.goMod))
    return 'it is in the form of an older kube-openapi than go.mod now requires';
  const releaseOf = (version: string): string => version.split('.', 2).join('.');
  const upgraded = moduleIn(earlier).requirements.find(
    (old) =>
      foreign.some((path) => isWithin(old.module, path)) &&
      module.requirements.some((now) => now.module === old.module && releaseOf(now.version) !== releaseOf(old.version)),
  );
  const last = upgraded && past.file(file.path);
  if (!last) return undefined;
  const { functions } = definitionsFileOf(last, committed.importPath);
  const isRewritten = [...committed.functions].some(
    ([type, text]) => !packages.has(partsOf(type).importPath) && functions.get(type) !== text,
  );
  return isRewritten ? undefined : `it has the types of ${upgraded.module}, whose release has changed`;
}
