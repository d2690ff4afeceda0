// Which overloads of a function take some arguments, and what they then give.
import { memoize } from '../../base/memoize.js';
import { ANY, DYN, elementOf, keyOf, UNKNOWN, type CelKind, type CelType } from './types.js';

/** A type in a signature, where `A` and `B` each stand for any one type. */
export interface Pattern {
  readonly kind: CelKind | 'A' | 'B';
  readonly parts: readonly Pattern[];
}

export interface Overload {
  /** With the receiver first, if it is a method. */
  readonly parameters: readonly Pattern[];
  readonly result: Pattern;
}

export interface Resolution {
  readonly overloads: readonly Overload[];
  readonly type: CelType;
}

type Bindings = Map<string, CelType>;

const NULLABLE = /^(object|optional|duration|timestamp|[A-Z].*)$/;

/** Reads `list<A> int -> A; string -> int`. A last `for int uint` repeats an overload with each of those as `T`. */
export const overloadsIn = memoize((signatures: string): readonly Overload[] =>
  signatures.split('; ').flatMap((signature) => {
    const [template = '', choices = 'T'] = signature.split(' for ');
    return choices.split(' ').map((choice) => {
      const words = template.replace(/\bT\b/g, choice).match(/\w+/g) ?? [];
      const patterns: Pattern[] = [];
      while (words.length > 0) patterns.push(takePattern(words));
      return { parameters: patterns.slice(0, -1), result: patterns.at(-1)! };
    });
  }),
);

function takePattern(words: string[]): Pattern {
  const kind = words.shift() as Pattern['kind'];
  const count = kind === 'map' ? 2 : Number(holdsOne(kind));
  return { kind, parts: Array.from({ length: count }, () => takePattern(words)) };
}

function holdsOne(kind: string): boolean {
  return kind === 'list' || kind === 'optional' || kind === 'type';
}

function partsOf(type: CelType): CelType[] {
  return type.kind === 'map' ? [keyOf(type), elementOf(type)] : holdsOne(type.kind) ? [elementOf(type)] : [];
}

function composed(kind: CelKind, parts: readonly CelType[]): CelType {
  return { kind, key: parts.at(-2), element: parts.at(-1) };
}

/** Whether a value of this type may be passed as anything. */
export function isOpen({ kind }: CelType): boolean {
  return kind === 'dyn' || kind === 'any' || kind === 'unknown' || kind === 'hidden';
}

function isUncertain(type: CelType): boolean {
  return (isOpen(type) && type.kind !== 'dyn') || partsOf(type).some(isUncertain);
}

/** Undefined where none fits. Where several do and disagree, the result is left to run time. */
export function resolve(signatures: string, args: readonly CelType[]): Resolution | undefined {
  const overloads: Overload[] = [];
  let type: CelType | undefined;
  for (const overload of overloadsIn(signatures)) {
    const { parameters, result } = overload;
    if (parameters.length !== args.length) continue;
    const bindings: Bindings = new Map();
    if (!parameters.every((parameter, index) => fits(args[index] ?? UNKNOWN, parameter, bindings))) continue;
    overloads.push(overload);
    const given = filled(result, bindings);
    type = !type || areSame(type, given) ? (type ?? given) : args.some(isUncertain) ? UNKNOWN : DYN;
  }
  return type && { overloads, type: args.some(({ kind }) => kind === 'unknown') && isOpen(type) ? UNKNOWN : type };
}

function fits(type: CelType, { kind, parts }: Pattern, bindings: Bindings): boolean {
  if (kind === 'A' || kind === 'B') {
    const both = common(bindings.get(kind) ?? ANY, type);
    if (both) bindings.set(kind, both);
    return both !== undefined;
  }
  if (type.kind === 'unknown' || type.kind === 'hidden') return parts.every((part) => fits(UNKNOWN, part, bindings));
  if (kind === 'dyn' || isOpen(type)) return true;
  if (type.kind !== kind) return type.kind === 'null' && NULLABLE.test(kind);
  const inner = partsOf(type);
  return parts.every((part, index) => fits(inner[index] ?? UNKNOWN, part, bindings));
}

function filled({ kind, parts }: Pattern, bindings: Bindings): CelType {
  if (kind === 'A' || kind === 'B') return bindings.get(kind) ?? ANY;
  return composed(
    kind,
    parts.map((part) => filled(part, bindings)),
  );
}

/** The type that holds values of both, if CEL lets them stand for each other. */
export function common(a: CelType, b: CelType): CelType | undefined {
  if (a === b || b.kind === 'any') return a;
  if (a.kind === 'any') return b;
  if (isOpen(a) || isOpen(b)) return a.kind === 'dyn' || b.kind === 'dyn' ? DYN : UNKNOWN;
  if (a.kind !== b.kind)
    return (a.kind === 'null' ? NULLABLE.test(b.kind) : b.kind === 'null' && NULLABLE.test(a.kind)) ? a : undefined;
  if (a.kind === 'object') return undefined;
  if (a.kind === 'type') return b;
  const others = partsOf(b);
  const parts = partsOf(a).map((part, index) => common(part, others[index] ?? UNKNOWN));
  return parts.every((part) => part !== undefined) ? composed(a.kind, parts) : undefined;
}

function areSame(a: CelType, b: CelType, isExempt: (type: CelType) => boolean = () => false): boolean {
  if (a === b || isExempt(a) || isExempt(b)) return true;
  const others = partsOf(b);
  return (
    a.kind === b.kind &&
    a.kind !== 'object' &&
    partsOf(a).every((part, index) => areSame(part, others[index] ?? UNKNOWN, isExempt))
  );
}

/** Whether two values may be items of one literal, where not even `dyn` or `null` goes with another type. */
export function maySitTogether(a: CelType, b: CelType): boolean {
  return areSame(a, b, (type) => isOpen(type) && type.kind !== 'dyn');
}
