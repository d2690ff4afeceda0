import {
  dottedName,
  type Call,
  type Comprehension,
  type Expression,
  type Operation,
  type Selection,
  type Variable,
  type Word,
} from '../../syntax/cel/ast.js';
import { findFunction, NAMESPACES, TYPE_NAMES, type CelFunction } from './functions.js';
import { elementOf, fieldOf, optionalOf, UNKNOWN, withoutOptional, type CelType } from './types.js';

export type Scope = ReadonlyMap<string, CelType>;

/** A name that the API server will not find. */
export type UnknownName =
  | { readonly what: 'field' | 'hidden-field'; readonly word: Word; readonly within: CelType }
  | { readonly what: 'variable'; readonly word: Word; readonly scope: Scope }
  | { readonly what: 'function' | 'method'; readonly word: Word; readonly receiver?: CelType };

const SCALAR: CelType = { kind: 'scalar' };

export function ruleScope(self: CelType, optionalOldSelf: boolean): Scope {
  return new Map([
    ['self', self],
    ['oldSelf', optionalOldSelf ? optionalOf(self) : self],
  ]);
}

/** The type of each part of an expression, as far as it is certain, and the names that are certainly wrong. */
export class Typing {
  readonly unknownNames: UnknownName[] = [];
  /** Each use of a variable, with the variables in sight there. */
  readonly variables = new Map<Variable, Scope>();
  readonly selections: Selection[] = [];
  private readonly types = new Map<Expression, CelType>();
  private readonly functions = new Map<Call, CelFunction | undefined>();

  constructor(
    readonly root: Expression,
    scope: Scope,
  ) {
    this.visit(root, scope);
  }

  typeOf(expression: Expression | undefined): CelType {
    return (expression && this.types.get(expression)) ?? UNKNOWN;
  }

  functionOf(call: Call): CelFunction | undefined {
    return this.functions.get(call);
  }

  /** The first mention of the old value. A macro's variable of that name counts, as it does for the API server. */
  get oldSelf(): Variable | undefined {
    return [...this.variables.keys()].find(({ text }) => text === 'oldSelf');
  }

  private visit(expression: Expression, scope: Scope): CelType {
    const type = this.infer(expression, scope);
    this.types.set(expression, type);
    return type;
  }

  private infer(expression: Expression, scope: Scope): CelType {
    switch (expression.kind) {
      case 'literal':
        return expression.type === 'string' || expression.type === 'bytes' ? { kind: expression.type } : SCALAR;
      case 'variable':
        return this.variable(expression, scope);
      case 'selection':
        return this.selection(expression, this.visit(expression.operand, scope));
      case 'call':
        return this.call(expression, scope);
      case 'operation':
        return operationType(
          expression,
          expression.operands.map((operand) => this.visit(operand, scope)),
        );
      case 'comprehension':
        return this.comprehension(expression, scope);
      case 'missing':
        return UNKNOWN;
      default:
        for (const part of expression.parts) this.visit(part, scope);
        return expression.kind === 'message' ? UNKNOWN : { kind: expression.kind };
    }
  }

  private variable(word: Variable, scope: Scope): CelType {
    this.variables.set(word, scope);
    const type = scope.get(word.text);
    if (!type && !TYPE_NAMES.has(word.text) && !NAMESPACES.has(word.text))
      this.unknownNames.push({ what: 'variable', word, scope });
    return type ?? UNKNOWN;
  }

  private selection(selection: Selection, operand: CelType): CelType {
    this.selections.push(selection);
    const type = this.field(withoutOptional(operand), selection.field);
    return selection.optional || operand.kind === 'optional' ? optionalOf(type) : type;
  }

  private field(within: CelType, word: Word): CelType {
    if (within.kind === 'map') return elementOf(within);
    if (['unknown', 'hidden', 'dyn'].includes(within.kind)) return UNKNOWN;
    const type = fieldOf(within, word.text);
    if (type && type.kind !== 'hidden') return type;
    if (type || within.schema?.members?.complete !== false)
      this.unknownNames.push({ what: type ? 'hidden-field' : 'field', word, within });
    return UNKNOWN;
  }

  private call(call: Call, scope: Scope): CelType {
    const { target, name, args } = call;
    const qualifier = target && dottedName(target);
    const qualified = qualifier === undefined ? undefined : findFunction(`${qualifier}.${name.text}`, false);
    // What is called on an unknown name may be from a library that is newer than the list.
    const isNamespaced = qualified !== undefined || (target?.kind === 'variable' && !scope.has(target.text));
    const found = qualified ?? findFunction(name.text, target !== undefined);
    this.functions.set(call, found);
    if (!found) {
      const word = isNamespaced ? { text: `${qualifier}.${name.text}`, start: call.start, end: name.end } : name;
      this.unknownNames.push({ what: target && !isNamespaced ? 'method' : 'function', word });
    }
    const receiver = target && !qualified && (found || !isNamespaced) ? this.visit(target, scope) : UNKNOWN;
    // An unknown function may be a macro, whose arguments bind variables.
    if (!found) return UNKNOWN;
    if (lacksMethod(receiver, found)) this.unknownNames.push({ what: 'method', word: name, receiver });
    for (const argument of args) this.visit(argument, scope);
    if (found.returns === 'same') return receiver.kind === 'list' ? listOf(elementOf(receiver)) : receiver;
    if (found.returns === 'element') return elementOf(receiver);
    return found.name === 'first' || found.name === 'last' ? optionalOf(elementOf(receiver)) : { kind: found.returns };
  }

  private comprehension({ range, name, variables, args }: Comprehension, outer: Scope): CelType {
    const collection = this.visit(range, outer);
    const key: CelType = collection.kind === 'list' ? SCALAR : collection.schema?.values ? { kind: 'string' } : UNKNOWN;
    const item = collection.kind === 'map' ? key : elementOf(collection);
    const bound = variables.length === 1 ? [item] : [key, elementOf(collection)];
    const scope = new Map([...outer, ...variables.map(({ text }, index) => [text, bound[index] ?? UNKNOWN] as const)]);
    const result = args.map((argument) => this.visit(argument, scope)).at(-1) ?? UNKNOWN;
    switch (name.text) {
      case 'filter':
      case 'sortBy':
        return listOf(item);
      case 'map':
      case 'transformList':
        return listOf(result);
      case 'transformMap':
        return { kind: 'map', element: result };
      case 'transformMapEntry':
        return { kind: 'map' };
      case 'optMap':
      case 'optFlatMap':
        return optionalOf(result);
      default:
        return SCALAR;
    }
  }
}

/** An optional inside an optional is not kept track of, so the methods of optionals pass on anything. */
function lacksMethod({ kind }: CelType, { receivers = [] }: CelFunction): boolean {
  return ['string', 'list', 'map'].includes(kind) && !receivers.some((each) => each === kind || each === 'optional');
}

function listOf(element: CelType): CelType {
  return { kind: 'list', element };
}

function operationType({ operator }: Operation, [first = UNKNOWN, second = UNKNOWN, third]: CelType[]): CelType {
  switch (operator) {
    case '[]':
    case '[?]': {
      const element = elementOf(withoutOptional(first));
      return operator === '[?]' || first.kind === 'optional' ? optionalOf(element) : element;
    }
    case '?:':
      return second.kind === third?.kind && second.schema === third.schema && !second.element ? second : UNKNOWN;
    case '+':
      if (first.kind !== second.kind || first.kind === 'dyn') return UNKNOWN;
      return first.kind === 'list' && first.schema && first.schema === second.schema
        ? listOf(elementOf(first))
        : { kind: first.kind };
    default:
      return SCALAR;
  }
}
