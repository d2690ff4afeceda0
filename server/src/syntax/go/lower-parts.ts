import type { Span } from '../../base/span.js';
import { typeNameIn } from './ast.js';
import type { Element, Field, Name, Node, Parameters, Signature, StringLiteral, TypeParameter } from './ast.js';
import { child, childrenIn, type SyntaxNode } from './parser.js';
import { unquote } from './strings.js';

export function childrenOfType(node: SyntaxNode | undefined, type: RegExp): SyntaxNode[] {
  return node?.children.filter((each) => type.test(each.type)) ?? [];
}

/** Lowers what nodes are made of: fields, signatures, cases and elements. */
export abstract class PartLowering {
  constructor(protected readonly text: string) {}

  protected abstract node(syntax: SyntaxNode): Node;

  /** The grammar cannot tell `f[T](x)` from a call of an element, so both count as generic calls. */
  protected call(node: SyntaxNode, callee: Node, args: Node[]): Node {
    const { start, end } = node;
    return callee.kind === 'index'
      ? { kind: 'call', start, end, callee: callee.operand, typeArguments: callee.indices, args }
      : { kind: 'call', start, end, callee, typeArguments: this.list(child(node, 'type_arguments')), args };
  }

  protected switch(node: SyntaxNode): Node {
    const onType = node.type === 'type_switch_statement';
    this.optional(child(node, 'initializer'));
    const cases = childrenOfType(node, /_case$/).map((clause) => {
      for (const statement of clause.children) if (!statement.field) this.node(statement);
      const values = onType
        ? childrenIn(clause, 'type').map((type) => this.node(type))
        : this.list(child(clause, 'value'));
      return { start: clause.start, end: clause.end, values };
    });
    return {
      kind: 'switch',
      start: node.start,
      end: node.end,
      onType,
      subject: this.optional(child(node, 'value')),
      cases,
    };
  }

  protected elements(body: SyntaxNode | undefined): Element[] {
    return (body?.children ?? []).map((element) => {
      const { start, end } = element;
      return element.type === 'keyed_element'
        ? { start, end, key: this.field(element, 'key'), value: this.field(element, 'value') }
        : { start, end, value: this.node(element) };
    });
  }

  protected fields(node: SyntaxNode): Field[] {
    const { start, end } = node;
    const type = this.field(node, 'type');
    const tagNode = child(node, 'tag');
    const tag = tagNode && this.string(tagNode);
    const names = childrenIn(node, 'name');
    if (names.length > 0)
      return names.map((name) => ({ start, end, name: this.identifier(name), embedded: false, type, tag }));
    const name = typeNameIn(type);
    const embeddedType: Node =
      this.text[start] === '*' ? { kind: 'pointer', start, end: type.end, element: type } : type;
    return name ? [{ start, end, name, embedded: true, type: embeddedType, tag }] : [];
  }

  protected signature(node: SyntaxNode): Signature {
    return { name: this.identifier(child(node, 'name') ?? node), ...this.parametersAndResults(node) };
  }

  protected typeParameters(node: SyntaxNode): TypeParameter[] {
    return (child(node, 'type_parameters')?.children ?? []).flatMap((group) => {
      const constraint = this.optional(child(group, 'type'));
      return childrenIn(group, 'name').map((name) => ({ name: this.source(name), constraint }));
    });
  }

  protected parametersAndResults(node: SyntaxNode): Parameters {
    return {
      start: node.start,
      end: node.end,
      variadic: child(node, 'parameters')?.children.at(-1)?.type === 'variadic_parameter_declaration',
      parameters: this.parameters(child(node, 'parameters')),
      results: this.parameters(child(node, 'result')),
    };
  }

  protected parameters(node: SyntaxNode | undefined): Node[] {
    if (node?.type !== 'parameter_list') return node ? [this.node(node)] : [];
    return node.children.flatMap((parameter) =>
      Array<Node>(Math.max(1, childrenIn(parameter, 'name').length)).fill(this.field(parameter, 'type')),
    );
  }

  protected identifier(node: SyntaxNode): Name {
    return { kind: 'name', start: node.start, end: node.end, name: this.source(node) };
  }

  protected string(node: SyntaxNode): StringLiteral {
    return { kind: 'string', start: node.start, end: node.end, value: unquote(this.source(node)) };
  }

  protected field(parent: SyntaxNode, name: string): Node {
    return this.optional(child(parent, name)) ?? { kind: 'opaque', start: parent.end, end: parent.end };
  }

  protected optional(node: SyntaxNode | undefined): Node | undefined {
    return node && this.node(node);
  }

  protected list(parent: SyntaxNode | undefined): Node[] {
    return parent?.children.map((each) => this.node(each)) ?? [];
  }

  protected source(span: Span): string {
    return this.text.slice(span.start, span.end);
  }
}
