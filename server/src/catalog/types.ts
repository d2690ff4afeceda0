import type { Span } from '../base/span.js';
import type { ArgumentType, MarkerArgument, MarkerError, MarkerValue, StringValue } from '../syntax/markers/types.js';

export type { ArgumentType, MarkerValue, StringValue } from '../syntax/markers/types.js';

export type MarkerTarget = 'package' | 'type' | 'field';

/** The parts of controller-gen, named as on its command line. */
export type ControllerGenGenerator = 'crd' | 'object' | 'rbac' | 'webhook' | 'applyconfiguration';

export type GengoGenerator =
  | 'applyconfiguration-gen'
  | 'client-gen'
  | 'conversion-gen'
  | 'deepcopy-gen'
  | 'defaulter-gen'
  | 'go-to-protobuf'
  | 'informer-gen'
  | 'lister-gen'
  | 'openapi-gen'
  | 'prerelease-lifecycle-gen'
  | 'register-gen'
  | 'validation-gen';

export type Generator = ControllerGenGenerator | GengoGenerator | 'calico-lsp';

/** gengo's old reader, and its new one with raw or typed values. */
export type GengoGrammar = 'gengo-old' | 'gengo-raw' | 'gengo-typed';

/** Nothing reads a `legacy` marker any more. */
export type Grammar = 'controller-gen' | GengoGrammar | 'legacy' | 'calico-lsp';

/** A Go type by the schema it has. `number` includes integers, and `string` includes int-or-string and `[]byte`. */
export type GoTypeClass = 'string' | 'number' | 'array' | 'map' | 'struct';

export interface ValueDefinition {
  readonly type: ArgumentType;
  readonly optional: boolean;
  readonly doc: string;
  /** The only values that work, for the value or for each item. The parsers do not check this. */
  readonly values?: readonly string[];
  /** What each string must look like, in a pattern and in words, and whether a wrong one is refused or just idle. */
  readonly form?: { readonly pattern: RegExp; readonly words: string; readonly isRefused: boolean };
  /** Whether `values` match in any case. */
  readonly anyCase?: boolean;
  /** Usual values, where others work too. */
  readonly suggestions?: readonly string[];
  /** What the text is, where completion or a check can use that. */
  readonly holds?: 'regexp' | 'cel' | 'json-path' | 'field' | 'item-field' | 'api-group' | 'resource' | 'rule-code';
  /** From this release controller-gen converts all the text after `=` as one number. */
  readonly wholeTextSince?: string;
  /** Before this release the argument was required. */
  readonly optionalSince?: string;
}

export interface ArgumentDefinition extends ValueDefinition {
  /** Empty for the positional argument of `+tag(argument)`. */
  readonly name: string;
  /** The controller-gen release that brought it, if that is later than the marker's. */
  readonly since?: string;
  /** Before this release the argument was optional. */
  readonly requiredSince?: string;
}

export interface ArgumentsDefinition {
  readonly kind: 'flag' | 'value' | 'named';
  /** Present exactly when the kind is `value`. */
  readonly value?: ValueDefinition;
  /** A gengo tag may have these beside a value: in parentheses, or after the name in `genclient:method`. */
  readonly named: readonly ArgumentDefinition[];
}

export interface MarkerDefinition {
  /** Without the `+`. */
  readonly name: string;
  readonly generators: readonly Generator[];
  /** For a name that both controller-gen and gengo read, this and `targets` are controller-gen's. */
  readonly grammar: Grammar;
  readonly targets: readonly MarkerTarget[];
  /** How and where gengo reads a name that it shares with controller-gen. */
  readonly gengo?: { readonly grammar: GengoGrammar; readonly targets: readonly MarkerTarget[] };
  /** Another kind of declaration on which it is read. */
  readonly alsoOn?: 'function' | 'constant';
  /** A target on which controller-gen stops with an error, instead of ignoring the marker. */
  readonly refusedOn?: MarkerTarget;
  /** Whether the name is only the start of the names that are written, as in `protobuf.options.NAME`. */
  readonly isPrefix?: boolean;
  readonly arguments: ArgumentsDefinition;
  /** The controller-gen release that brought it. Absent if controller-gen does not read it. */
  readonly since?: string;
  /** Targets that came later than the marker. */
  readonly targetSince?: Readonly<Partial<Record<MarkerTarget, string>>>;
  /** Absent when it applies to any type. */
  readonly goTypes?: readonly GoTypeClass[];
  /** For an `items:` form, the marker that it applies to each item. */
  readonly itemsOf?: MarkerDefinition;
  /** Whether a second one on the same declaration adds to the first. */
  readonly repeatable: boolean;
  /** Markdown, like `trap` and each argument's `doc`. */
  readonly summary: string;
  /** The key that it writes: in the schema, or from the CRD's root if it starts with `spec.` or `metadata`. */
  readonly crd?: string;
  /** From the `+` on. */
  readonly example: string;
  readonly trap?: string;
  /** The name of the marker that does this legacy marker's job. */
  readonly replacedBy?: string;
  /** Text to put in place of the legacy name, where the rest of the marker can stay as it is. */
  readonly rewrittenAs?: string;
}

export interface ParsedMarker extends Span {
  readonly text: string;
  /** The definition's name, or else all the text between the `+` and the first `=`. */
  readonly name: string;
  readonly nameSpan: Span;
  readonly definition: MarkerDefinition | undefined;
  /**
   * Why the marker's main generator skips it. For a name shared with gengo that is controller-gen, and `readBy` tells
   * whether anything still reads it. `trailing-text` is for such names only, as in `+k8s:optional # reason`.
   */
  readonly ignored?: 'wrong-target' | 'too-new' | 'trailing-text';
  /** The generators that read it as it is written, on this target and at this version. */
  readonly readBy: readonly Generator[];
  /** What controller-gen makes of it, when it does not know the name here but knows it without its last segment. */
  readonly takenFor?: ParsedMarker;
  /** With no definition: the marker whose name this one starts with, as in `+optional // why` or a half-typed one. */
  readonly resembles?: MarkerDefinition;
  /** With no definition: it is known to belong to some other tool, like `+build`. */
  readonly foreign?: boolean;
  readonly value?: MarkerValue;
  /** The last of each name. */
  readonly args: ReadonlyMap<string, MarkerArgument>;
  /** In source order, with repeats. */
  readonly written: readonly MarkerArgument[];
  /** The constant in `+default=ref(Name)`. There is then no value. */
  readonly reference?: StringValue;
  /** The inner tag of `+k8s:eachVal=+k8s:minimum=1`. Its errors are in `errors` too. */
  readonly nested?: ParsedMarker;
  /** What stops the generator. An ignored marker has those that it would have if it were read. */
  readonly errors: readonly MarkerError[];
}
