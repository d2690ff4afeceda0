import { amountOf, product, smaller, sum, UNLIMITED, type Amount, type Term } from './amount.js';
import type { Literal } from '../../syntax/cel/ast.js';
import type { CelKind } from './types.js';

/** What the price of a call depends on. */
export interface Operand {
  /** That of the overload's parameter, where that names one. */
  readonly kind: CelKind;
  /** Whether it is known to be a list before the rule runs. */
  readonly isList: boolean;
  readonly size: Amount;
  /** The size of each item of a list of strings or bytes. */
  readonly itemSize: Amount;
  readonly literal?: Literal['value'];
}

export interface Price {
  readonly cost: Term;
  /** Of the result. */
  readonly size?: Amount;
}

/** The operands are the receiver, if there is one, and then the arguments. */
type Tariff = (...operands: Operand[]) => Price;

export const NEW_LIST = 10;
const AUTHORIZATION_CHECK = 350_000;
/** A quarter of the longest pattern that a named format may have. */
const FORMAT_PATTERN = 32;
const FORMAT_COMPARISON = 7;
const UNIT: Price = { cost: 1 };

const isText = ({ kind }: Operand): boolean => kind === 'string' || kind === 'bytes';
const reading = (size: Amount, passes = 1): Amount => product(size, 0.1 * passes);
const readsFirst: Tariff = (text) => ({ cost: reading(text.size) });
const keepsSize: Tariff = ({ size }) => ({ cost: reading(size), size });
const compares: Tariff = (a, b) => ({ cost: reading(smaller(a.size, b.size)) });
const matching = (text: Operand, pattern: Operand): Amount =>
  product(reading(sum(text.size, 1)), product(pattern.size, 0.25));
const countIn = (operand: Operand | undefined, otherwise: Amount): Amount =>
  typeof operand?.literal !== 'bigint'
    ? otherwise
    : operand.literal < 0n
      ? UNLIMITED
      : amountOf(Number(operand.literal));

export function makingList(size: Amount, passes = 1): Price {
  return { cost: sum(product(size, passes), 1, NEW_LIST), size };
}

function tariffs(entries: Record<string, Tariff>): ReadonlyMap<string, Tariff> {
  return new Map(Object.entries(entries).flatMap(([names, tariff]) => names.split(' ').map((name) => [name, tariff])));
}

/** CEL's own prices. A method's name starts with a dot. */
const STANDARD = tariffs({
  '==': (a, b) => {
    if (a.kind !== b.kind || !/^[A-Z]/.test(a.kind)) return compares(a, b);
    if (a.kind === 'URL') return b.size.value === UNLIMITED.value ? UNIT : readsFirst(b);
    return a.kind === 'Format' ? { cost: FORMAT_COMPARISON } : UNIT;
  },
  '!=': compares,
  '< <= > >=': (a, b) => (isText(a) ? compares(a, b) : UNIT),
  '&& ||': () => ({ cost: 0 }),
  in: (_, collection) => (collection.kind === 'list' ? { cost: collection.size } : UNIT),
  '+': (a, b) => {
    const size = sum(a.size, b.size);
    return isText(a) ? { cost: reading(size), size } : a.kind === 'list' ? { cost: 1, size } : UNIT;
  },
  '.matches': (text, pattern) => ({ cost: matching(text, pattern) }),
  '.contains': (text, part) => ({ cost: product(reading(text.size), reading(part.size)) }),
  '.startsWith .endsWith': (_, part) => readsFirst(part),
  bytes: ({ kind, size }) => (kind === 'string' ? { cost: reading(size), size: product(size, 4) } : UNIT),
  string: (value) => (value.kind === 'bytes' ? keepsSize(value) : UNIT),
  'strings.quote': ({ size }) => ({ cost: reading(size), size: sum(product(size, 2), 2) }),
  '.format': readsFirst,
});

/** The prices of Kubernetes' libraries, which have been added release by release. */
const LIBRARIES = tariffs({
  'ip isIP cidr isCIDR quantity isQuantity semver isSemver': readsFirst,
  'ip.isCanonical': (text) => ({ cost: reading(text.size, 2) }),
  '.containsIP': (_, other) => ({ cost: sum(4, isText(other) ? reading(other.size) : 0) }),
  '.containsCIDR': (_, other) => ({ cost: sum(7, isText(other) ? reading(other.size) : 0) }),
  '.validate': (_, text) => ({ cost: product(reading(text.size), FORMAT_PATTERN) }),
  '.check': () => ({ cost: AUTHORIZATION_CHECK }),
  'url .lowerAscii .upperAscii .substring .trim': keepsSize,
  '.replace': (text, old, replacement) => ({
    cost: reading(text.size, 2),
    size: replacedSize(text.size, old, replacement.size),
  }),
  '.split': (text, _, limit) => ({ cost: reading(text.size, 2), size: countIn(limit, text.size) }),
  '.find .findAll': (text, pattern) => ({ cost: matching(text, pattern), size: text.size }),
  '.join': (list, separator) => {
    const gaps = { ...list.size, value: Math.max(list.size.value - 1, 0) };
    const size = sum(product(list.size, list.itemSize), product(separator?.size ?? 0, gaps));
    return { cost: reading(size), size };
  },
  '.isSorted .sum .min .max .indexOf .lastIndexOf .includes': ({ isList, size, itemSize }) => ({
    cost: isList ? product(size, sum(1, reading(itemSize))) : reading(size),
  }),
  'sets.contains sets.intersects': (a, b) => ({ cost: sum(1, product(a.size, b.size)) }),
  'sets.equivalent': (a, b) => ({ cost: sum(1, product(a.size, b.size, 2)) }),
  'lists.range': (count) => makingList(countIn(count, UNLIMITED)),
  '.reverse': (list) => makingList(list.size),
  '.flatten': (list, depth) => makingList(list.size, depth ? countIn(depth, UNLIMITED).value : 1),
  '.slice': (list, start, end) => {
    const last = countIn(end, list.size);
    return makingList({ ...last, value: Math.max(0, last.value - countIn(start, amountOf(0)).value) });
  },
  '.distinct': ({ size }) => makingList(product(size, size), 2),
  '.sort': ({ size, itemSize }) => makingList(product(size, size), itemSize.value > 0 ? 2.1 : 2),
});

/** Only a literal is known not to be empty, and the empty string occurs between any two characters. */
function replacedSize(size: Amount, old: Operand, replacement: Amount): Amount {
  if (typeof old.literal !== 'string' || old.literal === '') return sum(product(sum(size, 1), replacement), size);
  if (replacement.value <= old.size.value) return size;
  return product({ ...size, value: Math.ceil(size.value / old.size.value) }, replacement);
}

export function priceOf(name: string, operands: readonly Operand[], pricesLibraries: boolean): Price {
  const library = LIBRARIES.get(name);
  if (library && !pricesLibraries) return { cost: 0 };
  return (library ?? STANDARD.get(name))?.(...operands) ?? UNIT;
}
