import { validationsIn, type Validation } from '../../model/cel/validations.js';
import type { Project } from '../../model/project.js';
import { memoizeWeakly } from '../../syntax/memoize.js';
import { unit } from '../units.js';

const validationsOf = memoizeWeakly((project: Project): Validation[] => project.sources.flatMap(validationsIn));

/** For findings on one XValidation marker. */
export const forEachValidation = unit(
  ({ project }) => validationsOf(project),
  (_, file) => (file.isGo && !file.isTest ? validationsIn(file) : []),
);
