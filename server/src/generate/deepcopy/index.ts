import { projectOf } from '../../go/project.js';
import { commandFor } from '../../layers/commands.js';
import type { Generator } from '../generator.js';
import { planOf } from './functions.js';
import { produce, reconcile } from './reconcile.js';
import { targetsOf } from './targets.js';

/** The deepcopy functions of each package, as deepcopy-gen or controller-gen's `object` writes them. */
export const deepCopies: Generator = {
  outputsOf: (snapshot, past) =>
    targetsOf(projectOf(snapshot), past).map((target) => ({
      path: target.path,
      source: target.source,
      command: commandFor(snapshot, target.path, 'deepcopy') ?? target.dialect,
      inputs: () => planOf(target.project, target.directory, target.dialect).directories,
      produce: (at) => produce(target, at),
      reconcile: (current, history) => Promise.resolve(reconcile(target, current, history)),
    })),
};
