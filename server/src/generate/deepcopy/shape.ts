import type { Type } from '../../go/resolved.js';

/** What of a type decides how it is copied. Its parts are functions, since working one out may raise a question. */
export interface Shape {
  /** Of the underlying type. */
  readonly kind: Exclude<Type['kind'], 'named'>;
  /** What `DeepCopy` returns, if that or `DeepCopyInto` is written by hand. */
  readonly own?: 'pointer' | 'value';
  /** The method that copies an interface. */
  readonly method?: string;
  readonly name: () => string;
  /** The underlying type, as it is written. */
  readonly literal: () => string;
  /** Whether an assignment copies all of it. */
  readonly isFlat: () => boolean;
  readonly isAlias?: boolean;
  readonly element?: () => Shape;
}
