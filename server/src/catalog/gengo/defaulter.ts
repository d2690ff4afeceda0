import { define, PACKAGE, PACKAGE_OR_TYPE, value } from '../define.js';
import type { MarkerDefinition } from '../types.js';

export const defaulterMarkers: readonly MarkerDefinition[] = define(
  { generators: ['defaulter-gen'], grammar: 'gengo-raw', targets: PACKAGE },
  [
    {
      name: 'k8s:defaulter-gen',
      targets: PACKAGE_OR_TYPE,
      alsoOn: 'function',
      arguments: value('raw', 'On a package, a field name; on a type, `true` or `false`; on a function, `covers`.', {
        suggestions: ['TypeMeta', 'true', 'false'],
      }),
      repeatable: true,
      summary: 'Generates functions that fill in defaults, for one type or for all types that have the named field.',
      example: '+k8s:defaulter-gen=TypeMeta',
    },
    {
      name: 'k8s:defaulter-gen-input',
      arguments: value('string', 'An import path.'),
      summary: 'Takes the types to default from another package, and writes the functions in this one.',
      example: '+k8s:defaulter-gen-input=example.com/api/v1',
    },
  ],
);
