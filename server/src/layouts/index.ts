// The one list of layouts. It reaches the engine in each snapshot's options.
import type { Layout } from '../layers/layout.js';
import { calico } from './calico/index.js';
import { giantSwarm } from './giantswarm/index.js';
import { kubebuilder } from './kubebuilder/index.js';
import { kubernetes } from './kubernetes/index.js';

export const layouts: readonly Layout[] = [calico, kubebuilder, giantSwarm, kubernetes];
