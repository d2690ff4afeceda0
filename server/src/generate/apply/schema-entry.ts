// An OpenAPI definition as an entry of the schema in internal.go, which server-side apply merges by.
import { isList, isRecord, listOf, type Json } from '../../base/json.js';
import { goYamlOf } from '../../syntax/go-yaml.js';
import type { Definition, Property, Schema } from '../openapi/definition.js';

type Lines = string[];

const RELATIONSHIPS: Record<string, string> = { atomic: 'atomic', granular: 'separable' };
/** It has an entry, but nothing refers to that. */
const RAW_EXTENSION = /^io\.k8s\.apimachinery\.pkg\.runtime\.RawExtension$/;
const SCALARS: Record<string, string> = { integer: 'numeric', number: 'numeric', boolean: 'boolean' };

function under(key: string, lines: Lines): Lines {
  return [`${key}:`, ...lines.map((line) => `  ${line}`)];
}

function scalarText(value: Json): string {
  return goYamlOf(value).trimEnd();
}

const DEDUCED = [
  'scalar: untyped',
  ...under('list', [...under('elementType', ['namedType: __untyped_atomic_']), 'elementRelationship: atomic']),
  ...under('map', [...under('elementType', ['namedType: __untyped_deduced_']), 'elementRelationship: separable']),
];

/** The generator reads a default back as YAML 1.1, in which these words are booleans. */
function reread(value: Json): Json {
  if (isList(value)) return value.map(reread);
  if (isRecord(value)) return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, reread(each)]));
  if (typeof value !== 'string') return value;
  return /^([yY]|yes|Yes|YES|on|On|ON)$/.test(value) || (/^([nN]|no|No|NO|off|Off|OFF)$/.test(value) ? false : value);
}

export class EntryWriter {
  /** Gives the name of a type's entry. */
  constructor(private readonly nameOf: (type: string) => string) {}

  /** `fieldOf` gives the text of each property. */
  entry(type: string, definition: Definition, fieldOf: (property: Property) => string): string {
    const fields = (definition.properties ?? []).toSorted((a, b) => (a.name < b.name ? -1 : 1)).map(fieldOf);
    const indented = (lines: Lines, margin: string): string => lines.map((line) => `${margin}${line}\n`).join('');
    const start = `- name: ${this.nameOf(type)}\n`;
    if (fields.length === 0) return start + indented(this.typeOf(definition), '  ');
    return `${start}  map:\n    fields:\n${fields.join('')}${indented(mapRelationshipOf(definition), '    ')}`;
  }

  field(property: Property): string {
    const lines = [
      `- name: ${scalarText(property.name)}`,
      ...under('type', this.typeOf(property)).map((line) => `  ${line}`),
    ];
    return (
      lines.map((line) => `    ${line}\n`).join('') +
      (property.default === undefined ? '' : defaultText(property.default))
    );
  }

  private typeOf(schema: Schema): Lines {
    const { ref, type, format, items, additionalProperties } = schema;
    const elementType = (element: Schema | undefined): Lines =>
      under('elementType', element ? this.typeOf(element) : DEDUCED);
    if (ref)
      return [
        `namedType: ${this.nameOf(ref).replace(RAW_EXTENSION, '__untyped_atomic_')}`,
        ...mapRelationshipOf(schema),
      ];
    if (type === 'array') return under('list', [...elementType(items), ...listRelationshipOf(schema)]);
    if (type === 'object') return under('map', [...elementType(additionalProperties), ...mapRelationshipOf(schema)]);
    if (type === 'string') return [`scalar: ${!format || format === 'byte' ? 'string' : 'untyped'}`];
    return type ? [`scalar: ${SCALARS[type] ?? 'untyped'}`] : DEDUCED;
  }
}

/** It is written at its real depth, on which the folding of long strings depends. */
function defaultText(value: Json): string {
  const text = goYamlOf({ types: [{ map: { fields: [{ default: reread(value) }] } }] });
  return `      ${text.slice(text.indexOf('default:'))}`;
}

function mapRelationshipOf({ extensions }: Schema): Lines {
  const stated = extensions?.['x-kubernetes-map-type'];
  return typeof stated === 'string' && RELATIONSHIPS[stated] ? [`elementRelationship: ${RELATIONSHIPS[stated]}`] : [];
}

/** The list type decides, and without one the patch strategy. */
function listRelationshipOf({ extensions = {} }: Schema): Lines {
  const [type, mapKeys, strategy, mergeKey] = ['list-type', 'list-map-keys', 'patch-strategy', 'patch-merge-key'].map(
    (name) => extensions[`x-kubernetes-${name}`],
  );
  const isAssociative = type ? type !== 'atomic' : strategy === 'merge' || strategy === 'merge,retainKeys';
  if (!isAssociative) return ['elementRelationship: atomic'];
  const keys = type === 'map' ? listOf(mapKeys) : !type && mergeKey ? [mergeKey] : [];
  return [
    'elementRelationship: associative',
    ...(keys.length > 0 ? ['keys:', ...keys.map((key) => `- ${scalarText(key)}`)] : []),
  ];
}
