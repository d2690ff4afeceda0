// A type's OpenAPI definition as data. Types are named `import/path.Name` throughout.
import type { Json, JsonRecord } from '../../base/json.js';

export interface Schema {
  readonly description?: string;
  readonly default?: Json;
  /** The constant that `+default=ref(…)` names. `default` then has its value, if that is known. */
  readonly defaultConstant?: string;
  readonly type?: string;
  readonly format?: string;
  readonly ref?: string;
  readonly enum?: readonly string[];
  readonly items?: Schema;
  readonly additionalProperties?: Schema;
  /** By their full names, such as `x-kubernetes-list-type`. */
  readonly extensions?: JsonRecord;
  /** What could not be derived, so that the rest is incomplete. It differs whenever the source of that part does. */
  readonly unknown?: string;
}

export interface Property extends Schema {
  readonly name: string;
}

export interface Definition extends Schema {
  /** In the order of the fields, with those of inlined structs in place. */
  readonly properties?: readonly Property[];
  readonly required?: readonly string[];
  /**
   * The type gives its own schema: with `OpenAPISchemaType` and `OpenAPISchemaFormat`, with `OpenAPIV3OneOfTypes` too,
   * or with `OpenAPIDefinition`. `type` and `format` are then what the methods return, where that is known.
   */
  readonly methods?: 'type' | 'oneOf' | 'definition';
}

export function fullName(importPath: string | undefined, name: string): string {
  return `${importPath}.${name}`;
}

export function partsOf(typeName: string): { importPath: string; name: string } {
  const dot = typeName.lastIndexOf('.');
  return { importPath: typeName.slice(0, dot), name: typeName.slice(dot + 1) };
}

/** A schema and all that are nested in it. */
export function schemasIn(schema: Definition): Schema[] {
  const parts = [schema.items ?? [], schema.additionalProperties ?? [], schema.properties ?? []].flat();
  return [schema, ...parts.flatMap(schemasIn)];
}

/** The types that it refers to, sorted. */
export function dependenciesOf(definition: Definition): string[] {
  return [...new Set(schemasIn(definition).flatMap(({ ref }) => ref ?? []))].sort();
}
