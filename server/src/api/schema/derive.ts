import { constantsOf } from '../../go/constants.js';
import { memberOf } from '../../go/members.js';
import type { DeclaredType } from '../../go/package.js';
import type { Project } from '../../go/project.js';
import { MAX_CHAIN, underlying, type NamedType, type StructType, type Type } from '../../go/resolved.js';
import { Types } from '../../go/types.js';
import type { Field, Struct, TypeDeclaration } from '../../syntax/go/ast.js';
import { tagValue } from '../../syntax/go/struct-tag.js';
import type { SourceFile } from '../../workspace/source-file.js';
import { isInDependency } from '../dependencies.js';
import { markersIn, named } from '../markers.js';
import { crdMarkersOn, settingsOn, type MarkerSetting } from './keywords.js';
import { isRequired, jsonTagOf } from './presence.js';
import { generatorHas } from './releases.js';
import { OPAQUE, plain, Schema, type DeclaredField, type Members, type Property } from './schema.js';
import { isFixedByGenerator, patchedSchema, wellKnownSchema } from './well-known.js';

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
        schemaless ? OPAQUE : this.ofUse(file, this.types.resolve(file, field.type)),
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
    if (settings.some(isType) && mayMarshalJson(resolved))
      return applied(new Schema({ undocumented: true }), settings, type);
    return applied(this.ofDefinition(resolved), settings, type);
  }

  private ofDefinition(type: NamedType): Schema {
    const { file, declaration, definition } = type;
    if (declaration.alias) return this.ofUse(file, definition);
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
    return mayHaveOtherSchema ? OPAQUE : this.ofUse(file, definition);
  }

  private enumOfConstants(type: DeclaredType): MarkerSetting[] {
    const [marker] = named(crdMarkersOn(type.file, type.declaration), 'k8s:enum');
    const value = marker ? constantsOf(this.project, type).flatMap((constant) => constant.value ?? []) : [];
    if (!marker || value.length === 0) return [];
    return [{ keyword: 'enum', value: value.sort(), origin: { file: type.file, marker }, onItems: false }];
  }

  /** The schema of a type where a file uses it. */
  private ofUse(file: SourceFile, type: Type): Schema {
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
    return new Schema({ base: (type.declaration.alias && isLocal && schema.base) || schema });
  }

  /** A name that may come from any of several dot imports can still be a well-known one. */
  private ofUnknown(file: SourceFile, typeName: string, importPath: string | undefined): Schema {
    const dotImports = file.go.imports.flatMap(({ alias, path }) => (alias === '.' ? path : []));
    const path = importPath ?? dotImports.find((each) => wellKnownSchema(`${each}.${typeName}`));
    if (path === undefined) return OPAQUE;
    const known = knownSchema(file, `${path}.${typeName}`);
    if (known) return new Schema({ base: known });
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
        if (!tag.inline) properties.set(tag.name, property);
        else if (!members?.complete) seesAll = false;
        if (tag.inline && !members) unread.push(property.schema.unresolved ?? field.name.name);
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
    return { properties, inlined, repeated, complete, unread };
  }

  private propertyOf(declared: DeclaredField, name: string, required: boolean): Property {
    return { name, required, declared, schema: this.ofField(declared) };
  }
}

const CIRCULAR: Members = { properties: new Map(), inlined: [], complete: false };

/** Whether the type, or a pointer to it, has the method, be it its own or a promoted one. */
function marshals(type: Type, name: 'MarshalJSON' | 'MarshalText'): boolean {
  const member = memberOf(type, name);
  return member?.kind === 'method' && member.type.parameters.length === 0 && member.type.results.length === 2;
}

/** A struct may have the method from a type that it embeds and that is out of sight, such as `metav1.Duration`. */
function mayMarshalJson(type: NamedType): boolean {
  const isStruct = underlying(type).kind === 'struct';
  return marshals(type, 'MarshalJSON') || (isStruct && memberOf(type, 'MarshalJSON')?.kind === 'unknown');
}

function knownSchema(user: SourceFile, name: string): Schema | undefined {
  return patchedSchema(name, markersIn(user).profile) ?? wellKnownSchema(name);
}

/** Over a stand-in, where it is on disk; and over a patch, where its markers show that the patch did not know it yet. */
function prefersDeclaration(user: SourceFile, { file, declaration }: NamedType, name: string): boolean {
  if (wellKnownSchema(name)) return !isFixedByGenerator(name) && isInDependency(file);
  const marker = 'kubebuilder:validation:XIntOrString';
  const isPatchInRepository = markersIn(user).profile.hasPatches;
  return !isPatchInRepository && file.includes(marker) && named(crdMarkersOn(file, declaration), marker).length > 0;
}

function applied(schema: Schema, settings: readonly MarkerSetting[], declared?: DeclaredType): Schema {
  if (settings.length === 0 && !declared) return schema;
  const kept = settings.filter((setting) => !isHiddenEnum(setting.onItems ? schema.items : schema, setting));
  const own = kept
    .filter(({ onItems }) => !onItems)
    .map((setting) => withEmptyList(schema, setting, settings.some(isType)));
  return schema.with(own, { itemSettings: kept.filter(({ onItems }) => onItems), declared });
}

function isType({ keyword, onItems }: MarkerSetting): boolean {
  return keyword === 'type' && !onItems;
}

function isHiddenEnum(schema: Schema | undefined, { keyword, origin }: MarkerSetting): boolean {
  return keyword === 'enum' && !!schema?.base?.get('enum') && generatorHas(origin.file, 'typeEnumHidesFieldEnum');
}

/** `{}` is the only way to write an empty list in +kubebuilder:default. */
function withEmptyList(schema: Schema, setting: MarkerSetting, statesType: boolean): MarkerSetting {
  const isEmpty = setting.origin.marker.name === 'kubebuilder:default' && JSON.stringify(setting.value) === '{}';
  if (!isEmpty) return setting;
  const seesList =
    schema.type === 'array' &&
    (!schema.base || statesType || generatorHas(setting.origin.file, 'seesNamedCollections'));
  return seesList ? { ...setting, value: [] } : setting;
}
