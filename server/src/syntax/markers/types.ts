import type { Span } from '../../base/span.js';

export type Quoting = 'bare' | 'quoted' | 'backquoted';

export interface StringValue extends Span {
  readonly type: 'string';
  /** What the generator reads. controller-gen loses the last word of a bare string that a space follows. */
  readonly value: string;
  /** The source text, with its quotes. */
  readonly raw: string;
  readonly quoting: Quoting;
}

export interface NumberValue extends Span {
  readonly type: 'number';
  readonly value: number;
}

export interface BooleanValue extends Span {
  readonly type: 'boolean';
  readonly value: boolean;
}

/** Occurs only inside a JSON list or map. */
export interface NullValue extends Span {
  readonly type: 'null';
}

export interface ListValue extends Span {
  readonly type: 'list';
  readonly items: readonly MarkerValue[];
}

export interface MapEntry {
  readonly key: StringValue;
  readonly value: MarkerValue;
}

export interface MapValue extends Span {
  readonly type: 'map';
  readonly entries: readonly MapEntry[];
}

export type MarkerValue = StringValue | NumberValue | BooleanValue | NullValue | ListValue | MapValue;

export interface MarkerArgument {
  /** Empty for the positional argument of `+tag(argument)`. */
  readonly name: string;
  readonly nameSpan: Span;
  readonly value: MarkerValue;
}

export type MarkerErrorReason =
  | 'argument-too-new'
  | 'bad-escape'
  | 'bad-json'
  | 'bad-number'
  | 'missing-argument'
  | 'missing-value'
  | 'needs-quotes'
  | 'refused'
  | 'trailing-comma'
  | 'trailing-comment'
  | 'unclosed-brace'
  | 'unclosed-string'
  | 'unexpected-text'
  | 'unexpected-value'
  | 'unknown-argument'
  | 'wrong-separator'
  | 'wrong-type';

/** New text for a range of the file. */
export interface Replacement extends Span {
  readonly text: string;
}

/** Something that stops the generator. */
export interface MarkerError extends Span {
  readonly reason: MarkerErrorReason;
  readonly message: string;
  /** Present when the repair is certain. Its range may be wider than the error's. */
  readonly replacement?: Replacement;
}

/** A piece of a file, and the offset at which it starts. */
export interface Source {
  readonly text: string;
  readonly offset: number;
}

export interface ParsedArguments {
  /** The single anonymous value. */
  readonly value?: MarkerValue;
  /** In source order, with repeats. */
  readonly written: readonly MarkerArgument[];
  /** The Go constant named by `ref(Name)`, which stands in place of a JSON value. */
  readonly reference?: StringValue;
  readonly errors: readonly MarkerError[];
}

/** `any` is guessed from the text, `raw` is the text itself, and `tag` is a nested `+tag`. */
export type ArgumentType =
  'string' | 'integer' | 'number' | 'boolean' | 'any' | 'string-list' | 'any-list' | 'raw' | 'json' | 'tag';

export interface ValueShape {
  readonly type: ArgumentType;
  readonly optional: boolean;
  /** Converts all the text after `=` as one number, instead of reading tokens. */
  readonly whole?: 'text' | 'text-before-hash';
}

export interface NamedShape extends ValueShape {
  readonly name: string;
  /** The version that brings this argument, when the one being imitated does not have it. */
  readonly absentUntil?: string;
}

/** What a marker takes. With neither a value nor named arguments it is a flag. */
export interface ArgumentShape {
  readonly value?: ValueShape;
  readonly named: readonly NamedShape[];
}
