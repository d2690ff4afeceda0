import type { CelKind } from '../types.js';

/** An int is a bigint, a double a number, and an object a map. */
export type Value = null | boolean | bigint | number | string | Boxed | readonly Value[] | ReadonlyMap<Value, Value>;

/** A value of a type that JavaScript lacks. Two of one kind are equal if their contents are. */
export class Boxed<T extends Value | undefined = Value | undefined> {
  constructor(
    readonly kind: CelKind,
    readonly content: T,
  ) {}
}

/** Stops an evaluation. It is no `Error`, since a rule may raise one for each item, and a stack trace is slow. */
export class Stop {
  constructor(
    /** The API server has an `error` too. What it does is not known where a value is `unread`, or at a `limit` of ours. */
    readonly cause: 'error' | 'unread' | 'limit',
    readonly message: string,
  ) {}

  raise(): never {
    // eslint-disable-next-line @typescript-eslint/only-throw-error
    throw this;
  }
}

function stop(cause: Stop['cause'], message: string): never {
  return new Stop(cause, message).raise();
}

export function fail(message: string): never {
  return stop('error', message);
}

export function unsupported(what: string): never {
  return stop('limit', `calico-lsp does not evaluate ${what}`);
}

export function attempt<T>(compute: () => T): T | Stop {
  try {
    return compute();
  } catch (thrown) {
    if (thrown instanceof Stop) return thrown;
    throw thrown;
  }
}

/** Stands for a part of an object that could not be read, such as a template's placeholder. */
export const UNREAD = new Boxed('unknown', undefined);
export const NONE = new Boxed('optional', undefined);

/** An object that may have more fields than it is seen to have. */
export class PartialObject extends Map<Value, Value> {}
/** A list of type `set` or `map`, whose order does not count. */
export class UnorderedList extends Array<Value> {
  static override readonly [Symbol.species] = Array;
}

export function read(value: Value): Value {
  return value === UNREAD ? stop('unread', 'a value is not known') : value;
}

export function some(value: Value | undefined): Boxed {
  return new Boxed('optional', value);
}

export function isList(value: Value): value is readonly Value[] {
  return Array.isArray(value);
}

export function isMap(value: Value): value is ReadonlyMap<Value, Value> {
  return value instanceof Map;
}

export function whole(map: ReadonlyMap<Value, Value>): ReadonlyMap<Value, Value> {
  if (map instanceof PartialObject) read(UNREAD);
  return map;
}

const KINDS: Readonly<Record<string, CelKind>> = { boolean: 'bool', bigint: 'int', number: 'double', string: 'string' };

export function kindOf(value: Value): CelKind {
  if (value === null) return 'null';
  return value instanceof Boxed ? value.kind : isList(value) ? 'list' : (KINDS[typeof value] ?? 'map');
}

/** A value without its box. */
export function contentOf(value: Value): Value | undefined {
  return read(value) instanceof Boxed ? (value as Boxed).content : value;
}

/** An int, uint, duration or timestamp, which must be within its range. Times are in nanoseconds. */
export function integer(kind: CelKind, value: bigint): Value {
  const fits =
    kind === 'timestamp'
      ? value >= EARLIEST && value < LATEST
      : value === (kind === 'uint' ? BigInt.asUintN(64, value) : BigInt.asIntN(64, value));
  if (!fits) fail(`${kind === 'timestamp' ? kind : 'integer'} overflow`);
  return kind === 'int' ? value : new Boxed(kind, value);
}

/** The starts of the years 1 and 10000. */
const EARLIEST = -62_135_596_800n * 10n ** 9n;
const LATEST = 253_402_300_800n * 10n ** 9n;
const NUMBER = /^(u?int|double)$/;

/** Counts the work of all the rules of one object. */
export class Budget {
  constructor(private left = 2_000_000) {}

  get isSpent(): boolean {
    return this.left < 0;
  }

  spend(steps: number): void {
    if ((this.left -= steps) < 0) stop('limit', 'the rules take too many steps');
  }
}

export function areEqual(a: Value, b: Value, budget: Budget): boolean {
  budget.spend(1);
  const [kind, other] = [kindOf(read(a)), kindOf(read(b))];
  // That is false of a literal, and an error of a field.
  if (kind !== other && b !== null && (isList(a) || isMap(a))) unsupported(`== between a ${kind} and another type`);
  if (kind !== other) return NUMBER.test(kind) && NUMBER.test(other) && compare(a, b) === 0;
  if (isList(a) && isList(b)) {
    if (a.length !== b.length) return false;
    if (a instanceof UnorderedList) return b.every((item) => a.some((each) => areEqual(each, item, budget)));
    return a.every((item, index) => areEqual(item, b[index] ?? null, budget));
  }
  if (isMap(a) && isMap(b)) {
    // An unread field may be an absent one.
    for (const map of [a, b]) whole(map).forEach(read);
    return (
      a.size === b.size && [...a].every(([key, value]) => b.has(key) && areEqual(value, b.get(key) ?? null, budget))
    );
  }
  if (!(a instanceof Boxed && b instanceof Boxed)) return a === b;
  return a.content === undefined || b.content === undefined
    ? a.content === b.content
    : areEqual(a.content, b.content, budget);
}

/** -1, 0 or 1. Strings are ordered by their UTF-8. */
export function compare(a: Value, b: Value): number {
  const [kind, other] = [kindOf(read(a)), kindOf(read(b))];
  if (kind !== other && !(NUMBER.test(kind) && NUMBER.test(other))) fail('no such overload');
  const [left, right] = [contentOf(a), contentOf(b)] as [number, number];
  if (typeof left === 'string') return Buffer.compare(Buffer.from(left), Buffer.from(String(right)));
  if (typeof left === 'object' || Number.isNaN(left) || Number.isNaN(right)) unsupported(`the order of this ${kind}`);
  return left < right ? -1 : Number(left > right);
}
