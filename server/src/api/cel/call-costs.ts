import { amountOf, product, smaller, sum, type Amount, type Term } from './amount.js';
import type { CelKind } from './types.js';

/** What the price of a call depends on. */
export interface Operand {
  readonly kind: CelKind;
  readonly size: Amount;
  /** The size of each item of a list of strings. */
  readonly itemSize: Amount;
}

export interface Price {
  readonly cost: Term;
  /** Of the result. */
  readonly size?: Amount;
}

/** The operands are the receiver, if there is one, and then the arguments. */
type Tariff = (first: Operand, second: Operand) => Price;

const NO_OPERAND: Operand = { kind: 'unknown', size: amountOf(0), itemSize: amountOf(0) };

const reading = (size: Amount, passes = 1): Amount => product(size, 0.1 * passes);
const readsFirst: Tariff = (text) => ({ cost: reading(text.size) });
const readsSecond: Tariff = (_, text) => ({ cost: reading(text.size) });
const compares: Tariff = (a, b) => ({ cost: reading(smaller(a.size, b.size)) });
const matches: Tariff = (text, pattern) => ({ cost: product(reading(sum(text.size, 1)), product(pattern.size, 0.25)) });

function tariffs(entries: Record<string, Tariff>): ReadonlyMap<string, Tariff> {
  return new Map(Object.entries(entries).flatMap(([names, tariff]) => names.split(' ').map((name) => [name, tariff])));
}

/** CEL's own prices, which are the same in every cluster. A method's name starts with a dot. */
const STANDARD = tariffs({
  '== !=': compares,
  '< <= > >=': (a, b) => (a.kind === 'scalar' || b.kind === 'scalar' ? { cost: 1 } : compares(a, b)),
  '&& ||': () => ({ cost: 0 }),
  in: (_, collection) => ({ cost: collection.kind === 'list' ? collection.size : collection.kind === 'map' ? 1 : 0 }),
  '+': (a, b) => {
    const size = sum(a.size, b.size);
    if (a.kind === 'scalar' || b.kind === 'scalar') return { cost: 1 };
    return { cost: a.kind === 'list' ? 1 : a.kind === 'string' || a.kind === 'bytes' ? reading(size) : 0, size };
  },
  '.matches': matches,
  '.contains': (text, part) => ({ cost: product(reading(text.size), reading(part.size)) }),
  '.startsWith .endsWith': readsSecond,
  'bytes strings.quote .format': readsFirst,
});

/** The prices of Kubernetes' libraries, which have been added release by release. */
const LIBRARIES = tariffs({
  'url ip isIP cidr isCIDR ip.isCanonical quantity isQuantity semver isSemver': readsFirst,
  '.validate': readsSecond,
  '.lowerAscii .upperAscii .substring .trim': (text) => ({ cost: reading(text.size), size: text.size }),
  '.replace': (text) => ({ cost: reading(text.size, 2) }),
  '.split': (text) => ({ cost: reading(text.size, 2), size: text.size }),
  '.find .findAll': matches,
  '.join': (list) => ({ cost: reading(product(list.size, list.itemSize)) }),
  '.isSorted .sum .min .max .indexOf .lastIndexOf .includes': ({ kind, size, itemSize }) => ({
    cost: kind === 'list' ? product(size, sum(1, reading(itemSize))) : reading(size),
  }),
  'sets.contains sets.intersects': (a, b) => ({ cost: sum(1, product(a.size, b.size)) }),
  'sets.equivalent': (a, b) => ({ cost: sum(1, product(a.size, b.size, 2)) }),
});

export function priceOf(name: string, operands: readonly Operand[], pricesLibraries: boolean): Price {
  const [first = NO_OPERAND, second = NO_OPERAND] = operands;
  const library = LIBRARIES.get(name);
  if (library && !pricesLibraries) return { cost: 0 };
  const price = (library ?? STANDARD.get(name))?.(first, second) ?? { cost: 1 };
  // A third operand limits the number of pieces.
  return name === '.split' && operands.length > 2 ? { cost: price.cost } : price;
}
