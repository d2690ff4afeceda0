// No library gives the API server's answers. @bufbuild/cel 0.6 cannot parse optionals (`self.?a`); @marcbachmann/cel-js 8
// matches with JavaScript's regular expressions, which differ from Go's and can take exponential time. Neither has
// two-variable macros or Kubernetes' libraries, and we need a third answer besides a value and an error: not known.
import {
  dottedName,
  type Aggregate,
  type Call,
  type Comprehension,
  type Expression,
  type Operation,
  type Selection,
} from '../../../syntax/cel/ast.js';
import { RESERVED_WORDS } from '../../../syntax/cel/parser.js';
import { findFunction, keyOfFunction, NAMED_TYPES } from '../functions.js';
import { OPERATORS } from '../operators.js';
import { overloadsIn } from '../overloads.js';
import { celNameOf } from '../types.js';
import { IMPLEMENTATIONS, keyOf } from './functions.js';
import {
  attempt,
  Boxed,
  Budget,
  compare,
  fail,
  isList,
  isMap,
  kindOf,
  NONE,
  PartialObject,
  read,
  some,
  Stop,
  UNREAD,
  unsupported,
  whole,
  type Value,
} from './values.js';

export type Bindings = ReadonlyMap<string, Value>;

type Entry = readonly [key: Value, value: Value];

export const NO_SUCH_KEY = 'no such key: ';
const NO_OVERLOAD = 'no such overload';

/** The value of an expression that type-checks, or why it has none. */
export function evaluate(root: Expression, variables: Bindings, budget = new Budget()): Value | Stop {
  return attempt(() => new Evaluator(budget).valueOf(root, variables));
}

class Evaluator {
  constructor(private readonly budget: Budget) {}

  valueOf(expression: Expression, variables: Bindings): Value {
    this.budget.spend(1);
    switch (expression.kind) {
      case 'literal': {
        const { type, value } = expression;
        return type === 'uint' || type === 'bytes' ? new Boxed(type, value) : value;
      }
      case 'variable':
        return variables.has(expression.text)
          ? read(variables.get(expression.text) ?? null)
          : typeNamed(expression.text);
      case 'selection':
        return this.selection(expression, variables);
      case 'call':
        return read(this.call(expression, variables));
      case 'operation':
        return read(this.operation(expression, variables));
      case 'comprehension':
        return this.comprehension(expression, variables);
      case 'missing':
        return unsupported('so large an expression');
      default:
        return this.aggregate(expression, variables);
    }
  }

  private selection(selection: Selection, variables: Bindings): Value {
    const { operand, field, optional } = selection;
    const name = /^[A-Z]/.test(field.text) ? dottedName(selection) : undefined;
    if (name && NAMED_TYPES.has(name)) return typeNamed(name);
    return read(partOf(this.valueOf(operand, variables), field.text, optional));
  }

  private call({ target, name, args }: Call, variables: Bindings): Value {
    const [first] = args;
    if (name.text === 'has' && first?.kind === 'selection') {
      const { content } = partOf(this.valueOf(first.operand, variables), first.field.text, true) as Boxed;
      return content !== undefined;
    }
    const qualified = target?.kind === 'variable' ? findFunction(`${target.text}.${name.text}`, false) : undefined;
    const called = qualified ?? findFunction(name.text, target !== undefined) ?? unsupported(`${name.text}()`);
    const receiver = target && !qualified ? [this.valueOf(target, variables)] : [];
    if (first && (name.text === 'or' || name.text === 'orValue')) {
      const { content } = asOptional(receiver[0] ?? null);
      return content === undefined ? this.valueOf(first, variables) : name.text === 'or' ? some(content) : content;
    }
    return this.applied(keyOfFunction(called), called.signatures, [
      ...receiver,
      ...args.map((each) => this.valueOf(each, variables)),
    ]);
  }

  private operation({ operator, operands }: Operation, variables: Bindings): Value {
    if (operator === '&&' || operator === '||')
      return this.junction(operator === '||', operands, (each) => this.valueOf(each, variables));
    const [condition, whenTrue, whenFalse] = operands;
    if (condition && whenTrue && whenFalse)
      return this.valueOf(asBool(this.valueOf(condition, variables)) ? whenTrue : whenFalse, variables);
    const values = operands.map((operand) => this.valueOf(operand, variables));
    if (operator.startsWith('[')) return partOf(values[0] ?? null, values[1] ?? null, operator === '[?]');
    return this.applied(operator, OPERATORS.get(operator) ?? '', values);
  }

  private applied(name: string, signatures: string, args: readonly Value[]): Value {
    const kinds = args.map(kindOf);
    const fits = overloadsIn(signatures).some(
      ({ parameters }) =>
        parameters.length === args.length &&
        parameters.every(({ kind }, index) => kind === kinds[index] || kind === 'A' || kind === 'dyn'),
    );
    if (!fits) fail(NO_OVERLOAD);
    if (!name.endsWith('size'))
      for (const each of args)
        this.budget.spend(typeof each === 'string' ? each.length / 10 : isList(each) ? each.length : 0);
    else if (typeof args[0] === 'string') this.budget.spend(args[0].length / 10);
    return (IMPLEMENTATIONS.get(name) ?? unsupported(`${name.replace(/^\./, '')}()`)).apply(this.budget, [...args]);
  }

  /** One decisive part settles `&&`, `||`, `all` and `exists`, whatever goes wrong in the others. */
  private junction<T>(decisive: boolean, parts: Iterable<T>, valueOf: (part: T) => Value): boolean {
    let stopped: Stop | undefined;
    for (const part of parts) {
      this.budget.spend(1);
      const result = attempt(() => asBool(valueOf(part)));
      if (result === decisive) return decisive;
      if (result instanceof Stop && (!stopped || (stopped.cause === 'error' && result.cause !== 'error')))
        stopped = result;
    }
    return stopped ? stopped.raise() : !decisive;
  }

  private aggregate({ kind, parts, optionals }: Aggregate, variables: Bindings): Value {
    if (kind === 'message') unsupported('a protobuf message');
    const values = parts.map((part) =>
      optionals.has(part) ? asOptional(this.valueOf(part, variables)).content : this.valueOf(part, variables),
    );
    if (kind === 'list') return values.filter((value) => value !== undefined);
    return mapOf(
      values.flatMap((value, index) =>
        index % 2 === 1 && value !== undefined ? [[values[index - 1] ?? null, value] as const] : [],
      ),
    );
  }

  private comprehension({ range, name: { text: name }, variables, args }: Comprehension, outer: Bindings): Value {
    const collection = this.valueOf(range, outer);
    const inner = new Map(outer);
    const [first = range, last = first] = args;
    if (name.startsWith('opt')) {
      const { content } = asOptional(collection);
      if (content === undefined) return NONE;
      for (const { text } of variables) inner.set(text, content);
      const result = this.valueOf(last, inner);
      return name === 'optMap' ? some(result) : result;
    }
    if (!isList(collection) && !isMap(collection)) fail(NO_OVERLOAD);
    const entries: Entry[] = isList(collection)
      ? collection.map((item, index) => [BigInt(index), item] as const)
      : [...whole(collection)];
    this.budget.spend(entries.length);
    const itemOf = ([key, value]: Entry): Value => (isList(collection) ? value : key);
    const at =
      (expression: Expression) =>
      (entry: Entry): Value => {
        variables.forEach(({ text }, index) =>
          inner.set(text, variables.length === 1 ? itemOf(entry) : entry[index === 0 ? 0 : 1]),
        );
        return this.valueOf(expression, inner);
      };
    if (name === 'all' || name === 'exists') return this.junction(name === 'exists', entries, at(last));
    const isTest = name === 'filter' || name.startsWith('exists');
    const kept = isTest || args.length > 1 ? entries.filter((entry) => asBool(at(first)(entry))) : entries;
    if (isTest) return name === 'filter' ? kept.map(itemOf) : kept.length === 1;
    if (name === 'transformMap') return mapOf(kept.map((entry) => [entry[0], at(last)(entry)]));
    if (name === 'sortBy') {
      const keyed = kept.map((entry) => ({ item: itemOf(entry), key: at(last)(entry) }));
      return keyed.sort((a, b) => compare(a.key, b.key)).map(({ item }) => item);
    }
    const results = kept.map(at(last));
    if (name === 'transformMapEntry')
      return mapOf(results.flatMap((each) => (isMap(each) ? [...each] : fail(NO_OVERLOAD))));
    return results;
  }
}

function typeNamed(name: string): Value {
  return new Boxed('type', NAMED_TYPES.get(name)?.kind ?? unsupported(`the name ${name}`));
}

function asBool(value: Value): boolean {
  return typeof value === 'boolean' ? value : fail(NO_OVERLOAD);
}

function asOptional(value: Value): Boxed {
  return kindOf(value) === 'optional' ? (value as Boxed) : fail(NO_OVERLOAD);
}

function mapOf(entries: readonly Entry[]): Value {
  const map = new Map(entries.map(([key, value]) => [keyOf(key), value]));
  return map.size === entries.length ? map : unsupported('a repeated key');
}

/** A field, a map's value or a list's item. That of an optional is optional too. */
function partOf(holder: Value, key: Value, isOptional: boolean): Value {
  if (kindOf(holder) === 'optional') {
    const { content } = holder as Boxed;
    return content === undefined ? NONE : partOf(read(content), key, true);
  }
  let found: Value | undefined;
  if (isList(holder) && typeof key === 'bigint') found = holder[Number(key)];
  else if (isMap(holder)) {
    found = holder.get(
      typeof key === 'string' && RESERVED_WORDS.has(key) && !holder.has(key) ? celNameOf(key) : keyOf(key),
    );
    if (found === undefined && holder instanceof PartialObject) found = UNREAD;
  } else unsupported(`this part of a ${kindOf(holder)}`);
  // Whether an unread field is there at all is not known either.
  if (found !== undefined) return isOptional ? some(read(found)) : found;
  return isOptional ? NONE : fail(`${isList(holder) ? 'index out of bounds: ' : NO_SUCH_KEY}${key as string}`);
}
