import type {
  Aggregate,
  Call,
  Comprehension,
  Expression,
  Literal,
  Operation,
  Selection,
} from '../../syntax/cel/ast.js';
import { amountOf, larger, product, sum, UNLIMITED, type Amount } from './amount.js';
import { makingList, NEW_LIST, priceOf, type Operand } from './call-costs.js';
import { keyOfFunction } from './functions.js';
import { ELEMENT, extended, INDEX, KEY, sizeAt, stepsOf, type Path } from './size-paths.js';
import { elementOf, withoutOptional, type CelType } from './types.js';
import type { Typing } from './typing.js';

/** The sizes of the keys and items of a computed list or map. */
interface Entries {
  readonly key: Amount;
  readonly item: Amount;
}

interface Estimate {
  readonly cost: Amount;
  readonly path?: Path;
  /** Comes before what the path leads to. */
  readonly size?: Amount;
  /** Of a macro's variable, where its path leads nowhere. */
  readonly fallback?: Amount;
  readonly entries?: Entries;
}

type Variables = ReadonlyMap<string, Omit<Estimate, 'cost'>>;
type Measured = Estimate & Operand;

const NEW_MAP = 30;
const NEW_MESSAGE = 40;
const [NOTHING, ONE] = [amountOf(0), amountOf(1)];
const SCALAR = /^(bool|u?int|double|duration|timestamp)$/;

/** What a macro costs once, and on each turn of its loop, beyond its arguments. */
const LOOP_COSTS = new Map([
  ['all', [1, 3]],
  ['exists', [1, 4]],
  ['exists_one', [2, 2]],
  ['existsOne', [2, 2]],
  ['filter', [NEW_LIST + 1, NEW_LIST + 3]],
  ['map', [NEW_LIST + 1, NEW_LIST + 2]],
  ['sortBy', [2 * NEW_LIST + 3, NEW_LIST + 2]],
  ['transformList', [NEW_LIST + 1, NEW_LIST + 2]],
  ['transformMap', [NEW_MAP + 1, 3]],
  ['transformMapEntry', [NEW_MAP + 1, 2]],
]);

/**
 * The API server's estimate for one run of a sound expression. It is less where a type is out of sight, or where
 * `isExact` is false: then all that has changed between releases counts as nothing.
 */
export function costOf(typing: Typing, self: CelType, isExact = true): Amount {
  return new Estimator(typing, self, isExact).estimate(typing.root, new Map()).cost;
}

function lengthOf({ value }: Literal): number {
  return typeof value === 'string' ? [...value].length : 1;
}

function merged(a: Entries | undefined, b: Entries | undefined): Entries | undefined {
  return a && b && { key: larger(a.key, b.key), item: larger(a.item, b.item) };
}

class Estimator {
  constructor(
    private readonly typing: Typing,
    private readonly self: CelType,
    private readonly isExact: boolean,
  ) {}

  estimate(expression: Expression, variables: Variables): Estimate {
    switch (expression.kind) {
      case 'literal':
        return { cost: NOTHING, size: amountOf(lengthOf(expression)) };
      case 'variable':
        return { cost: ONE, ...(variables.get(expression.text) ?? { path: extended(undefined, expression.text) }) };
      case 'selection':
        return this.selection(expression, variables);
      case 'call':
        return this.call(expression, variables);
      case 'operation':
        return this.operation(expression, variables);
      case 'comprehension':
        return expression.name.text.startsWith('opt')
          ? this.optional(expression, variables)
          : this.loop(expression, variables);
      case 'missing':
        return { cost: NOTHING };
      default:
        return this.aggregate(expression, variables);
    }
  }

  private aggregate({ kind, parts }: Aggregate, variables: Variables): Estimate {
    const items = parts.map((part) => this.operand(part, variables));
    const cost = sum({ list: NEW_LIST, map: NEW_MAP, message: NEW_MESSAGE }[kind], ...items.map((item) => item.cost));
    if (kind === 'message') return { cost };
    const largest = (side?: number): Amount =>
      items.reduce((most, { size }, index) => (index % 2 === side ? most : larger(most, size)), NOTHING);
    if (kind === 'list') return { cost, size: amountOf(parts.length), entries: { key: ONE, item: largest() } };
    return { cost, size: amountOf(parts.length / 2), entries: { key: largest(1), item: largest(0) } };
  }

  private selection(selection: Selection, variables: Variables): Estimate {
    const { operand, field, optional } = selection;
    if (this.typing.namesType(selection)) return { cost: ONE, path: extended(undefined, field.text) };
    const { cost, path } = this.estimate(operand, variables);
    if (optional) return { cost: sum(cost, 1) };
    const { kind } = this.typing.typeOf(operand);
    return { cost: sum(cost, kind === 'object' || kind === 'map' ? 1 : 0), path: extended(path, field.text) };
  }

  private call(call: Call, variables: Variables): Estimate {
    const { target, args } = call;
    const called = this.typing.functionOf(call);
    if (!called) return { cost: NOTHING };
    const [first] = args;
    if (called.name === 'has' && first?.kind === 'selection')
      return { cost: this.estimate(first.operand, variables).cost };
    const operands = args.map((argument) => this.operand(argument, variables));
    const [value] = operands;
    if (called.name === 'dyn' && value) return { cost: sum(value.cost, 1), size: value.size, entries: value.entries };
    if (target && called.isMethod) operands.unshift(this.operand(target, variables));
    return this.priced(call, keyOfFunction(called), operands);
  }

  private operation(operation: Operation, variables: Variables): Estimate {
    const { operator } = operation;
    const operands = operation.operands.map((operand) => this.operand(operand, variables));
    const [first, second, third] = operands;
    if (!first || !second) return this.priced(operation, operator, operands);
    if (third) {
      const cost = sum(first.cost, larger(second.cost, third.cost));
      return { cost, size: larger(second.size, third.size), entries: merged(second.entries, third.entries) };
    }
    const priced = this.priced(operation, operator, operands);
    if (operator === '+') return { ...priced, entries: merged(first.entries, second.entries) };
    if (operator !== '[]' || first.kind === 'optional') return priced;
    const path = extended(first.path, ELEMENT);
    return { cost: priced.cost, path, size: first.entries?.item ?? sizeAt(this.self, stepsOf(path)) };
  }

  /** The dearest overload that may be meant counts. */
  private priced(expression: Expression, name: string, operands: readonly Measured[]): Estimate {
    const prices = this.typing.overloadsOf(expression).map(({ parameters }) => {
      const taken = operands.map((operand, index) => {
        const { kind } = parameters[index] ?? operand;
        return kind === 'A' || kind === 'B' || kind === operand.kind ? operand : { ...operand, kind };
      });
      return priceOf(name, taken, this.isExact);
    });
    const costs = prices.map(({ cost }) => amountOf(cost)).sort((a, b) => a.value - b.value);
    const sizes = prices.flatMap(({ size }) => size ?? []);
    const cost = costs.at(this.typing.isComplete ? -1 : 0) ?? 0;
    return {
      cost: sum(cost, ...operands.map((each) => each.cost)),
      size: sizes.length > 0 ? sizes.reduce(larger) : undefined,
    };
  }

  private loop({ range, name: { text: name }, variables, args }: Comprehension, outer: Variables): Estimate {
    const collection = this.estimate(range, outer);
    const isList = this.typing.typeOf(range).kind === 'list';
    const steps = variables.length === 2 ? [isList ? INDEX : KEY, ELEMENT] : [isList ? ELEMENT : KEY];
    const inner = new Map(outer);
    for (const [index, { text }] of variables.entries()) {
      const step = steps[index] ?? KEY;
      const fallback = collection.entries?.[step === ELEMENT ? 'item' : 'key'];
      inner.set(text, { path: extended(collection.path, step), fallback });
    }
    const body = args.map((argument) => this.operand(argument, inner));
    const [variable = range] = variables;
    const kept =
      (name !== 'filter' && body.at(-1)) || this.operand(variable, inner, elementOf(this.typing.typeOf(range)));
    const turns = this.sizeOf(range, collection);
    const [once = 0, turn = 0] = LOOP_COSTS.get(name) ?? [];
    const cost = sum(collection.cost, once, product(turns, sum(turn, ...body.map((each) => each.cost))));
    if (/^(all|exists)/.test(name)) return { cost };
    if (name !== 'sortBy')
      return {
        cost,
        size: turns,
        entries: name.startsWith('transformMap') ? undefined : { key: ONE, item: kept.size },
      };
    const sorting = makingList(product(turns, turns), kept.kind === 'string' ? 2.1 : 2);
    return { cost: sum(cost, sorting.cost), size: sorting.size };
  }

  /** The macro works its optional out twice: to test it, and to take its value. */
  private optional({ range, name, variables, args: [body = range] }: Comprehension, outer: Variables): Estimate {
    const { cost } = this.estimate(range, outer);
    const result = this.estimate(body, new Map([...outer, ...variables.map(({ text }) => [text, {}] as const)]));
    return { cost: sum(product(cost, 2), 2, NEW_LIST, result.cost, name.text === 'optMap' ? 1 : 0) };
  }

  private operand(expression: Expression, variables: Variables, type = this.typing.typeOf(expression)): Measured {
    const estimate = this.estimate(expression, variables);
    const { path } = estimate;
    const isList = type.kind === 'list';
    const holdsText = isList && /^(string|bytes)$/.test(elementOf(type).kind);
    const itemSize = holdsText
      ? ((path && sizeAt(this.self, [...stepsOf(path), ELEMENT])) ?? this.endless(expression))
      : NOTHING;
    const literal = expression.kind === 'literal' ? expression.value : undefined;
    return { ...estimate, kind: type.kind, isList, size: this.sizeOf(expression, estimate, type), itemSize, literal };
  }

  private sizeOf(
    expression: Expression,
    { path, size, fallback }: Estimate,
    type = this.typing.typeOf(expression),
  ): Amount {
    const found = size ?? (path && sizeAt(this.self, stepsOf(path)));
    return found ?? (SCALAR.test(withoutOptional(type).kind) ? ONE : (fallback ?? this.endless(expression)));
  }

  private endless(computed: Expression): Amount {
    return this.isExact && this.typing.isComplete ? { ...UNLIMITED, causes: [{ kind: 'unknown', computed }] } : NOTHING;
  }
}
