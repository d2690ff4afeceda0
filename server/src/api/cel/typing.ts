import {
  dottedName,
  type Aggregate,
  type Call,
  type Comprehension,
  type Expression,
  type Selection,
  type Variable,
  type Word,
} from '../../syntax/cel/ast.js';
import { findFunction, isMethodOf, typeNamed, type CelFunction } from './functions.js';
import { OPERATORS, ORDERED } from './operators.js';
import { common, isOpen, maySitTogether, resolve, type Overload } from './overloads.js';
import type { Mismatch, UnknownName } from './type-faults.js';
import {
  ANY,
  BOOL,
  DYN,
  elementOf,
  fieldOf,
  INT,
  keyOf,
  listOf,
  optionalOf,
  UNKNOWN,
  withoutOptional,
  type CelType,
} from './types.js';

export type Scope = ReadonlyMap<string, CelType>;

export function ruleScope(self: CelType, optionalOldSelf: boolean): Scope {
  return new Map([
    ['self', self],
    ['oldSelf', optionalOldSelf ? optionalOf(self) : self],
  ]);
}

/** The type of each part of an expression, and what the API server's type checker will hold against it. */
export class Typing {
  readonly unknownNames: UnknownName[] = [];
  /** Innermost first. */
  readonly mismatches: Mismatch[] = [];
  /** Each use of a variable, with the variables in sight there. */
  readonly variables = new Map<Variable, Scope>();
  readonly selections: Selection[] = [];
  /** False if the type of some part is out of sight. */
  isComplete = true;
  private readonly types = new Map<Expression, CelType>();
  private readonly functions = new Map<Call, CelFunction | undefined>();
  private readonly overloads = new Map<Expression, readonly Overload[]>();
  /** Inside `format()` a list may mix types. */
  private formatDepth = 0;

  constructor(
    readonly root: Expression,
    readonly scope: Scope,
  ) {
    this.visit(root, scope);
  }

  get isSound(): boolean {
    return this.unknownNames.length === 0 && this.mismatches.length === 0;
  }

  typeOf(expression: Expression | undefined): CelType {
    return (expression && this.types.get(expression)) ?? UNKNOWN;
  }

  /** Whether a variable or selection is the name of a type, such as `net.IP`. */
  namesType(expression: Variable | Selection): boolean {
    return expression.kind === 'selection'
      ? !this.types.has(expression.operand)
      : !this.variables.get(expression)?.has(expression.text);
  }

  functionOf(call: Call): CelFunction | undefined {
    return this.functions.get(call);
  }

  /** Those that a call or operation may come to at run time. */
  overloadsOf(expression: Expression): readonly Overload[] {
    return this.overloads.get(expression) ?? [];
  }

  /** The first mention of the old value. A macro's variable of that name counts, as it does for the API server. */
  get oldSelf(): Variable | undefined {
    return [...this.variables.keys()].find(({ text }) => text === 'oldSelf');
  }

  private visit(expression: Expression, scope: Scope): CelType {
    const type = this.infer(expression, scope);
    this.types.set(expression, type);
    if (type.kind === 'unknown' || type.kind === 'hidden') this.isComplete = false;
    return type;
  }

  private infer(expression: Expression, scope: Scope): CelType {
    switch (expression.kind) {
      case 'literal':
        return { kind: expression.type };
      case 'variable':
        this.variables.set(expression, scope);
        return (
          scope.get(expression.text) ??
          typeNamed(expression.text) ??
          this.unknown({ what: 'variable', word: expression, scope })
        );
      case 'selection':
        return (
          (expression.end < MAX_NAME + expression.start && typeNamed(dottedName(expression))) ||
          this.selection(expression, scope)
        );
      case 'call':
        return this.call(expression, scope);
      case 'operation': {
        const { operator, operands } = expression;
        const types = operands.map((operand) => this.visit(operand, scope));
        return this.resolved(OPERATORS.get(operator) ?? '', { what: 'operator', at: expression, operator, types });
      }
      case 'comprehension':
        return this.comprehension(expression, scope);
      case 'missing':
        return UNKNOWN;
      default:
        return this.aggregate(expression, scope);
    }
  }

  private unknown(name: UnknownName): CelType {
    this.unknownNames.push(name);
    return UNKNOWN;
  }

  private resolved(signatures: string, otherwise: Mismatch): CelType {
    const resolution = resolve(signatures, otherwise.types);
    if (resolution) this.overloads.set(otherwise.at, resolution.overloads);
    else this.mismatches.push(otherwise);
    return resolution?.type ?? UNKNOWN;
  }

  /** The type of a part that has been visited, if its kind is one of those expected. */
  private expect(at: Expression, kinds: string, expected: string): CelType {
    const type = this.typeOf(at);
    if (isOpen(type) || kinds.split(' ').includes(type.kind)) return type;
    if (type.kind !== 'null' || kinds !== 'optional')
      this.mismatches.push({ what: 'part', at, expected, types: [type] });
    return UNKNOWN;
  }

  private selection(selection: Selection, scope: Scope): CelType {
    const operand = this.visit(selection.operand, scope);
    this.selections.push(selection);
    const type = this.field(withoutOptional(operand), selection.field);
    return selection.optional || operand.kind === 'optional' ? optionalOf(type) : type;
  }

  private field(within: CelType, word: Word): CelType {
    if (within.kind === 'map' || isOpen(within)) return inside(within);
    const type = fieldOf(within, word.text);
    if (type && type.kind !== 'hidden') return type;
    if (!type && within.schema?.members?.complete === false) return UNKNOWN;
    return this.unknown({ what: type ? 'hidden-field' : 'field', word, within });
  }

  private call(call: Call, scope: Scope): CelType {
    const { target, name, args } = call;
    const qualifier = target && dottedName(target);
    const qualified = qualifier === undefined ? undefined : findFunction(`${qualifier}.${name.text}`, false);
    const called = qualified ?? findFunction(name.text, target !== undefined);
    this.functions.set(call, called);
    if (!called && target?.kind === 'variable' && !scope.has(target.text))
      return this.unknown({
        what: 'function',
        word: { text: `${qualifier}.${name.text}`, start: call.start, end: name.end },
      });
    const isFormat = Number(name.text === 'format');
    this.formatDepth += isFormat;
    const receiver = target && !qualified ? [this.visit(target, scope)] : [];
    // An unknown function may be a macro, whose arguments bind variables.
    const types = [...receiver, ...(called ? args.map((argument) => this.visit(argument, scope)) : [])];
    this.formatDepth -= isFormat;
    if (!called) return this.unknown({ what: target ? 'method' : 'function', word: name });
    if (
      receiver[0] &&
      !isOpen(receiver[0]) &&
      !isMethodOf(called, receiver[0].kind) &&
      !resolve(called.signatures, types)
    )
      return this.unknown({ what: 'method', word: name, receiver: receiver[0] });
    return this.resolved(called.signatures, { what: 'call', at: call, called, types });
  }

  private aggregate({ kind, parts, optionals, typeName }: Aggregate, scope: Scope): CelType {
    const items = parts.map((at) => {
      const type = this.visit(at, scope);
      return { at, type: optionals.has(at) ? inside(this.expect(at, 'optional', 'an optional')) : type };
    });
    if (typeName) return typeNamed(typeName.text)?.element ?? this.unknown({ what: 'variable', word: typeName, scope });
    if (kind === 'list') return listOf(this.joined(items));
    const [key, element] = [0, 1].map((side) => this.joined(items.filter((_, index) => index % 2 === side)));
    return { kind: 'map', key, element };
  }

  private joined(items: readonly { at: Expression; type: CelType }[]): CelType {
    return items.reduce((earlier, { at, type }) => {
      if (this.formatDepth > 0 || maySitTogether(earlier, type)) return common(earlier, type) ?? DYN;
      this.mismatches.push({ what: 'item', at, types: [earlier, type] });
      return UNKNOWN;
    }, ANY);
  }

  private comprehension({ range, name: { text: name }, variables, args }: Comprehension, outer: Scope): CelType {
    this.visit(range, outer);
    const collection = name.startsWith('opt')
      ? this.expect(range, 'optional', 'an optional')
      : name === 'sortBy'
        ? this.expect(range, 'list', 'a list')
        : this.expect(range, 'list map', 'a list or a map');
    // What a `dyn` optional holds takes its type from its first use.
    const element = name.startsWith('opt') && isOpen(collection) ? UNKNOWN : inside(collection);
    const key = collection.kind === 'list' ? INT : collection.kind === 'map' ? keyOf(collection) : element;
    const item = collection.kind === 'map' ? key : element;
    const bound = variables.length === 1 ? [item] : [key, element];
    const scope = new Map([...outer, ...variables.map(({ text }, index) => [text, bound[index] ?? UNKNOWN] as const)]);
    const result = args.map((argument) => this.visit(argument, scope)).at(-1) ?? UNKNOWN;
    const [first = range, last = first] = args;
    if (args.length > 1 || /^(all|exists|filter)/.test(name)) this.expect(first, 'bool', 'a bool');
    switch (name) {
      case 'sortBy':
        this.expect(last, ORDERED, 'a number, a string or a time');
        return listOf(item);
      case 'filter':
        return listOf(item);
      case 'map':
      case 'transformList':
        return listOf(result);
      case 'transformMap':
        return { kind: 'map', key, element: result };
      case 'transformMapEntry':
        return this.expect(last, 'map', 'a map').kind === 'map' ? result : { kind: 'map' };
      case 'optMap':
        return optionalOf(result);
      case 'optFlatMap':
        return this.expect(last, 'optional', 'an optional');
      default:
        return BOOL;
    }
  }
}

/** Longer than the name of any type, so that a long chain of fields is not spelt out at each link. */
const MAX_NAME = 64;

function inside(type: CelType): CelType {
  return type.kind === 'dyn' ? DYN : elementOf(type);
}
