import { memberOf, type Member } from './members.js';
import { PREDECLARED } from './predeclared.js';
import { dereferenced, partOf, underlying, UNKNOWN, type Type, type UnknownType } from './resolved.js';
import type { Call, Composite, FuncDeclaration, Name, Node } from '../syntax/go/ast.js';
import type { Local } from '../syntax/go/locals.js';
import { contains } from '../base/span.js';
import type { SourceFile } from '../workspace/source-file.js';
import type { Declared } from './package.js';
import { bound, Types } from './types.js';

/** Declarations can refer to each other in a circle while they are being typed. */
const MAX_DEPTH = 40;

const INT: Type = { kind: 'basic', name: 'int' };

/** The types of expressions, as far as it takes to tell whose member `x.Name` is. Arithmetic and number literals are unknown. */
export class ExpressionTypes extends Types {
  localAt(file: SourceFile, name: string, offset: number): Local | undefined {
    return file.go.sectionAt(offset)?.locals.at(name, offset);
  }

  /** The member that a selector such as `x.Name` or `f().Name` selects. */
  selected(file: SourceFile, selector: Name, depth = 0): Member | UnknownType | undefined {
    const { qualifier = '', start } = selector;
    const operand = selector.operand ?? { kind: 'name', name: qualifier, start, end: start + qualifier.length };
    return memberOf(this.typeOf(file, operand, 0, depth + 1), selector.name);
  }

  /** `position` picks one result of a call. A type stands for itself, as in a method expression. */
  typeOf(file: SourceFile, node: Node | undefined, position = 0, depth = 0): Type {
    if (depth > MAX_DEPTH || (position > 0 && node?.kind !== 'call')) return UNKNOWN;
    if (node && this.isType(file, node)) return this.resolve(file, node);
    switch (node?.kind) {
      case 'string':
        return { kind: 'basic', name: 'string' };
      case 'composite':
        return this.typeOfLiteral(file, node);
      case 'assertion':
        return this.resolve(file, node.type);
      case 'pointer': {
        const operand = this.typeOf(file, node.element, 0, depth + 1);
        return file.text[node.start] === '&' ? { kind: 'pointer', element: operand } : elementOf(operand);
      }
      case 'index':
        return elementOf(dereferenced(this.typeOf(file, node.operand, 0, depth + 1)));
      case 'slicing': {
        const operand = this.typeOf(file, node.operand, 0, depth + 1);
        const actual = underlying(dereferenced(operand));
        return actual.kind === 'array' ? { kind: 'slice', element: actual.element } : operand;
      }
      case 'name':
        return this.typeOfName(file, node, depth + 1);
      case 'call':
        return this.typeOfCall(file, node, position, depth + 1);
      default:
        return UNKNOWN;
    }
  }

  /** A function literal counts too, since its type is what it starts with. */
  private isType(file: SourceFile, node: Node): boolean {
    if (node.kind === 'pointer') return file.text[node.start] === '*' && this.isType(file, node.element);
    if (node.kind === 'index') return this.isType(file, node.operand);
    if (node.kind !== 'name') return /^(slice|array|map|channel|function|struct|interface)$/.test(node.kind);
    if (this.isSelector(file, node)) return false;
    const local = this.localNamed(file, node);
    if (local) return local.isType;
    if (node.qualifier === undefined && PREDECLARED.has(node.name)) return true;
    return this.declarationOf(file, node)?.declaration.kind === 'type';
  }

  /** Where the type is left out, the literal around it gives it. */
  private typeOfLiteral(file: SourceFile, literal: Composite): Type {
    if (literal.type) return this.resolve(file, literal.type);
    const outer = file.go
      .sectionAt(literal.start)
      ?.parsed.nodes.findLast((node) => node.kind === 'composite' && node !== literal && contains(node, literal));
    if (outer?.kind !== 'composite') return UNKNOWN;
    const container = dereferenced(this.typeOfLiteral(file, outer));
    return outer.elements.some(({ key }) => key === literal) ? keyOf(container) : elementOf(container);
  }

  private typeOfName(file: SourceFile, name: Name, depth: number): Type {
    if (this.isSelector(file, name)) {
      const member = this.selected(file, name, depth) ?? UNKNOWN;
      return member.kind === 'unknown' ? member : member.type;
    }
    const local = this.localNamed(file, name);
    if (local) return this.typeOfLocal(file, local, name, depth);
    const { file: home, declaration } = this.declarationOf(file, name) ?? { file };
    if (!declaration || declaration.kind === 'type') return partOf(this.unknown(file, name));
    if (declaration.kind === 'func') return this.signature(home, declaration);
    return declaration.type ? this.resolve(home, declaration.type) : this.typeOf(home, declaration.value, 0, depth);
  }

  private typeOfLocal(file: SourceFile, local: Local, use: Name, depth: number): Type {
    const written = local.type ?? caseTypeOf(file, local, use);
    if (written)
      return local.variadic ? { kind: 'slice', element: this.resolve(file, written) } : this.resolve(file, written);
    if (!local.ranges) return this.typeOf(file, local.value, local.position, depth);
    const ranged = dereferenced(this.typeOf(file, local.value, 0, depth));
    const actual = underlying(ranged);
    if (actual.kind === 'function') {
      const body = underlying(actual.parameters[0] ?? UNKNOWN);
      return (body.kind === 'function' && body.parameters[local.position]) || UNKNOWN;
    }
    return local.position > 0 || actual.kind === 'channel' ? elementOf(ranged) : keyOf(ranged);
  }

  private typeOfCall(file: SourceFile, call: Call, position: number, depth: number): Type {
    const { callee, args, typeArguments } = call;
    const argumentTypes = (): Type[] => args.map((argument) => this.typeOf(file, argument, 0, depth));
    const builtIn = callee.kind === 'name' && !callee.operand && !callee.qualifier ? callee.name : '';
    if (builtIn === 'make') return this.resolve(file, args[0]);
    if (builtIn === 'append') return this.typeOf(file, args[0], 0, depth);
    // `new` takes a type or a value.
    if (builtIn === 'new') return { kind: 'pointer', element: this.typeOf(file, args[0], 0, depth) };
    if (callee.kind !== 'function' && this.isType(file, callee)) {
      const instance: Node = { ...call, kind: 'index', operand: callee, indices: typeArguments };
      return this.resolve(file, typeArguments.length > 0 ? instance : callee);
    }
    const isPackageLevel = callee.kind === 'name' && !this.isSelector(file, callee) && !this.localNamed(file, callee);
    const declared = isPackageLevel ? this.declarationOf(file, callee) : undefined;
    if (declared?.declaration.kind === 'func' && declared.declaration.typeParameters.length > 0) {
      const explicit = typeArguments.map((each) => this.resolve(file, each));
      return (
        this.resultsOfGeneric(declared as Declared<FuncDeclaration>, explicit, argumentTypes())[position] ?? UNKNOWN
      );
    }
    const called = this.typeOf(file, callee, 0, depth);
    // What looks like the type arguments of a function may index a list of functions.
    const actual = underlying(typeArguments.length > 0 && !isPackageLevel ? elementOf(called) : called);
    if (actual.kind === 'function') return actual.results[position] ?? UNKNOWN;
    if (actual.kind !== 'unknown') return UNKNOWN;
    // A function that is out of sight may be generic, and hand back one of the workspace's own values.
    return isPackageLevel && (typeArguments.length > 0 || argumentTypes().some(mentionsNamed))
      ? UNKNOWN
      : partOf(actual);
  }

  private resultsOfGeneric(
    { file, declaration }: Declared<FuncDeclaration>,
    explicit: readonly Type[],
    argumentTypes: readonly Type[],
  ): readonly Type[] {
    const bindings = new Map(bound(declaration, explicit));
    const { parameters, variadic } = this.signature(file, declaration);
    // The last argument of a variadic function may be one element or a whole slice.
    for (const [index, parameter] of parameters.slice(0, variadic ? -1 : undefined).entries())
      infer(parameter, argumentTypes[index] ?? UNKNOWN, bindings);
    for (const { name } of declaration.typeParameters) if (!bindings.has(name)) bindings.set(name, UNKNOWN);
    return this.signature(file, declaration, bindings).results;
  }

  private localNamed(file: SourceFile, { name, qualifier, start }: Name): Local | undefined {
    return qualifier === undefined ? this.localAt(file, name, start) : undefined;
  }

  private isSelector(file: SourceFile, { operand, qualifier, start }: Name): boolean {
    if (qualifier === undefined) return operand !== undefined;
    return this.localAt(file, qualifier, start) !== undefined || !this.project.importOf(file, qualifier);
  }
}

function elementOf(type: Type): Type {
  const actual = underlying(type);
  return 'element' in actual ? actual.element : actual.kind === 'unknown' ? partOf(actual) : UNKNOWN;
}

function keyOf(type: Type): Type {
  const actual = underlying(type);
  if (actual.kind === 'slice' || actual.kind === 'array') return INT;
  return actual.kind === 'map' ? actual.key : actual.kind === 'unknown' ? partOf(actual) : UNKNOWN;
}

function mentionsNamed(type: Type): boolean {
  return type.kind === 'named' || ('element' in type && mentionsNamed(type.element));
}

/** Binds the type parameters in `pattern` to the parts of `type` that stand in their places. */
function infer(pattern: Type, type: Type, bindings: Map<string, Type>): void {
  if (pattern.kind === 'parameter' && !bindings.has(pattern.name) && type !== UNKNOWN) bindings.set(pattern.name, type);
  const actual = pattern.kind === 'named' ? type : underlying(type);
  const parts = actual.kind === pattern.kind ? partsOf(actual) : [];
  for (const [index, part] of partsOf(pattern).entries()) infer(part, parts[index] ?? UNKNOWN, bindings);
}

function partsOf(type: Type): readonly Type[] {
  if (type.kind === 'function') return [...type.parameters, ...type.results];
  if (type.kind === 'map') return [type.key, type.element];
  return 'element' in type ? [type.element] : type.kind === 'named' ? type.typeArguments : [];
}

/** In `switch v := x.(type)`, a case with one type gives it to `v`. */
function caseTypeOf(file: SourceFile, { scope, declaredAt }: Local, use: Name): Node | undefined {
  if (declaredAt < scope.start) return undefined;
  const [statement] = file.go.find('switch', scope);
  const clause = statement?.start === scope.start ? statement.cases.find((each) => contains(each, use)) : undefined;
  return clause?.values.length === 1 ? clause.values[0] : undefined;
}
