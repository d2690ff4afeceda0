import { validationsIn, type Validation } from '../../api/cel/validations.js';
import type { Project } from '../../go/project.js';
import { memoizeWeakly } from '../../base/memoize.js';
import { unit } from '../units.js';

const validationsOf = memoizeWeakly((project: Project): Validation[] => project.sources.flatMap(validationsIn));

/** For findings on one XValidation marker. */
export const forEachValidation = unit(
  ({ project }) => validationsOf(project),
  (_, file) => (file.isGo && !file.isTest ? validationsIn(file) : []),
);
