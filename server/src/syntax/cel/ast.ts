import type { Span } from '../../base/span.js';

// Spans count from the start of the expression; `embedding.ts` places them in a file.

export interface Word extends Span {
  readonly text: string;
}

export interface Literal extends Span {
  readonly kind: 'literal';
  readonly type: 'string' | 'bytes' | 'int' | 'uint' | 'double' | 'bool' | 'null';
  /** Bytes are a string with one character for each. */
  readonly value: string | bigint | number | boolean | null;
}

export interface Variable extends Word {
  readonly kind: 'variable';
}

export interface Selection extends Span {
  readonly kind: 'selection';
  readonly operand: Expression;
  /** Empty while only the dot has been typed. */
  readonly field: Word;
  readonly optional: boolean;
}

export interface Call extends Span {
  readonly kind: 'call';
  /** In `sets.contains(a, b)` this is `sets`: only the list of functions can tell that from a variable. */
  readonly target?: Expression;
  readonly name: Word;
  readonly args: readonly Expression[];
}

export interface Operation extends Span {
  readonly kind: 'operation';
  /** As written, but for `?:`, `[]` and `[?]`. */
  readonly operator: string;
  readonly operands: readonly Expression[];
}

/** A macro that binds variables, such as `range.all(x, predicate)`. */
export interface Comprehension extends Span {
  readonly kind: 'comprehension';
  readonly range: Expression;
  readonly name: Word;
  readonly variables: readonly Variable[];
  readonly args: readonly Expression[];
}

/** A map's parts are its keys and values in turn; a protobuf message's are its values. */
export interface Aggregate extends Span {
  readonly kind: 'list' | 'map' | 'message';
  readonly parts: readonly Expression[];
  /** The items and values that are marked with `?`, and so are left out when they are empty. */
  readonly optionals: ReadonlySet<Expression>;
  /** Of a message. */
  readonly typeName?: Word;
}

/** Stands where an expression could not be read. */
export interface Missing extends Span {
  readonly kind: 'missing';
}

export type Expression = Literal | Variable | Selection | Call | Operation | Comprehension | Aggregate | Missing;

export interface CelError extends Span {
  readonly message: string;
}

/** `a.b.c` as one name, if the expression is only that. */
export function dottedName(expression: Expression): string | undefined {
  if (expression.kind === 'variable') return expression.text;
  if (expression.kind !== 'selection' || expression.optional) return undefined;
  const qualifier = dottedName(expression.operand);
  return qualifier && `${qualifier}.${expression.field.text}`;
}

/** An expression and all that is inside it, outermost first. */
export function nodesOf(root: Expression): Expression[] {
  const nodes = [root];
  for (const node of nodes) nodes.push(...partsOf(node));
  return nodes;
}

export function partsOf(expression: Expression): readonly Expression[] {
  switch (expression.kind) {
    case 'selection':
      return [expression.operand];
    case 'call':
      return expression.target ? [expression.target, ...expression.args] : expression.args;
    case 'operation':
      return expression.operands;
    case 'comprehension':
      return [expression.range, ...expression.args];
    default:
      return 'parts' in expression ? expression.parts : [];
  }
}
