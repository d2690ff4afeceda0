import { committedCrdIn, undescribedCrdIn } from '../../api/crd-files.js';
import { deriveCrd } from '../../api/crd/definition.js';
import type { Project } from '../../go/project.js';
import { crdQuery } from './crd-query.js';
import { differencesFrom, type Difference } from './differences.js';
import type { CrdTarget } from './targets.js';

const comparisonOf = crdQuery(compared);

function compared(project: Project, target: CrdTarget): readonly Difference[] {
  const { committed } = target;
  if (!committed) return [];
  const crd = deriveCrd(project, target);
  const json = undescribedCrdIn(committed);
  if (json === undefined || differencesFrom(crd, json).length === 0) return [];
  // Where the types give no schema, other rules say why. A marker that cannot be applied leaves the rest true.
  if (crd.faults.some(({ remedy, isOfType, isElsewhere }) => isOfType || !(remedy ?? isElsewhere))) return [];
  // A default or an example may have a key named `description`, so the whole file has the last word.
  return differencesFrom(crd, committedCrdIn(committed) ?? null);
}

/** How a committed CRD differs from the types. It is compared again only after an edit to a file that feeds it. */
export function differencesOf(project: Project, target: CrdTarget): readonly Difference[] {
  return target.committed ? comparisonOf(project, target) : [];
}
