import { firstIndexWhere } from '../../base/binary-search.js';
import { touches, type Span } from '../../base/span.js';
import type { Node, TypeDeclaration } from './ast.js';
import { child, childrenIn, type SyntaxNode, type SyntaxTree } from './parser.js';

/** A parameter, or a name declared inside a function. */
export interface Local {
  readonly declaredAt: number;
  readonly scope: Span;
  readonly type?: Node;
  /** The expression that gives it its value, or that it ranges over. */
  readonly value?: Node;
  /** Which of that expression's values it takes. */
  readonly position: number;
  readonly ranges: boolean;
  /** A parameter written with `...`, which is a slice of its `type`. */
  readonly variadic: boolean;
  /** It names a type or a type parameter, and no value. */
  readonly isType: boolean;
  /** For a type that the function declares. */
  readonly declaration?: TypeDeclaration;
}

const FUNCTION = /^(function_declaration|method_declaration|func_literal|function_type|method_elem)$/;
const OPENS_SCOPE = /^(block|(if|for|select|\w+_switch)_statement|\w+_case)$/;

/** The local names of one top-level declaration. */
export class Locals {
  private readonly byName = new Map<string, Local[]>();

  constructor(
    private readonly text: string,
    tree: SyntaxTree,
    private readonly nodes: readonly Node[],
  ) {
    for (const node of tree.nodes) this.visit(node, undefined);
  }

  /** The local that a name stands for at an offset, or that is declared there. */
  at(name: string, offset: number): Local | undefined {
    const locals = this.byName.get(name) ?? [];
    return (
      locals.find((local) => local.declaredAt === offset) ?? locals.findLast((local) => touches(local.scope, offset))
    );
  }

  /** There is no block at the top level, where names belong to the package. */
  private visit(node: SyntaxNode, block: Span | undefined): void {
    const { type } = node;
    if (FUNCTION.test(type)) this.declareParameters(node);
    else if (type === 'type_switch_statement') this.declare(child(node, 'alias')?.children ?? [], node, node);
    else if (block) this.declareStatement(node, { start: node.end, end: block.end });
    const inner = OPENS_SCOPE.test(type) ? node : block;
    for (const each of node.children) if (each.children.length > 0) this.visit(each, inner);
  }

  private declareParameters(node: SyntaxNode): void {
    const body = child(node, 'body') ?? { start: node.end, end: node.end };
    for (const list of node.children.filter(({ type }) => type.endsWith('parameter_list'))) {
      for (const each of list.children)
        this.declare(childrenIn(each, 'name'), list.field === 'type_parameters' ? node : body, each);
    }
  }

  private declareStatement(node: SyntaxNode, scope: Span): void {
    if (/^((var|const|type)_spec|type_alias)$/.test(node.type)) {
      this.declare(childrenIn(node, 'name'), scope, node, child(node, 'value')?.children);
    } else if (/^(short_var_declaration|range_clause|receive_statement)$/.test(node.type)) {
      const [left, right] = [child(node, 'left'), child(node, 'right')];
      if (left && right && this.text.slice(left.end, right.start).includes(':='))
        this.declare(left.children, scope, node, right.type === 'expression_list' ? right.children : [right]);
    }
  }

  private declare(names: readonly Span[], scope: Span, owner: SyntaxNode, values: readonly Span[] = []): void {
    const type = this.lowered(child(owner, 'type'));
    const ranges = owner.type === 'range_clause';
    const variadic = owner.type === 'variadic_parameter_declaration';
    const isType = /^type_(spec|alias|parameter_declaration)$/.test(owner.type);
    for (const [index, { start, end }] of names.entries()) {
      const [value, position] = values.length === 1 ? [values[0], index] : [values[index], 0];
      const local = { declaredAt: start, scope: { start: scope.start, end: scope.end }, type, position, ranges };
      const name = this.text.slice(start, end);
      const known = this.byName.get(name) ?? [];
      const declaration: TypeDeclaration | undefined =
        type && /^type_(spec|alias)$/.test(owner.type)
          ? {
              kind: 'type',
              start,
              end: owner.end,
              name: { kind: 'name', start, end, name },
              type,
              alias: owner.type === 'type_alias',
              typeParameters: [],
            }
          : undefined;
      known.push({ ...local, variadic, isType, declaration, value: this.lowered(value) });
      this.byName.set(name, known);
    }
  }

  private lowered(span: Span | undefined): Node | undefined {
    const node = span && this.nodes[firstIndexWhere(this.nodes, ({ start }) => start >= span.start)];
    return node?.end === span?.end ? node : undefined;
  }
}
