import type { Field, Name, Node, Struct, TypeDeclaration } from '../../syntax/go/ast.js';
import { tagValue } from '../../syntax/go/struct-tag.js';
import { memoizeWeakly } from '../../syntax/memoize.js';
import type { SourceFile } from '../../workspace/source-file.js';
import { constantsOf } from '../constants.js';
import { fieldsOf } from '../kind-types.js';
import { dependencyPathOf, isInDependency } from '../dependencies.js';
import { markersIn, named } from '../markers.js';
import type { DeclaredType } from '../package.js';
import { projectOf, type Project } from '../project.js';
import { declaredTypeOf, MAX_CHAIN, memberOf } from '../types.js';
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

/** The schemas of one snapshot's types and fields, as controller-gen derives them. */
export class Schemas {
  private readonly derived = new Map<TypeDeclaration | Field, Schema>();
  private readonly deriving = new Set<TypeDeclaration | Struct>();

  constructor(private readonly project: Project) {}

  ofType(type: DeclaredType): Schema {
    const { declaration } = type;
    return this.once(declaration, () => this.unlessCircular(declaration, () => this.deriveType(type)) ?? OPAQUE);
  }

  /** With the field's markers. A field with no `json` tag has one too, though it is in no struct's schema. */
  ofField({ file, field }: DeclaredField): Schema {
    return this.once(field, () => {
      const schemaless = named(crdMarkersOn(file, field), 'kubebuilder:validation:Schemaless').length > 0;
      return applied(schemaless ? OPAQUE : this.ofExpression(file, field.type), settingsOn(file, field));
    });
  }

  /** Whether the type writes its own JSON, so that its Go values say nothing of what is stored. */
  marshalsItself(type: DeclaredType): boolean {
    return this.hasMethod(type, 'MarshalJSON') || this.hasMethod(type, 'MarshalText');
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
    if (settings.some(isType) && this.mayMarshalJson(type))
      return applied(new Schema({ undocumented: true }), settings, type);
    return applied(this.ofDefinition(type), settings, type);
  }

  private ofDefinition(type: DeclaredType): Schema {
    const { file, declaration } = type;
    const writesJson = this.hasMethod(type, 'MarshalJSON');
    if (!writesJson && this.hasMethod(type, 'MarshalText') && generatorHas(file, 'textMarshalerIsString'))
      return plain({ type: 'string' }, { undocumented: true });
    // A field with no tag stops the generator, unless a patch or a promoted method gives the struct another schema.
    const mayHaveOtherSchema = fieldsOf(declaration).some(
      (field) =>
        (writesJson || field.embedded) &&
        tagValue(field, 'json') === undefined &&
        !this.ofExpression(file, field.type).wellKnown &&
        (writesJson || memberOf(this.project, { file, node: field.type }, 'MarshalText') !== 'absent'),
    );
    return mayHaveOtherSchema ? OPAQUE : this.ofExpression(file, declaration.type);
  }

  private enumOfConstants(type: DeclaredType): MarkerSetting[] {
    const [marker] = named(crdMarkersOn(type.file, type.declaration), 'k8s:enum');
    const value = marker ? constantsOf(this.project, type).flatMap((constant) => constant.value ?? []) : [];
    if (!marker || value.length === 0) return [];
    return [{ keyword: 'enum', value: value.sort(), origin: { file: type.file, marker }, onItems: false }];
  }

  /** A struct can have the method from a type that it embeds, such as `metav1.Duration`. */
  private mayMarshalJson(type: DeclaredType): boolean {
    const node = type.declaration.type;
    if (this.hasMethod(type, 'MarshalJSON')) return true;
    return node.kind === 'struct' && memberOf(this.project, { file: type.file, node }, 'MarshalJSON') !== 'absent';
  }

  private hasMethod({ file, declaration }: DeclaredType, name: string): boolean {
    return this.project.packageOf(file).method(declaration.name.name, name) !== undefined;
  }

  private ofExpression(file: SourceFile, node: Node): Schema {
    switch (node.kind) {
      case 'name':
        return this.ofName(file, node);
      case 'pointer':
        return this.ofExpression(file, node.element);
      case 'slice':
        if (/^\[\s*\]\s*byte$/.test(file.text.slice(node.start, node.end)))
          return plain({ type: 'string', format: 'byte' });
        return plain({ type: 'array' }, { items: () => this.ofItems(file, node.element) });
      case 'map':
        return plain({ type: 'object' }, { values: () => this.ofExpression(file, node.element) });
      case 'struct':
        return plain({ type: 'object' }, { members: () => this.membersOf(file, node) });
      default:
        return OPAQUE;
    }
  }

  private ofItems(file: SourceFile, element: Node): Schema {
    const schema = this.ofExpression(file, element);
    const nullable = element.kind === 'pointer' && markersIn(file).profile.nullablePointerItems;
    return nullable ? schema.with([{ keyword: 'nullable', value: true }]) : schema;
  }

  private ofName(file: SourceFile, node: Name): Schema {
    const path =
      node.qualifier === undefined
        ? (dependencyPathOf(this.project, file) ?? this.dotImportOf(file, node))
        : this.project.importOf(file, node.qualifier)?.path;
    const name = path && `${path}.${node.name}`;
    const known = name && (patchedSchema(name, markersIn(file).profile) ?? wellKnownSchema(name));
    if (known && !this.prefersDeclaration(file, node, name)) return new Schema({ base: known });
    const builtIn = node.qualifier === undefined ? BUILT_IN.get(node.name) : undefined;
    if (builtIn) return builtIn;
    const type = declaredTypeOf(this.project, { file, node });
    if (!type)
      return name && !this.project.packageNamedBy(file, node) ? new Schema({ opaque: true, unresolved: name }) : OPAQUE;
    const schema = this.ofType(type);
    // In its own package, an alias of a named type is resolved before its markers are looked for.
    const isBypassed = type.declaration.alias && node.qualifier === undefined;
    return new Schema({ base: (isBypassed && schema.base) || schema });
  }

  /** The package of a name that can only come from the file's one dot import, or that is well known from one of several. */
  private dotImportOf(file: SourceFile, { name }: Name): string | undefined {
    const paths = file.go.imports.flatMap(({ alias, path }) => (alias === '.' ? path : []));
    if (paths.length === 0 || !/^\p{Lu}/u.test(name) || this.project.packageOf(file).declared(name)) return undefined;
    return paths.length === 1 ? paths[0] : paths.find((path) => wellKnownSchema(`${path}.${name}`));
  }

  /** Over a stand-in, where it is on disk; and over a patch, where its markers show that the patch did not know it yet. */
  private prefersDeclaration(file: SourceFile, node: Name, name: string): boolean {
    const isWellKnown = wellKnownSchema(name) !== undefined;
    if (isWellKnown && isFixedByGenerator(name)) return false;
    const type = declaredTypeOf(this.project, { file, node });
    if (!type || isWellKnown) return !!type && isInDependency(type.file);
    const marker = 'kubebuilder:validation:XIntOrString';
    const isPatchInRepository = markersIn(file).profile.source?.includes('calico-controller-gen');
    return (
      !isPatchInRepository &&
      type.file.includes(marker) &&
      named(crdMarkersOn(type.file, type.declaration), marker).length > 0
    );
  }

  private membersOf(file: SourceFile, struct: Struct): Members {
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
    for (const { schema } of inlined) {
      for (const [name, property] of schema.properties ?? []) if (!properties.has(name)) properties.set(name, property);
    }
    return { properties, inlined, complete, unread };
  }

  private propertyOf(declared: DeclaredField, name: string, required: boolean): Property {
    return { name, required, declared, schema: this.ofField(declared) };
  }
}

const CIRCULAR: Members = { properties: new Map(), inlined: [], complete: false };

/** A focus changes no schema, so all that look at one snapshot share them. */
export const schemasOf: (project: Project) => Schemas = memoizeWeakly((project) =>
  project.focus ? schemasOf(projectOf(project.snapshot)) : new Schemas(project),
);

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
