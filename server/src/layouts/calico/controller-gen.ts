import type { PatchedGenerator } from '../../api/patched-generator.js';

const CALICO_MODULE = /^github\.com\/(projectcalico|tigera)\//;

const NUM_OR_STRING_PACKAGES = [
  'github.com/projectcalico/api/pkg/lib/numorstring',
  'github.com/projectcalico/libcalico-go/lib/numorstring',
  'github.com/tigera/api/pkg/lib/numorstring',
];

export const controllerGen: PatchedGenerator = {
  profile: 'calico',
  options: {
    allowFloats: true,
    intOrString: NUM_OR_STRING_PACKAGES.flatMap((path) =>
      ['NumOrString', 'Port', 'Protocol', 'DSCP'].map((name) => `${path}.${name}`),
    ),
    intOrStringPattern: '^.*',
    nullablePointerItems: true,
    prettier: true,
  },
  modules: CALICO_MODULE,
  directory: 'calico-controller-gen',
  // One build image generates Calico's API module, its v1 CRDs, and the operator that carries copies of them.
  stampedGroup: 'crd.projectcalico.org',
};
