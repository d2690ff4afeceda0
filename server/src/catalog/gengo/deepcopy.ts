import { define, TYPE, value } from '../define.js';
import type { MarkerDefinition } from '../types.js';

/** deepcopy-gen's other tags are with controller-gen's `object` markers, because both read them. */
export const deepcopyMarkers: readonly MarkerDefinition[] = define(
  { generators: ['deepcopy-gen'], grammar: 'gengo-raw', targets: TYPE },
  [
    {
      name: 'k8s:deepcopy-gen:nonpointer-interfaces',
      arguments: value('boolean', 'Whether the methods take a value receiver.'),
      summary: 'Puts the methods that `:interfaces` adds on the type itself, instead of on a pointer to it.',
      example: '+k8s:deepcopy-gen:nonpointer-interfaces=true',
      trap: 'controller-gen takes it for `+k8s:deepcopy-gen` with the same value.',
    },
  ],
);
