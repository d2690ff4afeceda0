import { EXTERNAL, type Type } from './resolved.js';

/** A package that declares one of these names itself is not provided for: looking would cost a search for each `string`. */
export const PREDECLARED: ReadonlyMap<string, Type> = new Map<string, Type>([
  ...'bool string byte rune int int8 int16 int32 int64 uint uint8 uint16 uint32 uint64 uintptr float32 float64 complex64 complex128'
    .split(' ')
    .map((name): [string, Type] => [name, { kind: 'basic', name }]),
  ['any', { kind: 'interface', name: 'any', methods: [], embeds: [] }],
  ['comparable', { kind: 'interface', name: 'comparable', methods: [], embeds: [] }],
  ['error', { kind: 'interface', name: 'error', methods: [], embeds: [EXTERNAL] }],
]);
