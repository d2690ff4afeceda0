import type { Layout } from '../../layers/layout.js';
import { KubernetesRegistry } from './registry.js';

export const kubernetes: Layout = { byPackage: { Registry: KubernetesRegistry, fit: () => 'fallback' } };
