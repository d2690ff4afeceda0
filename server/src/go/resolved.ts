// Go types with their names resolved. The parts of a type are worked out when they are read, so types may be recursive.
// Two objects can stand for one type: compare their `declaration` nodes.
import type { Field, Signature, Struct, TypeDeclaration } from '../syntax/go/ast.js';
import type { SourceFile } from '../workspace/source-file.js';

/** Far beyond any real chain of `type A B` or of embedded structs, and far below what would exhaust the stack. */
export const MAX_CHAIN = 64;

export type Type =
  | BasicType
  | NamedType
  | PointerType
  | SliceType
  | ArrayType
  | MapType
  | ChannelType
  | StructType
  | InterfaceType
  | FunctionType
  | TypeParameter
  | UnknownType;

export interface BasicType {
  readonly kind: 'basic';
  /** As written, so `byte` is not `uint8`. */
  readonly name: string;
}

/** A defined type or an alias. */
export interface NamedType {
  readonly kind: 'named';
  readonly name: string;
  /** Undefined where no go.mod gives one. */
  readonly importPath: string | undefined;
  readonly file: SourceFile;
  readonly declaration: TypeDeclaration;
  readonly typeArguments: readonly Type[];
  /** What stands to the right of its name, with the type arguments filled in. */
  readonly definition: Type;
  /** The lines of its doc comment, markers included. */
  readonly doc: readonly string[];
  /** Those that are declared with it as the receiver; with a name, only the one of that name. */
  methods(name?: string): Method[];
}

export interface PointerType {
  readonly kind: 'pointer';
  readonly element: Type;
}

export interface SliceType {
  readonly kind: 'slice';
  readonly element: Type;
}

export interface ArrayType {
  readonly kind: 'array';
  readonly element: Type;
  /** As written: `4`, `Size` or `...`. */
  readonly length: string;
}

export interface MapType {
  readonly kind: 'map';
  readonly key: Type;
  readonly element: Type;
}

export interface ChannelType {
  readonly kind: 'channel';
  readonly element: Type;
}

export interface StructType {
  readonly kind: 'struct';
  readonly file: SourceFile;
  readonly declaration: Struct;
  readonly fields: readonly StructField[];
}

export interface InterfaceType {
  readonly kind: 'interface';
  /** Only `any`, `error` and `comparable` have one. */
  readonly name?: string;
  readonly methods: readonly Method[];
  readonly embeds: readonly Type[];
}

export interface FunctionType {
  readonly kind: 'function';
  /** The last of a variadic function is a slice. */
  readonly parameters: readonly Type[];
  readonly results: readonly Type[];
  readonly variadic: boolean;
}

/** A type parameter that no type argument fills. */
export interface TypeParameter {
  readonly kind: 'parameter';
  readonly name: string;
  readonly constraint: Type;
}

/** A type whose declaration is not on disk, or that could not be worked out. */
export interface UnknownType {
  readonly kind: 'unknown';
  readonly importPath?: string;
  readonly name?: string;
  readonly typeArguments?: readonly Type[];
  /** It comes from a package that is out of sight, so neither it nor its parts are the workspace's. */
  readonly external: boolean;
}

export interface StructField {
  readonly kind: 'field';
  readonly name: string;
  readonly file: SourceFile;
  readonly declaration: Field;
  readonly embedded: boolean;
  readonly type: Type;
  /** The lines of its doc comment, markers included. */
  readonly doc: readonly string[];
  /** The value of one key of its tag. */
  tag(key: string): string | undefined;
}

export interface Method {
  readonly kind: 'method';
  readonly name: string;
  readonly file: SourceFile;
  readonly declaration: Signature;
  readonly pointerReceiver: boolean;
  readonly type: FunctionType;
}

export const UNKNOWN: UnknownType = { kind: 'unknown', external: false };
export const EXTERNAL: UnknownType = { kind: 'unknown', external: true };

/** The type that an alias stands for. Any other stands for itself. */
export function unalias(type: Type): Type {
  return followed(type, ({ declaration }) => declaration.alias);
}

/** The first type that is not named, along a chain of definitions. */
export function underlying(type: Type): Exclude<Type, NamedType> {
  return followed(type, () => true) as Exclude<Type, NamedType>;
}

/** `type A A` does not compile, but it can be typed. */
function followed(type: Type, follows: (type: NamedType) => boolean): Type {
  for (let steps = 0; type.kind === 'named' && follows(type); steps++)
    type = steps < MAX_CHAIN ? type.definition : UNKNOWN;
  return type;
}

/** The T of `*T`. Any other type stands for itself. */
export function dereferenced(type: Type): Type {
  const actual = unalias(type);
  return actual.kind === 'pointer' ? unalias(actual.element) : actual;
}

/** What is known of a field, element or result of an unknown type. What comes out of a generic may be anything. */
export function partOf({ external, typeArguments }: UnknownType): UnknownType {
  return external && !typeArguments?.length ? EXTERNAL : UNKNOWN;
}
