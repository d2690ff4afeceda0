import { isList, isRecord, type Json, type JsonRecord } from '../../base/json.js';
import { memoize } from '../../base/memoize.js';
import { fieldsIn, valueOf } from '../../syntax/yaml-values.js';
import type { YamlNode } from '../../syntax/yaml.js';
import { isClosed } from './json-path.js';
import type { Schema } from './schema.js';

/** Stands for a value that is not known, such as a template's placeholder. It is told from `{}` by its identity. */
export const UNREAD_JSON: JsonRecord = Object.freeze({});

/** Aliases can nest a recursive type deeper than the call stack. */
const MAX_DEPTH = 64;

/** What the API server validates: the value without its unknown fields and nulls, and with its defaults. */
export function storedValueOf(root: YamlNode, rootSchema: Schema): Json {
  // Aliases share nodes, and each path to one is not walked again.
  const known = memoize<YamlNode, Map<Schema | undefined, Json>>(() => new Map());
  const visit = (node: YamlNode, schema: Schema | undefined, depth: number): Json => {
    if (node.kind === 'scalar') {
      const value = valueOf(node);
      return value === undefined
        ? UNREAD_JSON
        : value === null && schema
          ? schema.get('nullable')
            ? null
            : (defaultOf(schema) ?? null)
          : value;
    }
    if (!schema || depth > MAX_DEPTH) return UNREAD_JSON;
    const value = known(node).get(schema) ?? convert(node, schema, depth + 1);
    known(node).set(schema, value);
    return value;
  };
  const convert = (node: Exclude<YamlNode, { kind: 'scalar' }>, schema: Schema, depth: number): Json => {
    if (node.kind === 'list') return node.items.map((item) => visit(item, schema.items, depth));
    const fields = [...fieldsIn(node)];
    if (fields.some(([, { key }]) => valueOf(key) === undefined)) return UNREAD_JSON;
    const kept = fields.flatMap(([name, { value }]) => {
      const child = schemaOfPart(schema, name);
      const stored = visit(value, child, depth);
      return (child ? stored === null && !child.get('nullable') : isClosed(schema)) ? [] : [[name, stored] as const];
    });
    return withDefaults(Object.fromEntries(kept), schema);
  };
  return visit(root, rootSchema, 0);
}

function schemaOfPart(schema: Schema, name: string): Schema | undefined {
  return schema.properties?.get(name)?.schema ?? schema.values;
}

function withDefaults(record: JsonRecord, schema: Schema): JsonRecord {
  const added = [...(schema.properties?.values() ?? [])].flatMap(({ name, schema: own }) => {
    const value = Object.hasOwn(record, name) ? undefined : defaultOf(own);
    return value === undefined ? [] : [[name, value] as const];
  });
  return { ...record, ...Object.fromEntries(added) };
}

const defaults = new WeakMap<Schema, Json>();

/** A default gets the defaults of its own parts. */
function defaultOf(schema: Schema): Json | undefined {
  const value = schema.get('default');
  if (value !== undefined && !defaults.has(schema)) {
    // A default that holds itself finds the first value.
    defaults.set(schema, UNREAD_JSON);
    defaults.set(schema, completed(value, schema));
  }
  return defaults.get(schema);
}

function completed(value: Json, schema: Schema | undefined): Json {
  if (schema && isList(value)) return value.map((item) => completed(item, schema.items));
  if (!schema || !isRecord(value)) return value;
  const parts = Object.entries(value).map(
    ([name, part]) => [name, completed(part, schemaOfPart(schema, name))] as const,
  );
  return withDefaults(Object.fromEntries(parts), schema);
}
