import { memoizeWeakly } from '../../base/memoize.js';
import { projectOf } from '../../go/project.js';
import type { Snapshot } from '../../workspace/snapshot.js';
import type { Generator } from '../generator.js';
import { outputsOfTree } from './outputs.js';
import { registriesOf } from './registry.js';
import { Run } from './run.js';
import { Tree } from './tree.js';

const runsOf = memoizeWeakly((snapshot: Snapshot) =>
  registriesOf(snapshot).map((registry) => new Run(new Tree(projectOf(snapshot), registry), snapshot)),
);

/** Apply configurations, as applyconfiguration-gen or controller-gen's `applyconfiguration` writes them. */
export const applyConfigurations: Generator = {
  outputsOf: (snapshot, past) => runsOf(snapshot).flatMap((run) => outputsOfTree(run, past)),
};
