import type { Call, Comprehension, Expression, Operation, Selection } from '../../syntax/cel/ast.js';
import { amountOf, larger, product, smaller, sum, type Amount } from './amount.js';
import { priceOf, type Operand } from './call-costs.js';
import { largestSizeOf } from './sizes.js';
import { elementOf, fieldOf, type CelType } from './types.js';
import type { Typing } from './typing.js';

/**
 * The way from `self` to a value, by which the API server finds its size. It keeps these in Go slices and appends to
 * them without copying, so a later path can overwrite an earlier one and make a costly rule pass. That is imitated.
 */
interface Path {
  readonly steps: string[];
  readonly length: number;
}

interface Estimate {
  readonly cost: Amount;
  readonly path?: Path;
  /** Of a value that has no path. */
  readonly size?: Amount;
}

type Paths = ReadonlyMap<string, Path | undefined>;

const ELEMENT = '@element';
const KEY = '@key';
const NEW_LIST = 10;
const NEW_MAP = 30;

/** What one turn of a macro's loop costs beyond its arguments. */
const TURN_COSTS = new Map([
  ['all', 3],
  ['exists', 4],
  ['exists_one', 2],
  ['existsOne', 2],
  ['filter', NEW_LIST + 3],
  ['map', NEW_LIST + 2],
  ['sortBy', NEW_LIST + 2],
  ['transformList', NEW_LIST + 2],
  ['transformMap', 3],
  ['transformMapEntry', 2],
]);

/**
 * The API server's estimate for one run of an expression, or less: a size that it does not find by a path counts as
 * nothing here, so what is too costly by this figure is certain to be refused.
 */
export function leastCostOf(typing: Typing, self: CelType, pricesLibraries: boolean): Amount {
  const paths = new Map(['self', 'oldSelf'].map((name) => [name, { steps: [name], length: 1 }]));
  return new Estimator(typing, self, pricesLibraries).estimate(typing.root, paths).cost;
}

function stepsOf({ steps, length }: Path): string[] {
  return steps.slice(0, length);
}

function extended(path: Path | undefined, step: string): Path | undefined {
  if (!path) return undefined;
  const isFull = Number.isInteger(Math.log2(path.length));
  const steps = isFull ? stepsOf(path) : path.steps;
  steps[path.length] = step;
  return { steps, length: path.length + 1 };
}

class Estimator {
  constructor(
    private readonly typing: Typing,
    private readonly self: CelType,
    private readonly pricesLibraries: boolean,
  ) {}

  estimate(expression: Expression, paths: Paths): Estimate {
    switch (expression.kind) {
      case 'literal': {
        const isText = expression.type === 'string' || expression.type === 'bytes';
        return { cost: amountOf(0), size: amountOf(isText ? expression.length : 1) };
      }
      case 'variable':
        return { cost: amountOf(paths.has(expression.text) ? 1 : 0), path: paths.get(expression.text) };
      case 'selection':
        return this.selection(expression, paths);
      case 'call':
        return this.call(expression, paths);
      case 'operation':
        return this.operation(expression, paths);
      case 'comprehension':
        return this.comprehension(expression, paths);
      case 'missing':
        return { cost: amountOf(0) };
      default: {
        const { kind, parts } = expression;
        const cost = sum(kind === 'list' ? NEW_LIST : NEW_MAP, ...parts.map((part) => this.estimate(part, paths).cost));
        return { cost, size: amountOf(kind === 'list' ? parts.length : kind === 'map' ? parts.length / 2 : 0) };
      }
    }
  }

  private selection({ operand, field, optional }: Selection, paths: Paths): Estimate {
    const { cost, path } = this.estimate(operand, paths);
    if (optional) return { cost: sum(cost, 1) };
    const { kind } = this.typing.typeOf(operand);
    return { cost: sum(cost, kind === 'object' || kind === 'map' ? 1 : 0), path: extended(path, field.text) };
  }

  private call(call: Call, paths: Paths): Estimate {
    const { target, args } = call;
    const found = this.typing.functionOf(call);
    if (!found) return { cost: amountOf(0) };
    const [tested] = args;
    if (found.name === 'has' && tested?.kind === 'selection')
      return { cost: this.estimate(tested.operand, paths).cost, size: amountOf(1) };
    const operands = args.map((argument) => this.operand(argument, paths));
    if (target && found.receivers) operands.unshift(this.operand(target, paths));
    return this.priced(call, found.receivers ? `.${found.name}` : found.name, operands);
  }

  private operation(operation: Operation, paths: Paths): Estimate {
    const operands = operation.operands.map((operand) => this.operand(operand, paths));
    const [first, second, third] = operands;
    if (first && second && third)
      return { cost: sum(first.cost, larger(second.cost, third.cost)), size: larger(second.size, third.size) };
    const priced = this.priced(operation, operation.operator, operands);
    const isIndex = operation.operator === '[]' && (first?.kind === 'list' || first?.kind === 'map');
    if (operation.operator.startsWith('['))
      return { cost: priced.cost, path: isIndex ? extended(first.path, ELEMENT) : undefined };
    return priced;
  }

  private priced(expression: Expression, name: string, operands: readonly (Operand & Estimate)[]): Estimate {
    const price = priceOf(name, operands, this.pricesLibraries);
    const size = price.size ?? amountOf(this.typing.typeOf(expression).kind === 'scalar' ? 1 : 0);
    return { cost: sum(price.cost, ...operands.map(({ cost }) => cost)), size };
  }

  private comprehension({ range, name, variables, args }: Comprehension, outer: Paths): Estimate {
    const collection = this.estimate(range, outer);
    const turn = TURN_COSTS.get(name.text);
    if (turn === undefined) return { cost: collection.cost };
    const steps = variables.length === 2 ? [KEY, ELEMENT] : [this.typing.typeOf(range).kind === 'list' ? ELEMENT : KEY];
    const paths = new Map(outer);
    variables.forEach(({ text }, index) => paths.set(text, extended(collection.path, steps[index] ?? KEY)));
    const body = args.map((argument) => this.estimate(argument, paths).cost);
    const turns = this.sizeOf(this.typing.typeOf(range), collection);
    const isPredicate = /^(all|exists)/.test(name.text);
    const size = isPredicate ? amountOf(0) : turns;
    return { cost: sum(collection.cost, 1, product(turns, sum(turn, ...body))), size };
  }

  private operand(expression: Expression, paths: Paths): Operand & Estimate {
    const estimate = this.estimate(expression, paths);
    const type = this.typing.typeOf(expression);
    const { cost, path } = estimate;
    const item = type.kind === 'list' ? elementOf(type) : undefined;
    const itemSize = path && item?.kind === 'string' ? this.sizeAt([...stepsOf(path), ELEMENT], item) : amountOf(0);
    return { cost, path, kind: type.kind, size: this.sizeOf(type, estimate), itemSize };
  }

  private sizeOf(type: CelType, { path, size }: Estimate): Amount {
    return path ? this.sizeAt(stepsOf(path), type) : (size ?? amountOf(0));
  }

  /** An overwritten path may lead to another value, whose size the API server then takes. */
  private sizeAt(steps: readonly string[], type: CelType): Amount {
    let reached: CelType | undefined = this.self;
    for (const step of steps.slice(1)) {
      if (step === KEY) return amountOf(0);
      reached &&= step === ELEMENT ? elementOf(reached) : reached.kind === 'unknown' ? reached : fieldOf(reached, step);
    }
    return reached ? smaller(largestSizeOf(type), largestSizeOf(reached)) : largestSizeOf(type);
  }
}
