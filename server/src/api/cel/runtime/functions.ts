import { ADDRESS_FUNCTIONS } from './addresses.js';
import { KUBERNETES_FUNCTIONS } from './kubernetes.js';
import { indexIn, lengthOf, STRING_FUNCTIONS } from './strings.js';
import { durationIn, SECOND, TIME_FUNCTIONS, timestampIn } from './time.js';
import {
  areEqual,
  Boxed,
  compare,
  contentOf,
  fail,
  integer,
  isList,
  isMap,
  kindOf,
  NONE,
  read,
  some,
  UnorderedList,
  unsupported,
  whole,
  type Budget,
  type Value,
} from './values.js';

/** It is called only with values that fit one of its overloads. */
export type Implementation = (this: Budget, ...args: Value[]) => Value;
type List = readonly Value[];

function arithmetic(operator: string, compute: (a: number, b: number) => number): (a: Value, b: Value) => Value {
  return (a, b) => {
    const [left, right] = [contentOf(a), contentOf(b)];
    if (isList(a) && isList(b))
      return a instanceof UnorderedList ? unsupported('+ on a set or a keyed list') : [...a, ...b];
    if (typeof right === 'bigint' && right === 0n && '/%'.includes(operator)) fail('division by zero');
    // JavaScript's operators work on two strings or two bigints as they do on two numbers.
    const result = compute(left as number, right as number) as Value;
    const own = kindOf(a);
    const kind = own !== kindOf(b) ? 'timestamp' : own === 'timestamp' ? 'duration' : own;
    return typeof result === 'bigint' ? integer(kind, result) : kind === 'bytes' ? new Boxed(kind, result) : result;
  };
}

const add = arithmetic('+', (a, b) => a + b);
const subtract = arithmetic('-', (a, b) => a - b);

function toInteger(kind: 'int' | 'uint', value: Value): Value {
  const content = contentOf(value);
  if (typeof content === 'string')
    return (kind === 'int' ? /^[-+]?\d+$/ : /^\d+$/).test(content)
      ? integer(kind, BigInt(content))
      : fail(`${JSON.stringify(content)} is not a whole number`);
  if (typeof content !== 'number')
    return integer(kind, (content as bigint) / (kindOf(value) === 'timestamp' ? SECOND : 1n));
  return Number.isFinite(content) && (kind === 'int' || content >= 0)
    ? integer(kind, BigInt(Math.trunc(content)))
    : fail('integer overflow');
}

function toDouble(value: Value): number {
  const content = contentOf(value);
  if (typeof content !== 'string' || /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d\d?)?$/i.test(content)) return Number(content);
  return /^[-+]?(inf|nan|0x|[\d.]+e)|_/i.test(content)
    ? unsupported(`the number ${content}`)
    : fail(`${JSON.stringify(content)} is not a number`);
}

export function sizeOf(value: Value): number {
  if (typeof value === 'string') return lengthOf(value);
  return isMap(value) ? whole(value).size : (contentOf(value) as string | List).length;
}

function indexAmong(budget: Budget, list: List, value: Value): number {
  return list.findIndex((item) => areEqual(item, value, budget));
}

function hasAll(budget: Budget, list: List, items: List): boolean {
  return items.every((item) => indexAmong(budget, list, item) >= 0);
}

function extreme(list: List, side: number): Value {
  if (list.length === 0) fail('an empty list has no smallest or largest item');
  return list.reduce((best, item) => (compare(item, best) === side ? item : best));
}

function isZero(value: Value): boolean {
  // An empty literal is zero, and an empty field is not.
  if (isList(value) || isMap(value)) return sizeOf(value) === 0 && unsupported('whether this is zero');
  return /^(optional|timestamp)$/.test(kindOf(value)) ? unsupported('whether this is zero') : !contentOf(value);
}

function flattened(list: List, depth = 1n): List {
  if (depth < 0) fail('the depth is negative');
  return depth === 0n
    ? list
    : list.flatMap((item) => (isList(read(item)) ? flattened(item as List, depth - 1n) : [item]));
}

const unwrapped = (list: List): List => list.map(contentOf).filter((content) => content !== undefined);
const MAX_RANGE = 100_000;

const STANDARD_FUNCTIONS = {
  '!': (value: boolean) => !value,
  '==': function (this: Budget, a: Value, b: Value) {
    return areEqual(a, b, this);
  },
  '!=': function (this: Budget, a: Value, b: Value) {
    return !areEqual(a, b, this);
  },
  '<': (a: Value, b: Value) => compare(a, b) < 0,
  '<=': (a: Value, b: Value) => compare(a, b) <= 0,
  '>': (a: Value, b: Value) => compare(a, b) > 0,
  '>=': (a: Value, b: Value) => compare(a, b) >= 0,
  '+': add,
  '-': (a: Value, b?: Value) => (b === undefined ? subtract(typeof a === 'number' ? 0 : 0n, a) : subtract(a, b)),
  '*': arithmetic('*', (a, b) => a * b),
  '/': arithmetic('/', (a, b) => a / b),
  '%': arithmetic('%', (a, b) => a % b),
  in(this: Budget, value: Value, collection: List | ReadonlyMap<Value, Value>) {
    return isList(collection) ? indexAmong(this, collection, value) >= 0 : whole(collection).has(keyOf(value));
  },
  size: (value: Value) => BigInt(sizeOf(value)),
  '.size': (value: Value) => BigInt(sizeOf(value)),
  dyn: (value: Value) => value,
  type: (value: Value) => new Boxed('type', kindOf(value)),
  int: (value: Value) => toInteger('int', value),
  uint: (value: Value) => toInteger('uint', value),
  double: toDouble,
  bool: (value: boolean | string) =>
    /^(1|t|T|true|True|TRUE)$/.test(`${value}`) ||
    (/^(0|f|F|false|False|FALSE)$/.test(`${value}`) ? false : fail(`${JSON.stringify(value)} is not a bool`)),
  duration: (value: Value) =>
    typeof value === 'string'
      ? durationIn(value)
      : typeof value === 'bigint'
        ? fail('an int is not a duration')
        : value,
  timestamp: (value: Value) =>
    typeof value === 'string'
      ? timestampIn(value)
      : typeof value === 'bigint'
        ? integer('timestamp', value * SECOND)
        : value,

  '.indexOf'(this: Budget, within: string | List, value: Value, from?: Value) {
    return isList(within) ? BigInt(indexAmong(this, within, value)) : indexIn(within, value as string, false, from);
  },
  '.lastIndexOf'(this: Budget, within: string | List, value: Value, from?: Value) {
    return isList(within)
      ? BigInt(within.findLastIndex((item) => areEqual(item, value, this)))
      : indexIn(within, value as string, true, from);
  },
  '.isSorted': (list: List) => list.every((item, index) => compare(list[index - 1] ?? item, item) <= 0),
  '.sum': (list: List) =>
    list.length > 0
      ? list.reduce((a, b) => (kindOf(a) === kindOf(b) ? add(a, b) : unsupported('sum() of mixed types')))
      : 0n,
  '.min': (list: List) => extreme(list, -1),
  '.max': (list: List) => extreme(list, 1),
  '.first': (list: List) => some(list[0]),
  '.last': (list: List) => some(list.at(-1)),
  '.reverse': (list: List) => list.toReversed(),
  '.sort': (list: List) => list.toSorted(compare),
  '.flatten': flattened,
  '.slice': (list: List, start: bigint, end: bigint) =>
    start < 0 || start > end || end > list.length ? fail('index out of range') : list.slice(Number(start), Number(end)),
  '.distinct'(this: Budget, list: List) {
    return list.filter((item, index) => indexAmong(this, list, item) === index);
  },
  '.includes'(this: Budget, list: Value, value: Value) {
    return indexAmong(this, isList(list) ? list : [list], value) >= 0;
  },
  'lists.range': (count: bigint) =>
    count > MAX_RANGE
      ? unsupported('so long a range')
      : Array.from({ length: Number(count) }, (_, index) => BigInt(index)),
  'sets.contains'(this: Budget, a: List, b: List) {
    return hasAll(this, a, b);
  },
  'sets.equivalent'(this: Budget, a: List, b: List) {
    return hasAll(this, a, b) && hasAll(this, b, a);
  },
  'sets.intersects'(this: Budget, a: List, b: List) {
    return a.some((item) => hasAll(this, b, [item]));
  },

  'optional.of': some,
  'optional.none': () => NONE,
  'optional.ofNonZeroValue': (value: Value) => (isZero(value) ? NONE : some(value)),
  'optional.unwrap': unwrapped,
  '.unwrapOpt': unwrapped,
  '.hasValue': ({ content }: Boxed) => content !== undefined,
  '.value': ({ content }: Boxed) => (content === undefined ? fail('value() of an empty optional') : content),
};

/** What a map holds a key as. */
export function keyOf(value: Value): Value {
  return /^(string|int|bool)$/.test(kindOf(value)) ? value : unsupported(`a key of type ${kindOf(value)}`);
}

/** By name, after a dot for a method. */
export const IMPLEMENTATIONS = new Map(
  [STANDARD_FUNCTIONS, STRING_FUNCTIONS, TIME_FUNCTIONS, ADDRESS_FUNCTIONS, KUBERNETES_FUNCTIONS].flatMap(
    (functions) => Object.entries(functions) as [string, Implementation][],
  ),
);
