import { ANYWHERE, define, value } from './define.js';
import type { MarkerDefinition } from './types.js';

export const ownMarkers: readonly MarkerDefinition[] = define(
  { generators: ['calico-lsp'], grammar: 'calico-lsp', targets: ANYWHERE },
  [
    {
      name: 'calico-lsp:ignore',
      arguments: value('string-list', 'The codes of findings, separated by commas.', { holds: 'rule-code' }),
      repeatable: true,
      summary: 'Silences the listed findings on the declaration, or on the line, below it. No generator reads it.',
      example: '+calico-lsp:ignore=unknown-marker',
    },
  ],
);
