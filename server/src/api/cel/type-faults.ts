import type { Expression, Word } from '../../syntax/cel/ast.js';
import type { CelFunction } from './functions.js';
import type { CelType } from './types.js';

/** A name that the API server will not find. */
export type UnknownName =
  | { readonly what: 'field' | 'hidden-field'; readonly word: Word; readonly within: CelType }
  | { readonly what: 'variable'; readonly word: Word; readonly scope: ReadonlyMap<string, CelType> }
  | { readonly what: 'function' | 'method'; readonly word: Word; readonly receiver?: CelType };

/** An operator or function with no overload for its operands, an item unlike the others, or a part of a macro. */
export type Mismatch = { readonly at: Expression; readonly types: readonly CelType[] } & (
  | { readonly what: 'operator'; readonly operator: string }
  | { readonly what: 'call'; readonly called: CelFunction }
  | { readonly what: 'item' }
  | { readonly what: 'part'; readonly expected: string }
);
