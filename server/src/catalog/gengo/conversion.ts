import { ANYWHERE, define, PACKAGE, TYPE, value } from '../define.js';
import type { MarkerDefinition } from '../types.js';

export const conversionMarkers: readonly MarkerDefinition[] = define(
  { generators: ['conversion-gen'], grammar: 'gengo-raw', targets: PACKAGE },
  [
    {
      name: 'k8s:conversion-gen',
      targets: ANYWHERE,
      arguments: value('string', 'On a package, the import path of its peer; elsewhere, `false`.'),
      repeatable: true,
      summary: 'Generates conversions to and from the like-named types of another package, or leaves one out.',
      example: '+k8s:conversion-gen=example.com/api/internal',
    },
    {
      name: 'k8s:conversion-gen:explicit-from',
      targets: TYPE,
      arguments: value('string', 'A type, as import path, dot and name.', { suggestions: ['net/url.Values'] }),
      repeatable: true,
      summary: 'Generates a conversion to this type from an unrelated one, such as query parameters.',
      example: '+k8s:conversion-gen:explicit-from=net/url.Values',
    },
    {
      name: 'k8s:conversion-gen-external-types',
      arguments: value('string', 'An import path.'),
      summary: 'Takes the versioned types from another package, and writes the conversions in this one.',
      example: '+k8s:conversion-gen-external-types=example.com/api/v1',
    },
    {
      name: 'k8s:conversion-fn',
      targets: [],
      alsoOn: 'function',
      arguments: value('string', 'How the function is treated.', { values: ['copy-only', 'drop'] }),
      summary: 'Says that a hand-written conversion only copies, or that generated code should skip the field.',
      example: '+k8s:conversion-fn=copy-only',
    },
  ],
);
