import { define, PACKAGE, PACKAGE_OR_TYPE, value } from '../define.js';
import type { MarkerDefinition } from '../types.js';

export const applyConfigurationMarkers: readonly MarkerDefinition[] = define(
  { generators: ['applyconfiguration'], grammar: 'controller-gen', targets: PACKAGE, since: 'v0.18.0' },
  [
    {
      name: 'kubebuilder:ac:generate',
      targets: PACKAGE_OR_TYPE,
      arguments: value('boolean', 'Whether the builders are written.'),
      summary: 'Turns the typed builders for server-side apply on or off, for a package or a Kind.',
      example: '+kubebuilder:ac:generate=true',
    },
    {
      name: 'kubebuilder:ac:output:package',
      arguments: value('string', 'A folder, relative to this package.'),
      summary: 'Says where the builders for server-side apply go, in place of `applyconfiguration`.',
      example: '+kubebuilder:ac:output:package=apply',
    },
  ],
);
