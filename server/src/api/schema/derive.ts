import { constantsOf } from '../../go/constants.js';
import { memberOf } from '../../go/members.js';
import type { DeclaredType } from '../../go/package.js';
import type { Project } from '../../go/project.js';
import { MAX_CHAIN, type NamedType, type StructType, type Type } from '../../go/resolved.js';
import { Types } from '../../go/types.js';
import type { Field, Struct, TypeDeclaration } from '../../syntax/go/ast.js';
import { tagValue } from '../../syntax/go/struct-tag.js';
import type { SourceFile } from '../../workspace/source-file.js';
import { isInDependency } from '../dependencies.js';
import { markersIn, named } from '../markers.js';
import { applied, isType } from './applied.js';
import { knownSchema, marshals, mayMarshalJson, prefersDeclaration, visibleTypeOf } from './named-types.js';
import { crdMarkersOn, settingsOn, type MarkerSetting } from './keywords.js';
import { isRequired, jsonTagOf } from './presence.js';
import { generatorHas } from './releases.js';
import { OPAQUE, plain, Schema, type DeclaredField, type Members, type Property } from './schema.js';
import { OWN_JSON, whyUnsupported } from './unsupported.js';
import { standardMapSchema, wellKnownSchema } from './well-known.js';

const BUILT_IN = new Map(
  (
    [
      ['string', { type: 'string' }],
      ['bool', { type: 'boolean' }],
      ['int int8 int16 uint uint8 uint16 uintptr byte', { type: 'integer' }],
      ['int32 uint32 rune', { type: 'integer', format: 'int32' }],
      ['int64 uint64', { type: 'integer', format: 'int64' }],
      ['float32 float64', { type: 'number' }],
    ] as const
  ).flatMap(([names, keywords]) => names.split(' ').map((name) => [name, plain(keywords)] as const)),
);

/** Derives the schemas of one project's types and fields as controller-gen does. */
export class Deriver {
  private readonly derived = new Map<TypeDeclaration | Field, Schema>();
  private readonly deriving = new Set<TypeDeclaration | Struct>();

  private readonly types: Types;

  constructor(private readonly project: Project) {
    this.types = new Types(project, 'generator');
  }

  ofType(type: DeclaredType): Schema {
    const { declaration } = type;
    return this.once(declaration, () => this.unlessCircular(declaration, () => this.deriveType(type)) ?? OPAQUE);
  }

  ofField({ file, field }: DeclaredField): Schema {
    return this.once(field, () => {
      const schemaless = named(crdMarkersOn(file, field), 'kubebuilder:validation:Schemaless').length > 0;
      return applied(
        schemaless ? SCHEMALESS : this.ofUse(file, this.types.resolve(file, field.type)),
        settingsOn(file, field),
      );
    });
  }

  marshalsItself(type: DeclaredType): boolean {
    return marshals(this.types.named(type), 'MarshalJSON') || marshals(this.types.named(type), 'MarshalText');
  }

  private once(node: TypeDeclaration | Field, derive: () => Schema): Schema {
    const schema = this.derived.get(node) ?? derive();
    this.derived.set(node, schema);
    return schema;
  }

  /** `type A A` and a struct that inlines itself do not compile or generate, but they can be typed. */
  private unlessCircular<T>(node: TypeDeclaration | Struct, derive: () => T): T | undefined {
    if (this.deriving.has(node) || this.deriving.size > MAX_CHAIN) return undefined;
    this.deriving.add(node);
    const result = derive();
    this.deriving.delete(node);
    return result;
  }

  private deriveType(type: DeclaredType): Schema {
    const { file, declaration } = type;
    const settings = [...settingsOn(file, declaration), ...this.enumOfConstants(type)];
    const resolved = this.types.named(type);
    if (settings.findLast(isType)?.value && mayMarshalJson(resolved))
      return applied(new Schema({ undocumented: true }), settings, type);
    const schema = applied(this.ofDefinition(resolved), settings, type);
    // The markers of a type that writes its own JSON are first tried on an empty schema.
    return settings.length > 0 && marshals(resolved, 'MarshalJSON')
      ? schema.with([], { visibleType: () => undefined })
      : schema;
  }

  private ofDefinition(type: NamedType): Schema {
    const { file, declaration, definition } = type;
    if (declaration.alias) return this.ofDeclared(file, definition);
    const writesJson = marshals(type, 'MarshalJSON');
    if (!writesJson && marshals(type, 'MarshalText') && generatorHas(file, 'textMarshalerIsString'))
      return plain({ type: 'string' }, { undocumented: true });
    // A field with no tag stops the generator, unless a patch or a promoted method gives the struct another schema.
    const mayHaveOtherSchema = (definition.kind === 'struct' ? definition.fields : []).some(
      (field) =>
        (writesJson || field.embedded) &&
        field.tag('json') === undefined &&
        !this.ofUse(file, field.type).wellKnown &&
        (writesJson || memberOf(field.type, 'MarshalText') !== undefined),
    );
    if (!mayHaveOtherSchema) return this.ofDeclared(file, definition);
    const isPatched = markersIn(file).profile.name !== 'standard';
    return writesJson && !isPatched ? OPAQUE.with([], { unsupported: OWN_JSON }) : OPAQUE;
  }

  /** Only a declaration may spell out a struct. */
  private ofDeclared(file: SourceFile, type: Type): Schema {
    return type.kind === 'struct' ? this.ofShape(file, type) : this.ofUse(file, type);
  }

  private enumOfConstants(type: DeclaredType): MarkerSetting[] {
    const [marker] = named(crdMarkersOn(type.file, type.declaration), 'k8s:enum');
    const value = marker ? constantsOf(this.project, type).flatMap((constant) => constant.value ?? []) : [];
    if (!marker || value.length === 0) return [];
    return [{ keyword: 'enum', value: value.sort(), origin: { file: type.file, marker }, onItems: false }];
  }

  /** The schema of a type where a file uses it. */
  private ofUse(file: SourceFile, type: Type): Schema {
    const [schema, unsupported] = [this.ofShape(file, type), whyUnsupported(file, type)];
    return unsupported ? schema.with([], { unsupported }) : schema;
  }

  private ofShape(file: SourceFile, type: Type): Schema {
    switch (type.kind) {
      case 'basic':
        return BUILT_IN.get(type.name) ?? OPAQUE;
      case 'named':
        return type.typeArguments.length > 0 ? OPAQUE : this.ofNamed(file, type);
      case 'unknown':
        return type.name && !type.typeArguments?.length ? this.ofUnknown(file, type.name, type.importPath) : OPAQUE;
      case 'pointer':
        return this.ofUse(file, type.element);
      case 'slice':
      case 'array':
        if (type.kind === 'slice' && type.element.kind === 'basic' && type.element.name === 'byte')
          return plain({ type: 'string', format: 'byte' });
        return plain({ type: 'array' }, { items: () => this.ofItems(file, type.element) });
      case 'map':
        return plain({ type: 'object' }, { values: () => this.ofUse(file, type.element) });
      case 'struct':
        return plain({ type: 'object' }, { members: () => this.membersOf(type) });
      default:
        return OPAQUE;
    }
  }

  private ofItems(file: SourceFile, element: Type): Schema {
    const schema = this.ofUse(file, element);
    const nullable = element.kind === 'pointer' && markersIn(file).profile.nullablePointerItems;
    return nullable ? schema.with([{ keyword: 'nullable', value: true }]) : schema;
  }

  private ofNamed(file: SourceFile, type: NamedType): Schema {
    const isLocal = type.file.directory === file.directory;
    const name = isLocal && !isInDependency(file) ? undefined : `${type.importPath}.${type.name}`;
    const known = name && knownSchema(file, name);
    if (known && !prefersDeclaration(file, type, name)) return new Schema({ base: known });
    const schema = this.ofType({ file: type.file, declaration: type.declaration });
    // In its own package, an alias of a named type is resolved before its markers are looked for.
    return new Schema({
      base: (type.declaration.alias && isLocal && schema.base) || schema,
      visibleType: () => visibleTypeOf(file, type, schema),
    });
  }

  /** A name that may come from any of several dot imports can still be a well-known one. */
  private ofUnknown(file: SourceFile, typeName: string, importPath: string | undefined): Schema {
    const dotImports = file.go.imports.flatMap(({ alias, path }) => (alias === '.' ? path : []));
    const path = importPath ?? dotImports.find((each) => wellKnownSchema(`${each}.${typeName}`));
    if (path === undefined) return OPAQUE;
    const known = knownSchema(file, `${path}.${typeName}`);
    if (known) return new Schema({ base: known });
    const visibleType = (): string | undefined => (generatorHas(file, 'seesNamedCollections') ? 'object' : undefined);
    const map = standardMapSchema(`${path}.${typeName}`, visibleType);
    if (map) return map;
    return this.project.packageAt(path, file)
      ? OPAQUE
      : new Schema({ opaque: true, unresolved: `${path}.${typeName}` });
  }

  private membersOf({ file, declaration: struct }: StructType): Members {
    const properties = new Map<string, Property>();
    const inlined: Property[] = [];
    const unread: string[] = [];
    const complete = this.unlessCircular(struct, () => {
      let seesAll = !file.go.sectionAt(struct.start)?.parsed.error;
      for (const field of struct.fields) {
        const tag = jsonTagOf(field);
        if (tagValue(field, 'json') === undefined) seesAll = false;
        if (!tag) continue;
        const property = this.propertyOf({ file, field }, tag.name, isRequired(this.project, { file, field }, tag));
        const members = tag.inline ? property.schema.members : undefined;
        const isWhole = tag.inline && !members && isWholeObject(property.schema);
        if (isWhole) inlined.push(property);
        else if (!tag.inline) properties.set(tag.name, property);
        else if (!members?.complete) seesAll = false;
        if (tag.inline && !members && !isWhole) unread.push(property.schema.unresolved ?? field.name.name);
        if (members && members !== CIRCULAR) inlined.push(property);
      }
      return seesAll;
    });
    if (complete === undefined) return CIRCULAR;
    const repeated = new Set(inlined.flatMap(({ schema }) => [...(schema.members?.repeated ?? [])]));
    for (const [name, property] of inlined.flatMap(({ schema }) => [...(schema.properties ?? [])])) {
      const first = properties.get(name) ?? property;
      if (first.schema !== property.schema) repeated.add(name);
      properties.set(name, property.required && !first.required ? { ...first, required: true } : first);
    }
    const values = inlined.map(({ schema }) => schema.values).find(Boolean);
    const fields = struct.fields.map((field) => ({ file, field }));
    return { properties, inlined, repeated, complete, unread, values, fields };
  }

  private propertyOf(declared: DeclaredField, name: string, required: boolean): Property {
    return { name, required, declared, schema: this.ofField(declared) };
  }
}

const SCHEMALESS = new Schema({ opaque: true, isSchemaless: true });

/** A map or raw JSON, which has no properties that could be out of sight. */
function isWholeObject(schema: Schema): boolean {
  return !schema.opaque && !!(schema.values ?? schema.get('x-kubernetes-preserve-unknown-fields'));
}

const CIRCULAR: Members = { properties: new Map(), inlined: [], complete: false };
