// Reads a committed function back into data.
import { isRecord, type Json } from '../../base/json.js';
import { booleanOf, fieldValue, type Element, type Node } from '../../syntax/go/ast.js';
import { GoFile } from '../../syntax/go/file.js';
import type { DefinitionsFile } from './committed.js';
import type { Definition } from './definition.js';

function at(node: Node | undefined, ...path: string[]): Node | undefined {
  for (const key of path) {
    const literal = node?.kind === 'pointer' ? node.element : node;
    node = literal?.kind === 'composite' ? fieldValue(literal, key) : undefined;
  }
  return node;
}

function elementsOf(node: Node | undefined): readonly Element[] {
  return node?.kind === 'composite' ? node.elements : [];
}

function stringOf(node: Node | undefined): string | undefined {
  return node?.kind === 'string' ? node.value : undefined;
}

function stringsOf(node: Node | undefined): string[] | undefined {
  return node?.kind === 'composite' ? node.elements.flatMap(({ value }) => stringOf(value) ?? []) : undefined;
}

/** Undefined for a type that has no function in the file. */
export function committedDefinition(file: DefinitionsFile, type: string): Definition | undefined {
  const text = file.functions.get(type);
  if (!text) return undefined;
  const sourceOf = ({ start, end }: Node): string => text.slice(start, end);

  const jsonOf = (node: Node): Json => {
    if (node.kind !== 'composite') {
      const number = Number(sourceOf(node));
      return stringOf(node) ?? booleanOf(node) ?? (Number.isNaN(number) ? null : number);
    }
    if (sourceOf(node).startsWith('[]')) return node.elements.map(({ value }) => jsonOf(value));
    return Object.fromEntries(node.elements.map(({ key, value }) => [stringOf(key) ?? '', jsonOf(value)]));
  };

  const refOf = (node: Node | undefined): string | undefined => {
    const [argument] = node?.kind === 'call' ? node.args : [];
    const [, alias, name] = (argument && /^(?:(\w+)\.)?([^.{]+)\{\}/.exec(sourceOf(argument))) ?? [];
    return stringOf(argument) ?? (name && file.typeNamed(alias, name));
  };

  const schemaOf = (node: Node): Definition => {
    const part = (key: string): Node | undefined => at(node, 'SchemaProps', key);
    const [value, extensions] = [part('Default'), at(node, 'VendorExtensible', 'Extensions')];
    const [items, values] = [at(part('Items'), 'Schema'), at(part('AdditionalProperties'), 'Schema')];
    const record = extensions && jsonOf(extensions);
    return {
      description: stringOf(part('Description')),
      ...(value?.kind === 'name'
        ? { defaultConstant: file.typeNamed(value.qualifier, value.name) }
        : { default: value && jsonOf(value) }),
      type: stringsOf(part('Type'))?.[0],
      format: stringOf(part('Format')),
      ref: refOf(part('Ref')),
      enum: stringsOf(part('Enum')),
      items: items && schemaOf(items),
      additionalProperties: values && schemaOf(values),
      extensions: isRecord(record) ? record : undefined,
      required: stringsOf(part('Required')),
      properties:
        part('Properties') &&
        elementsOf(part('Properties')).map(({ key, value }) => ({ name: stringOf(key) ?? '', ...schemaOf(value) })),
    };
  };

  const literals = new GoFile(text).find('composite', { start: 0, end: text.length });
  const schema = literals.map((literal) => at(literal, 'Schema')).find(Boolean);
  if (!schema) return { methods: 'definition' };
  const methods = text.includes('{}.OpenAPIV3OneOfTypes()') ? 'oneOf' : 'type';
  return { ...schemaOf(schema), ...(text.includes('{}.OpenAPISchemaType()') && { methods }) };
}
