import type { Layer } from '../../../layers/layer.js';
import { ADMISSION } from '../paths.js';
import type { CalicoRegistry } from '../registry.js';
import { resourceSites } from '../roles.js';

export const admission: Layer<CalicoRegistry> = {
  id: 'admission',
  title: 'Admission policies',
  keyedByPlural: true,
  find: (registry) => resourceSites(registry, ADMISSION),
  required: 'It is optional.',
};
