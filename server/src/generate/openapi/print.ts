// A definition as the Go function that openapi-gen writes.
import { isList, isRecord, type Json, type JsonRecord } from '../../base/json.js';
import { aligned } from '../go/align.js';
import { dependenciesOf, partsOf, type Definition, type Schema } from './definition.js';

/** Starts a line that stands for what could not be derived. No such line is ever written to a file. */
export const GAP = '\u0001';

const ESCAPES: Record<string, string> = {
  '\x07': 'a',
  '\b': 'b',
  '\f': 'f',
  '\n': 'n',
  '\r': 'r',
  '\t': 't',
  '\v': 'v',
  '"': '"',
  '\\': '\\',
};

/** As Go's `%q`. */
export function quoted(text: string): string {
  const escaped = text.replace(/["\\]|[^ -~]/gu, (character) => {
    if (ESCAPES[character]) return `\\${ESCAPES[character]}`;
    if (/[\p{L}\p{M}\p{N}\p{P}\p{S}]/u.test(character)) return character;
    const code = character.codePointAt(0) ?? 0;
    const [letter, digits] = code < 0x80 ? ['x', 2] : code < 0x10000 ? ['u', 4] : ['U', 8];
    return `\\${letter}${code.toString(16).padStart(digits, '0')}`;
  });
  return `"${escaped}"`;
}

/** As Go's `%#v`, of decoded JSON. */
function literalOf(value: Json): string {
  if (isList(value)) return `[]interface{}{${value.map(literalOf).join(', ')}}`;
  if (isRecord(value)) {
    const entries = Object.keys(value)
      .sort()
      .map((key) => `${quoted(key)}: ${literalOf(value[key] ?? null)}`);
    return `map[string]interface{}{${entries.join(', ')}}`;
  }
  if (typeof value !== 'number') return typeof value === 'string' ? quoted(value) : `${value ?? 'interface{}(nil)'}`;
  const hasExponent = value !== 0 && (Math.abs(value) < 1e-4 || Math.abs(value) >= 1e6);
  return hasExponent ? value.toExponential().replace(/e([-+])(\d)$/, 'e$10$2') : String(value);
}

function block(opening: string, lines: readonly string[], closing = '},'): string[] {
  return lines.length > 0 ? [`${opening}{`, ...lines.map((line) => `\t${line}`), closing] : [`${opening}{${closing}`];
}

function extensionLines(extensions: JsonRecord | undefined): string[] {
  if (!extensions) return [];
  const lines = Object.entries(extensions).flatMap(([name, value]) =>
    isList(value)
      ? block(
          `${quoted(name)}: []interface{}`,
          value.map((item) => `${literalOf(item)},`),
        )
      : `${quoted(name)}: ${literalOf(value)},`,
  );
  return block('VendorExtensible: spec.VendorExtensible', block('Extensions: spec.Extensions', lines));
}

export interface Naming {
  /** A type or constant in Go code. */
  qualified(name: string): string;
  /** The expression that gives a type's name among the definitions. */
  key(type: string): string;
  functionName(type: string): string;
}

export function printed(type: string, definition: Definition, naming: Naming): string {
  const gapOf = ({ unknown }: Schema): string[] => (unknown ? [GAP + unknown] : []);
  const entry = (key: string, value: string | false | undefined): string[] => (value ? [`${key}: ${value},`] : []);
  const props = (lines: string[]): string[] => block('SchemaProps: spec.SchemaProps', lines);
  const nested = (schema: Schema): string[] => block('Schema: &spec.Schema', props(linesOf(schema)));

  const linesOf = (schema: Definition): string[] => {
    const { description, defaultConstant, items, additionalProperties: values, properties, required } = schema;
    const members = properties?.flatMap((property) =>
      property.name
        ? block(`${quoted(property.name)}: `, [...extensionLines(property.extensions), ...props(linesOf(property))])
        : gapOf(property),
    );
    return [
      ...entry('Description', description && quoted(description)),
      ...entry(
        'Default',
        defaultConstant ? naming.qualified(defaultConstant) : schema.default !== undefined && literalOf(schema.default),
      ),
      ...(schema === definition ? [] : gapOf(schema)),
      ...entry('Type', schema.type && `[]string{${quoted(schema.type)}}`),
      ...entry('Format', schema.format !== undefined && quoted(schema.format)),
      ...entry('Enum', schema.enum && literalOf(schema.enum)),
      ...entry('Ref', schema.ref && `ref(${naming.key(schema.ref)})`),
      ...(items ? block('Items: &spec.SchemaOrArray', nested(items)) : []),
      ...(values ? block('AdditionalProperties: &spec.SchemaOrBool', ['Allows: true,', ...nested(values)]) : []),
      ...(members?.length ? block('Properties: map[string]spec.Schema', members) : []),
      ...entry('Required', !!required?.length && `[]string{${required.map(quoted).join(', ')}}`),
    ];
  };

  const call = (method: string): string => `${naming.qualified(type)}{}.OpenAPI${method}()`;
  const schemaWith = (lines: string[]): string[] =>
    block('Schema: spec.Schema', [...props(lines), ...gapOf(definition), ...extensionLines(definition.extensions)]);
  const byMethods = (line: string): string[] =>
    schemaWith([...linesOf({ description: definition.description }), line, `Format: ${call('SchemaFormat')},`]);

  const bodyOf = (): string[] => {
    const opening = 'common.OpenAPIDefinition';
    if (definition.methods === 'definition') return [`return ${call('Definition')}`];
    if (!definition.methods) {
      const keys = dependenciesOf(definition).map((each) => naming.key(each));
      const dependencies = keys.length > 0 ? ['Dependencies: []string{', `\t${keys.join(', ')}},`] : [];
      return block(`return ${opening}`, [...schemaWith(linesOf(definition)), ...dependencies], '}');
    }
    const typed = byMethods(`Type: ${call('SchemaType')},`);
    if (definition.methods === 'type') return block(`return ${opening}`, typed, '}');
    const oneOf = byMethods(`OneOf: common.GenerateOpenAPIV3OneOfSchema(${call('V3OneOfTypes')}),`);
    const first = block(`return common.EmbedOpenAPIDefinitionIntoV2Extension(${opening}`, oneOf).slice(0, -1);
    return [...first, ...block(`}, ${opening}`, typed, '})')];
  };

  const head = `func ${naming.functionName(type)}(ref common.ReferenceCallback) common.OpenAPIDefinition `;
  return aligned(block(head, bodyOf(), '}').join('\n'));
}

export function isExported(type: string): boolean {
  return /^\p{Lu}/u.test(partsOf(type).name);
}
