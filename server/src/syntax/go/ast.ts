import type { Span } from '../../base/span.js';

/** `x`, `q.X` (with `qualifier`) or `f().X`. Only the imports tell a package from a variable. */
export interface Name extends Span {
  readonly kind: 'name';
  readonly name: string;
  readonly operand?: Node;
  readonly qualifier?: string;
}

export interface StringLiteral extends Span {
  readonly kind: 'string';
  readonly value: string;
}

/** A number, a rune, `true`, `false`, `nil` or `iota`. */
export interface BasicLiteral extends Span {
  readonly kind: 'literal';
  readonly text: string;
}

export interface Call extends Span {
  readonly kind: 'call';
  readonly callee: Node;
  readonly typeArguments: readonly Node[];
  readonly args: readonly Node[];
}

export interface Element extends Span {
  readonly key?: Node;
  readonly value: Node;
}

export interface Composite extends Span {
  readonly kind: 'composite';
  /** Absent where Go lets it be elided, inside another literal. */
  readonly type?: Node;
  readonly elements: readonly Element[];
}

/** `*T`, `*x` or `&x`; `[]T`. */
export interface Wrapper extends Span {
  readonly kind: 'pointer' | 'slice';
  readonly element: Node;
}

export interface ArrayType extends Span {
  readonly kind: 'array';
  readonly element: Node;
  /** As written. */
  readonly length: string;
}

export interface ChannelType extends Span {
  readonly kind: 'channel';
  readonly message: Node;
}

/** `x[a:b]`. */
export interface Slicing extends Span {
  readonly kind: 'slicing';
  readonly operand: Node;
}

export interface MapType extends Span {
  readonly kind: 'map';
  readonly key: Node;
  readonly element: Node;
}

/** `x[i]`, or a generic with its type arguments. */
export interface Index extends Span {
  readonly kind: 'index';
  readonly operand: Node;
  readonly indices: readonly Node[];
}

export interface Assertion extends Span {
  readonly kind: 'assertion';
  readonly operand: Node;
  readonly type: Node;
}

export interface Binary extends Span {
  readonly kind: 'binary';
  readonly operator: string;
  readonly left: Node;
  readonly right: Node;
}

export interface Assignment extends Span {
  readonly kind: 'assignment';
  readonly targets: readonly Node[];
  readonly values: readonly Node[];
}

export interface Return extends Span {
  readonly kind: 'return';
  readonly values: readonly Node[];
}

export interface Case extends Span {
  readonly values: readonly Node[];
}

export interface Switch extends Span {
  readonly kind: 'switch';
  readonly onType: boolean;
  readonly subject?: Node;
  readonly cases: readonly Case[];
}

export interface Field extends Span {
  /** For an embedded field, the name of its type. */
  readonly name: Name;
  readonly embedded: boolean;
  readonly type: Node;
  readonly tag?: StringLiteral;
}

export interface Struct extends Span {
  readonly kind: 'struct';
  readonly fields: readonly Field[];
}

export interface Parameters extends Span {
  /** One type for each parameter, so `a, b string` gives two. */
  readonly parameters: readonly Node[];
  readonly results: readonly Node[];
  /** The last parameter is written with `...`. */
  readonly variadic: boolean;
}

export interface Signature extends Parameters {
  readonly name: Name;
}

/** A function type, or a function literal. */
export interface FunctionNode extends Parameters {
  readonly kind: 'function';
}

export interface TypeParameter {
  readonly name: string;
  /** Absent on a receiver. */
  readonly constraint?: Node;
}

export interface Interface extends Span {
  readonly kind: 'interface';
  readonly methods: readonly Signature[];
  readonly embeds: readonly Node[];
}

/** Syntax that no caller needs the shape of. What is inside it is still found by `GoFile.find`. */
export interface Opaque extends Span {
  readonly kind: 'opaque';
}

export type Node =
  | Name
  | StringLiteral
  | BasicLiteral
  | Call
  | Composite
  | Wrapper
  | ArrayType
  | ChannelType
  | FunctionNode
  | Slicing
  | MapType
  | Index
  | Assertion
  | Binary
  | Assignment
  | Return
  | Switch
  | Struct
  | Interface
  | Opaque;

export type NodeOf<K extends Node['kind']> = Node & { kind: K };

export interface FuncDeclaration extends Signature {
  readonly kind: 'func';
  readonly receiver?: string;
  readonly pointerReceiver: boolean;
  /** For a method, those of its receiver. */
  readonly typeParameters: readonly TypeParameter[];
}

/** Starts at `type`, or at the name inside `type (…)`: where its doc comment ends. */
export interface TypeDeclaration extends Span {
  readonly kind: 'type';
  readonly name: Name;
  readonly type: Node;
  readonly alias: boolean;
  readonly typeParameters: readonly TypeParameter[];
}

export interface ValueDeclaration extends Span {
  readonly kind: 'const' | 'var';
  readonly name: Name;
  readonly type?: Node;
  readonly value?: Node;
}

export type Declaration = FuncDeclaration | TypeDeclaration | ValueDeclaration;

export function nameOf(node: Node | undefined): string | undefined {
  return node?.kind === 'name' ? node.name : undefined;
}

export function booleanOf(node: Node | undefined): boolean | undefined {
  return node?.kind === 'literal' && /^(true|false)$/.test(node.text) ? node.text === 'true' : undefined;
}

/** The value given to a field in a struct literal. */
export function fieldValue(composite: Composite, field: string): Node | undefined {
  return composite.elements.find((element) => nameOf(element.key) === field)?.value;
}

/** The named type that an expression stands for: the T of `*T`, `&T{}`, `TypeOf(T{})` or `TypeFor[T]()`. */
export function typeNameIn(node: Node | undefined): Name | undefined {
  switch (node?.kind) {
    case 'name':
      return node;
    case 'pointer':
      return typeNameIn(node.element);
    case 'composite':
      return typeNameIn(node.type);
    case 'index':
      return typeNameIn(node.operand);
    case 'call':
      return /^(TypeFor|TypeOf|new)$/.test(nameOf(node.callee) ?? '')
        ? typeNameIn(node.typeArguments[0] ?? node.args[0])
        : undefined;
    default:
      return undefined;
  }
}

/** The last identifier of a name: the `X` of `q.X`. */
export function identifierSpan(name: Name): Span {
  return { start: name.end - name.name.length, end: name.end };
}
