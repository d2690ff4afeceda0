import { typeNameIn } from './ast.js';
import type { Declaration, Node } from './ast.js';
import { childrenOfType, PartLowering } from './lower-parts.js';
import { child, childrenIn, type GoError, type SyntaxNode, type SyntaxTree } from './parser.js';

export interface ParsedSection {
  readonly declarations: readonly Declaration[];
  /** Every expression, type and statement, in source order, outer before inner. */
  readonly nodes: readonly Node[];
  readonly error?: GoError;
}

/** Turns the tree of a top-level declaration into the nodes of `ast.ts`. */
export function lowerSection(text: string, tree: SyntaxTree): ParsedSection {
  const lowering = new Lowering(text);
  const declarations = tree.nodes.flatMap((node) => lowering.declarations(node));
  const nodes = lowering.nodes.sort((a, b) => a.start - b.start || b.end - a.end);
  return { declarations, nodes, error: tree.error };
}

class Lowering extends PartLowering {
  readonly nodes: Node[] = [];

  declarations(node: SyntaxNode): Declaration[] {
    switch (node.type) {
      case 'function_declaration':
      case 'method_declaration': {
        const [written] = this.parameters(child(node, 'receiver'));
        const base = written?.kind === 'pointer' ? written.element : written;
        const typeParameters =
          base?.kind === 'index'
            ? base.indices.map((each) => ({ name: this.source(each) }))
            : this.typeParameters(node);
        this.optional(child(node, 'body'));
        return [
          {
            ...this.signature(node),
            kind: 'func',
            receiver: typeNameIn(base)?.name,
            pointerReceiver: base !== written,
            typeParameters,
          },
        ];
      }
      case 'type_declaration': {
        const grouped = /^type\s*\(/.test(this.source(node));
        return childrenOfType(node, /^type_(spec|alias)$/).map((spec) => ({
          kind: 'type',
          start: grouped ? spec.start : node.start,
          end: spec.end,
          name: this.identifier(child(spec, 'name') ?? spec),
          type: this.field(spec, 'type'),
          alias: spec.type === 'type_alias',
          typeParameters: this.typeParameters(spec),
        }));
      }
      case 'const_spec':
      case 'var_spec': {
        const type = this.optional(child(node, 'type'));
        const values = this.list(child(node, 'value'));
        const kind = node.type === 'const_spec' ? 'const' : 'var';
        const { start, end } = node;
        return childrenIn(node, 'name').map((name, index) => {
          return { kind, start, end, name: this.identifier(name), type, value: values[index] };
        });
      }
      default:
        return node.children.flatMap((each) => this.declarations(each));
    }
  }

  protected node(syntax: SyntaxNode): Node {
    const only = syntax.children.length === 1 ? syntax.children[0] : undefined;
    if (only && /^(literal_element|type_elem|type_constraint|parenthesized_\w+)$/.test(syntax.type))
      return this.node(only);
    const node = this.shape(syntax);
    if (node.kind !== 'opaque') this.nodes.push(node);
    return node;
  }

  private shape(node: SyntaxNode): Node {
    const { start, end } = node;
    switch (node.type) {
      case 'identifier':
      case 'type_identifier':
      case 'field_identifier':
        return this.identifier(node);
      case 'selector_expression':
      case 'qualified_type': {
        const [left = node, right = node] = node.children;
        const qualifier = left.type.endsWith('identifier') ? this.source(left) : undefined;
        const operand = qualifier === undefined && left !== node ? this.node(left) : undefined;
        return { kind: 'name', start, end, name: this.source(right), qualifier, operand };
      }
      case 'interpreted_string_literal':
      case 'raw_string_literal':
        return this.string(node);
      case 'int_literal':
      case 'float_literal':
      case 'rune_literal':
      case 'true':
      case 'false':
      case 'nil':
      case 'iota':
        return { kind: 'literal', start, end, text: this.source(node) };
      case 'call_expression':
        return this.call(node, this.field(node, 'function'), this.list(child(node, 'arguments')));
      case 'type_conversion_expression':
        return this.call(node, this.field(node, 'type'), [this.field(node, 'operand')]);
      case 'composite_literal':
        return {
          kind: 'composite',
          start,
          end,
          type: this.field(node, 'type'),
          elements: this.elements(child(node, 'body')),
        };
      case 'literal_value':
        return { kind: 'composite', start, end, elements: this.elements(node) };
      case 'pointer_type':
        return { kind: 'pointer', start, end, element: this.list(node)[0] ?? { kind: 'opaque', start, end } };
      case 'unary_expression':
        if (!'&*'.includes(this.text.charAt(start))) break;
        return { kind: 'pointer', start, end, element: this.field(node, 'operand') };
      case 'slice_type':
        return { kind: 'slice', start, end, element: this.field(node, 'element') };
      case 'array_type':
      case 'implicit_length_array_type': {
        const length = this.optional(child(node, 'length'));
        return {
          kind: 'array',
          start,
          end,
          length: length ? this.source(length) : '...',
          element: this.field(node, 'element'),
        };
      }
      case 'channel_type':
        return { kind: 'channel', start, end, message: this.field(node, 'value') };
      case 'function_type':
      case 'func_literal':
        this.optional(child(node, 'body'));
        return { kind: 'function', ...this.parametersAndResults(node) };
      case 'slice_expression':
        return { kind: 'slicing', start, end, operand: this.list(node)[0] ?? { kind: 'opaque', start, end } };
      case 'map_type':
        return { kind: 'map', start, end, key: this.field(node, 'key'), element: this.field(node, 'value') };
      case 'generic_type':
        return {
          kind: 'index',
          start,
          end,
          operand: this.field(node, 'type'),
          indices: this.list(child(node, 'type_arguments')),
        };
      case 'index_expression':
      case 'type_instantiation_expression': {
        const [operand, ...indices] = this.list(node);
        return operand ? { kind: 'index', start, end, operand, indices } : { kind: 'opaque', start, end };
      }
      case 'type_assertion_expression':
        return { kind: 'assertion', start, end, operand: this.field(node, 'operand'), type: this.field(node, 'type') };
      case 'binary_expression': {
        const [left, right] = [this.field(node, 'left'), this.field(node, 'right')];
        const operator = /[^\s()]+/.exec(this.text.slice(left.end, right.start))?.[0] ?? '';
        return { kind: 'binary', start, end, operator, left, right };
      }
      case 'assignment_statement':
      case 'short_var_declaration':
        return {
          kind: 'assignment',
          start,
          end,
          targets: this.list(child(node, 'left')),
          values: this.list(child(node, 'right')),
        };
      case 'var_spec':
      case 'const_spec': {
        this.optional(child(node, 'type'));
        const targets = childrenIn(node, 'name').map((name) => this.node(name));
        return { kind: 'assignment', start, end, targets, values: this.list(child(node, 'value')) };
      }
      case 'return_statement':
        return { kind: 'return', start, end, values: this.list(node.children[0]) };
      case 'expression_switch_statement':
      case 'type_switch_statement':
        return this.switch(node);
      case 'struct_type':
        return {
          kind: 'struct',
          start,
          end,
          fields: childrenOfType(node.children[0], /^field_declaration$/).flatMap((field) => this.fields(field)),
        };
      case 'interface_type': {
        const methods = childrenOfType(node, /^method_elem$/).map((method) => this.signature(method));
        return {
          kind: 'interface',
          start,
          end,
          methods,
          embeds: childrenOfType(node, /^type_elem$/).map((embed) => this.node(embed)),
        };
      }
    }
    this.list(node);
    return { kind: 'opaque', start, end };
  }
}
