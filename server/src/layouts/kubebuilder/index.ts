import { posix } from 'node:path';
import type { Layout } from '../../layers/layout.js';
import { KubebuilderRegistry } from './registry.js';

export const kubebuilder: Layout = {
  byPackage: {
    Registry: KubebuilderRegistry,
    fit({ snapshot }, { api, root, holds }) {
      const hasInfo = api.package.files.some((file) => file.path.endsWith('groupversion_info.go') && !file.isGenerated);
      if (snapshot.file(posix.join(root, 'PROJECT')) || hasInfo) return 'certain';
      const hasMarkers = holds('+kubebuilder:object:') && !holds('+k8s:deepcopy-gen=package');
      return holds('scheme.Builder') || hasMarkers ? 'possible' : undefined;
    },
  },
};
