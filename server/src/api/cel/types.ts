import type { Literal } from '../../syntax/cel/ast.js';
import { RESERVED_WORDS } from '../../syntax/cel/parser.js';
import { memoize, memoizeWeakly } from '../../base/memoize.js';
import { merge, type KeywordValues } from '../crd/flatten.js';
import type { Keyword, Keywords } from '../schema/keywords.js';
import { OBJECT_META, type DeclaredField, type Property, type Schema } from '../schema/index.js';
import { plain } from '../schema/schema.js';

/** The types that only Kubernetes' libraries give. */
export type LibraryKind =
  'URL' | 'IP' | 'CIDR' | 'Quantity' | 'Semver' | 'Format' | 'Authorizer' | 'Check' | 'Decision';

/**
 * CEL's own types, and four more. `dyn` is checked only at run time, as an int-or-string is. `any` is what an empty list
 * holds. CEL is not shown a `hidden` value at all. An `unknown` one is out of our sight, and is never judged.
 */
export type CelKind =
  | Literal['type']
  | 'duration'
  | 'timestamp'
  | 'object'
  | 'list'
  | 'map'
  | 'optional'
  | 'type'
  | LibraryKind
  | 'dyn'
  | 'any'
  | 'hidden'
  | 'unknown';

/** Each place in a schema has one of these, and objects at two places are of two types, however alike they are. */
export interface CelType {
  readonly kind: CelKind;
  /** Absent for a computed value. */
  readonly schema?: Schema;
  /** What a computed list, map or optional holds, or what a `type` stands for. */
  readonly element?: CelType;
  /** Of a computed map. */
  readonly key?: CelType;
  /** Whether it is a whole Kubernetes object, whose `apiVersion`, `kind` and `metadata` the API server supplies. */
  readonly isResource?: boolean;
  /** What to call it in a message: "ports", "the items of ports". */
  readonly name?: string;
  /** The field that it is, or that it is an item of. */
  readonly declared?: DeclaredField;
}

export const UNKNOWN: CelType = { kind: 'unknown' };
export const DYN: CelType = { kind: 'dyn' };
export const ANY: CelType = { kind: 'any' };
export const BOOL: CelType = { kind: 'bool' };
export const INT: CelType = { kind: 'int' };
export const STRING: CelType = { kind: 'string' };

const KINDS_BY_TYPE = new Map<string, CelKind>([
  ['boolean', 'bool'],
  ['integer', 'int'],
  ['number', 'double'],
]);
const KINDS_BY_FORMAT = new Map<string | undefined, CelKind>([
  ['byte', 'bytes'],
  ['duration', 'duration'],
  ['date', 'timestamp'],
  ['date-time', 'timestamp'],
]);

/** A keyword as CEL sees it. What a field and its type both set goes into `allOf`, where CEL does not look. */
export function visibleKeyword<K extends Keyword>(schema: Schema, keyword: K): Keywords[K] | undefined {
  const settings = schema.settingsOf(keyword);
  const file = settings.find(({ origin }) => origin)?.origin?.file;
  if (settings.length < 2 || !file) return settings[0]?.value;
  const merged: KeywordValues = {};
  for (const { value } of settings.toReversed()) merge(merged, { [keyword]: value }, file);
  return merged[keyword] as Keywords[K] | undefined;
}

const TEXT = plain({ type: 'string' });
const textProperties = (...names: string[]): Property[] =>
  names.map((name) => ({ name, schema: TEXT, required: false }));
const METADATA_PROPERTIES = new Map(textProperties('name', 'generateName').map((each) => [each.name, each]));

/** All that a rule sees of a resource's metadata. */
export const VISIBLE_METADATA = plain(
  { type: 'object' },
  { members: () => ({ properties: METADATA_PROPERTIES, inlined: [], complete: true }) },
);

const RESOURCE_PROPERTIES: readonly Property[] = [
  ...textProperties('apiVersion', 'kind'),
  { name: 'metadata', schema: VISIBLE_METADATA, required: false },
];

const ESCAPED: Readonly<Record<string, string>> = { __: 'underscores', '.': 'dot', '-': 'dash', '/': 'slash' };

export function celTypeOf(schema: Schema, about: Pick<CelType, 'isResource' | 'name' | 'declared'> = {}): CelType {
  const isResource = about.isResource || schema.get('x-kubernetes-embedded-resource');
  return { kind: kindOf(schema, new Set()), schema, isResource, name: about.name, declared: about.declared };
}

export const celTypeOfProperty = memoizeWeakly((property: Property): CelType => celTypeOf(property.schema, property));

function kindOf(schema: Schema, enclosing: Set<object>): CelKind {
  if (schema.isSchemaless && !schema.type && !schema.get('x-kubernetes-int-or-string')) return 'hidden';
  // What a nested ObjectMeta holds depends on an option of the generator.
  if (schema.opaque || schema.wellKnown === OBJECT_META) return 'unknown';
  if (schema.get('x-kubernetes-int-or-string')) return 'dyn';
  const { type } = schema;
  if (type === undefined) return 'hidden';
  if (type === 'string') return KINDS_BY_FORMAT.get(visibleKeyword(schema, 'format')) ?? 'string';
  if (type !== 'array' && type !== 'object') return KINDS_BY_TYPE.get(type) ?? 'unknown';
  const element = type === 'array' ? schema.items : schema.values;
  if (!element) return type === 'object' ? 'object' : 'unknown';
  const identity = schema.namedTypes.at(-1)?.declaration ?? schema;
  if (enclosing.has(identity)) return 'unknown';
  if (kindOf(element, enclosing.add(identity)) === 'hidden') return 'hidden';
  return type === 'array' ? 'list' : 'map';
}

/** The items of a list, the values of a map, or what an optional holds. */
export const elementOf = memoizeWeakly(({ kind, schema, element, name, declared }: CelType): CelType => {
  const inner = kind === 'list' ? schema?.items : kind === 'map' ? schema?.values : undefined;
  if (!inner) return element ?? UNKNOWN;
  return celTypeOf(inner, { name: `the ${kind === 'list' ? 'items' : 'values'} of ${name ?? 'self'}`, declared });
});

export function optionalOf(element: CelType): CelType {
  return { kind: 'optional', element };
}

export function listOf(element: CelType): CelType {
  return { kind: 'list', element };
}

export function keyOf({ schema, key }: CelType): CelType {
  return schema ? STRING : (key ?? UNKNOWN);
}

/** As CEL writes it, such as `list(string)`. */
export function nameOf(type: CelType): string {
  const { kind } = type;
  if (kind === 'map') return `map(${nameOf(keyOf(type))}, ${nameOf(elementOf(type))})`;
  if (kind === 'list' || kind === 'optional' || kind === 'type') return `${kind}(${nameOf(elementOf(type))})`;
  return kind === 'any' || kind === 'unknown' || kind === 'hidden' ? 'dyn' : kind;
}

export function withoutOptional(type: CelType): CelType {
  return type.kind === 'optional' ? elementOf(type) : type;
}

/** The properties of an object, by the names that a rule uses for them. */
export function fieldsOf({ kind, schema, isResource }: CelType): ReadonlyMap<string, Property> {
  if (kind !== 'object' || !schema) return new Map();
  return isResource ? resourceFields(schema) : ownFields(schema);
}

const ownFields = memoizeWeakly((schema: Schema): ReadonlyMap<string, Property> => {
  const properties = [...(schema.properties?.values() ?? [])];
  return new Map(
    properties.filter(({ name }) => /^[A-Za-z_./-][\w./-]*$/.test(name)).map((each) => [celNameOf(each.name), each]),
  );
});

const resourceFields = memoizeWeakly((schema: Schema): ReadonlyMap<string, Property> => {
  const fields = new Map(ownFields(schema));
  for (const supplied of RESOURCE_PROPERTIES) {
    fields.set(supplied.name, { ...supplied, required: fields.get(supplied.name)?.required ?? false });
  }
  return fields;
});

/** A JSON name as a rule writes it. */
export function celNameOf(name: string): string {
  return RESERVED_WORDS.has(name) ? `__${name}__` : name.replace(/__|[./-]/g, (found) => `__${ESCAPED[found]}__`);
}

/** Newer clusters take a reserved word, such as `namespace`, as it is. */
export function fieldOf(type: CelType, name: string): CelType | undefined {
  const property = fieldsOf(type).get(RESERVED_WORDS.has(name) ? celNameOf(name) : name);
  return property && typesOfFields(type)(property);
}

const typesOfFields = memoizeWeakly<CelType, (property: Property) => CelType>(() =>
  memoize((property) => celTypeOf(property.schema, property)),
);
