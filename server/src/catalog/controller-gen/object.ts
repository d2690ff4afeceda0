import { define, PACKAGE_OR_TYPE, TYPE, value } from '../define.js';
import type { MarkerDefinition } from '../types.js';

const RUNTIME_OBJECT = 'k8s.io/apimachinery/pkg/runtime.Object';

export const objectMarkers: readonly MarkerDefinition[] = define(
  { generators: ['object'], grammar: 'controller-gen', targets: PACKAGE_OR_TYPE },
  [
    {
      name: 'kubebuilder:object:generate',
      arguments: value('boolean', 'Whether the methods are written.'),
      summary: "Turns `DeepCopy` and `DeepCopyInto` on or off, for a package or a type. A type's own marker wins.",
      example: '+kubebuilder:object:generate=true',
    },
    {
      name: 'kubebuilder:object:root',
      targets: TYPE,
      arguments: value('boolean', 'Whether the type is a whole API object.'),
      summary: 'Adds `DeepCopyObject`, which makes the type a `runtime.Object`. A Kind and its List both need that.',
      example: '+kubebuilder:object:root=true',
      trap: 'It does not decide whether a CRD is made, and deepcopy-gen does not read it.',
    },
    {
      name: 'k8s:deepcopy-gen',
      generators: ['object', 'deepcopy-gen'],
      gengo: { grammar: 'gengo-raw', targets: PACKAGE_OR_TYPE },
      arguments: value('raw', '`package` on a package; `true` or `false` on a type.', {
        suggestions: ['package', 'true', 'false'],
      }),
      summary: 'Turns `DeepCopy` and `DeepCopyInto` on for every type of a package, or on or off for one type.',
      example: '+k8s:deepcopy-gen=package',
      trap: 'Two of them on one package or type stop deepcopy-gen. The old `,register` option does nothing.',
    },
    {
      name: 'k8s:deepcopy-gen:interfaces',
      generators: ['object', 'deepcopy-gen'],
      targets: TYPE,
      gengo: { grammar: 'gengo-raw', targets: TYPE },
      arguments: value('string', 'An interface, as import path, dot and name.', { suggestions: [RUNTIME_OBJECT] }),
      repeatable: true,
      summary: 'Adds a deep-copy method that returns the interface. A Kind and its List need it for `runtime.Object`.',
      example: `+k8s:deepcopy-gen:interfaces=${RUNTIME_OBJECT}`,
      trap: 'deepcopy-gen takes a comma list, which is an error for controller-gen. Repeat the marker instead.',
    },
  ],
);
