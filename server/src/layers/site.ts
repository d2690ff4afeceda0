// What a layer finds: the places where a Kind is registered.
import type { KindType } from '../api/kind-types.js';
import type { Scope } from '../api/type-markers.js';
import type { Span } from '../base/span.js';
import type { Location } from '../workspace/source-file.js';

export interface Kind {
  readonly name: string;
  readonly group: string;
  readonly version: string;
  readonly type: KindType;
  /** Another type that stands for the same resource in storage, perhaps under another name. */
  readonly twin?: KindType;
}

/** What one place says about a Kind. Where places disagree, the majority is taken to be right. */
export interface Claim<Value> extends Location {
  readonly value: Value;
  /** Not written there: the default that applies because nothing is. */
  readonly implied?: boolean;
  /** Counts as a vote, but is not reported as a mismatch when it loses. */
  readonly voteOnly?: boolean;
  /** The Kind still works if it is wrong. */
  readonly minor?: boolean;
}

/** `name` is the type's, as in `kind: Thing`; `singular` is that in lower case. An `alias` is a command line's own word. */
export type KindForm = 'name' | 'singular' | 'plural' | 'shortName' | 'alias';

/** `celName` is the JSON name with CEL's escapes; `parameter` is the Go name in any case, as a setting's name. */
export type FieldForm = 'goName' | 'jsonName' | 'celName' | 'parameter';

/**
 * A name as one site writes it. The span may hold more than the value: quotes, a group, a subresource, or capitals in
 * a plural, whose value is always in lower case.
 */
export interface Spelling<Form extends KindForm | FieldForm = KindForm> extends Claim<string> {
  readonly form: Form;
  /** The Kind's name or its twin's, where the place is about just one of them. Only such a plural is a vote. */
  readonly of?: string;
  /** The API groups that the word is written for, where it may stand for a resource in each of several. */
  readonly groups?: readonly string[];
}

export interface Remark extends Location {
  readonly message: string;
}

/** One place where a Kind is registered. */
export interface Site extends Location {
  readonly kind: Kind;
  /** The whole entry, where it is more than `span`. */
  readonly extent?: Span;
  /** Navigation starts from these, diagnostics compare them, and a rename or a copy rewrites them. */
  readonly spellings?: readonly Spelling[];
  readonly scopes?: readonly Claim<Scope>[];
  /** What was left over from the Kind that the entry was copied from. */
  readonly slips?: readonly Remark[];
  /** Two sites of one layer with the same identity register the same thing twice. */
  readonly identity?: string;
}

/** Completes "<Kind> <problem>, so <effect>. <remedy>". */
export interface Gap {
  readonly problem: string;
  readonly effect: string;
  readonly remedy: string;
  /** The place to change. */
  readonly at?: Location;
  readonly related?: readonly Remark[];
}
