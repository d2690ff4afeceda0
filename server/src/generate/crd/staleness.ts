import { committedCrdIn, undescribedCrdIn } from '../../api/crd-files.js';
import { deriveCrd } from '../../api/crd/definition.js';
import { isInDependency } from '../../api/dependencies.js';
import type { DeclaredType } from '../../go/package.js';
import type { Project } from '../../go/project.js';
import { crdQuery } from './crd-query.js';
import { differencesFrom, type Difference } from './differences.js';
import { crdOf } from './render.js';
import type { CrdTarget } from './targets.js';

const comparisonOf = crdQuery(compared);

function compared(project: Project, target: CrdTarget): readonly Difference[] {
  const { committed } = target;
  if (!committed) return [];
  const whole = crdOf(project, target);
  // Later steps often trim the types of other modules, so those are left unread, unless they are only the usual metadata.
  const isForeign = ({ file }: DeclaredType): boolean => isInDependency(file) && !file.path.includes('/apis/meta/v1/');
  const crd = whole.types.some(isForeign) ? deriveCrd(project, target) : whole;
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
