import { define, PACKAGE, TYPE, value } from '../define.js';
import type { MarkerDefinition } from '../types.js';

export const protobufMarkers: readonly MarkerDefinition[] = define(
  { generators: ['go-to-protobuf'], grammar: 'gengo-old', targets: TYPE },
  [
    {
      name: 'k8s:protobuf-gen',
      grammar: 'gengo-raw',
      targets: PACKAGE,
      arguments: value('string', 'Whether the package is taken.', { suggestions: ['package', 'false'] }),
      summary: 'Generates protobuf messages and marshalling for the package.',
      example: '+k8s:protobuf-gen=package',
    },
    {
      name: 'protobuf',
      grammar: 'gengo-raw',
      arguments: value('boolean', 'Whether the type gets a message.'),
      summary: 'Forces a protobuf message for the type, or leaves the type out.',
      example: '+protobuf=false',
    },
    {
      name: 'protobuf.nullable',
      grammar: 'gengo-typed',
      arguments: value('boolean', 'Whether nil and empty differ.'),
      goTypes: ['array', 'map'],
      summary: 'Wraps a named slice or map in a message, so that nil and empty stay different on the wire.',
      example: '+protobuf.nullable=true',
    },
    {
      name: 'protobuf.as',
      arguments: value('string', 'The name of a Go type.'),
      summary: 'Gives the message the fields of another type.',
      example: '+protobuf.as=Timestamp',
    },
    {
      name: 'protobuf.embed',
      arguments: value('string', 'The name of a protobuf type.'),
      summary: 'Makes the message a single field of the given type.',
      example: '+protobuf.embed=string',
    },
    {
      name: 'protobuf.options',
      isPrefix: true,
      arguments: value('raw', 'The value of the option.'),
      repeatable: true,
      summary: 'Sets the message option whose name follows the dot. `marshal=false` leaves marshalling to you.',
      example: '+protobuf.options.marshal=false',
    },
  ],
);
