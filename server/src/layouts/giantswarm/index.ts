import type { Layout } from '../../layers/layout.js';
import { namingConvention } from './naming-convention.js';
import { GiantSwarmRegistry } from './registry.js';

export const giantSwarm: Layout = {
  byPackage: { Registry: GiantSwarmRegistry, fit: (_, { holds }) => (holds('var knownTypes') ? 'likely' : undefined) },
  rules: [namingConvention],
};
