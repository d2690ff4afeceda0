// The definition that openapi-gen gives a Go type.
import type { Json } from '../../base/json.js';
import { memoize } from '../../base/memoize.js';
import type { Project } from '../../go/project.js';
import { MAX_CHAIN, unalias, underlying } from '../../go/resolved.js';
import type { NamedType, StructField, StructType, Type, UnknownType } from '../../go/resolved.js';
import { commentsOf, NO_COMMENTS, type Comments } from './comments.js';
import type { DefinitionsFile } from './committed.js';
import { fullName, type Definition, type Property, type Schema } from './definition.js';
import type { Dialect } from './dialect.js';
import { foreignMembers, foreignType } from './foreign.js';
import { defaultOf, enumOf, extensionsOf, underivedMarkers } from './markers.js';

const BASIC = new Map<string, Schema>(
  [
    ['string', 'string', ''],
    ['bool', 'boolean', ''],
    ['float32', 'number', 'float'],
    ['float64', 'number', 'double'],
    ['byte uint8 int8', 'integer', 'byte'],
    ['int uint int16 uint16 int32', 'integer', 'int32'],
    ['uint32 int64 uint64', 'integer', 'int64'],
  ].flatMap(([names = '', type, format]) => names.split(' ').map((name) => [name, { type, format }] as const)),
);
const ZERO: Record<string, Json> = { string: '', boolean: false, number: 0, integer: 0 };

interface Members {
  readonly properties: Property[];
  readonly required: string[];
}

/** A type, and then each that it names or points to. */
function chainOf(type: Type): Type[] {
  const chain = [type];
  while ((type.kind === 'named' || type.kind === 'pointer') && chain.length < MAX_CHAIN)
    chain.push((type = type.kind === 'named' ? type.definition : type.element));
  return chain;
}

function nameOf({ importPath, name }: NamedType | UnknownType): string {
  return importPath && name ? fullName(importPath, name) : (name ?? 'a type');
}

function isDefined(type: Type): type is NamedType {
  return type.kind === 'named' && !type.declaration.alias;
}

function hasMethod(type: NamedType, name: string): boolean {
  return type.methods(name).length > 0;
}

export class Deriver {
  private readonly foreign = memoize((type: string) => foreignType(this.file, type));
  private readonly foreignMembers = memoize((type: string) => foreignMembers(this.file, type));

  constructor(
    /** With the other modules that are on disk. */
    private readonly project: Project,
    private readonly file: DefinitionsFile,
    private readonly dialect: Dialect,
  ) {}

  /** Undefined for a type that is not a struct. */
  definitionOf(type: NamedType): Definition | undefined {
    const actual = underlying(type);
    const foreign = actual.kind === 'unknown' ? this.foreign(nameOf(actual)) : undefined;
    if (actual.kind === 'unknown' && !foreign) return { unknown: `the type ${nameOf(actual)}` };
    if (actual.kind !== 'struct' && !foreign?.schema.ref && foreign?.schema.format !== 'date-time') return undefined;
    const comments = commentsOf(type);
    const marked = { description: comments.description, extensions: extensionsOf(comments) };
    if (hasMethod(type, 'OpenAPIV3Definition')) return { ...marked, unknown: 'the method OpenAPIV3Definition' };
    if (hasMethod(type, 'OpenAPIDefinition')) return { methods: 'definition' };
    const unknown = [...underivedMarkers(comments), ...this.unionsIn(type)].join(', ') || undefined;
    if (hasMethod(type, 'OpenAPISchemaType') && hasMethod(type, 'OpenAPISchemaFormat')) {
      const returned = (method: string): string | undefined => this.stringReturnedBy(type, method);
      const methods = hasMethod(type, 'OpenAPIV3OneOfTypes') ? 'oneOf' : 'type';
      return {
        ...marked,
        unknown,
        methods,
        type: returned('OpenAPISchemaType'),
        format: returned('OpenAPISchemaFormat'),
      };
    }
    const members: Members = { properties: [], required: [] };
    this.addMembers(type, members, []);
    return { ...marked, unknown, type: 'object', ...members };
  }

  private stringReturnedBy(type: NamedType, name: string): string | undefined {
    const [method] = type.methods(name);
    const [result] = method?.file.go.find('return', method.declaration)[0]?.values ?? [];
    return (
      method &&
      this.project.stringOf(method.file, result?.kind === 'composite' ? result.elements[0]?.value : result)?.value
    );
  }

  /** Unions are not derived. All that they depend on is listed, so that a change to it is noticed. */
  private unionsIn(type: Type, depth = 0): string[] {
    const struct = underlying(type);
    if (struct.kind !== 'struct' || depth > 1) return [];
    const isUnion = (comments: Comments): boolean => comments.has('union') || comments.has('unionDeprecated');
    const inlined = struct.fields
      .filter(({ embedded }) => embedded)
      .flatMap((each) => this.unionsIn(each.type, depth + 1));
    if (![...(type.kind === 'named' ? [type] : []), ...struct.fields].map(commentsOf).some(isUnion)) return inlined;
    const tagsOf = (field: StructField): string[] =>
      commentsOf(field).tags.flatMap(({ name }) => (/^(union|optional)/.test(name) ? name : []));
    const members = struct.fields.map((field) => [field.name, field.tag('json'), ...tagsOf(field)].join(' '));
    return [...inlined, `the union of ${members.join('; ')}`];
  }

  private addMembers(type: Type, members: Members, enclosing: readonly object[]): void {
    const chain = chainOf(type);
    const last = chain.at(-1);
    if (last?.kind === 'unknown') {
      const known = this.foreignMembers(nameOf(last));
      members.properties.push(
        ...(known ? (known.properties ?? []) : [{ name: '', unknown: `the fields of ${nameOf(last)}` }]),
      );
      members.required.push(...(known?.required ?? []));
    } else if (last?.kind === 'struct' && !enclosing.includes(last.declaration)) {
      const owner = chain.findLast(isDefined);
      for (const field of last.fields) this.addMember(field, owner, members, [...enclosing, last.declaration]);
    }
  }

  private addMember(
    field: StructField,
    owner: NamedType | undefined,
    members: Members,
    enclosing: readonly object[],
  ): void {
    const comments = commentsOf(field);
    if (comments.has('k8s:openapi-gen', 'false')) return;
    const tag = field.tag('json');
    const [given = '', ...options] = tag?.split(',') ?? [];
    const [byOption, byEmbedding] = [options[0] === 'inline', field.embedded && tag !== undefined && !given];
    const { needsInlineOption } = this.dialect;
    if (byOption !== byEmbedding && needsInlineOption === undefined)
      return void members.properties.push({ name: '', unknown: `whether ${field.name} is inlined` });
    if (needsInlineOption ? byOption : byEmbedding) return this.addMembers(field.type, members, enclosing);
    const name = tag ? given : field.name;
    if (!name || name === '-') return;
    const omitsEmpty = tag?.includes('omitempty') ?? false;
    if (comments.has('required') || !(omitsEmpty || comments.has('optional'))) members.required.push(name);

    const { description } = comments;
    const property = { name, description, extensions: extensionsOf(comments) };
    if (options.includes('string')) return void members.properties.push({ ...property, ...BASIC.get('string') });
    const chain = chainOf(field.type);
    const [value] = comments.values('default');
    const home = { file: field.file, importPath: owner?.importPath };
    const initial = value === undefined ? this.defaultOf(chain, omitsEmpty) : defaultOf(this.project, value, home);
    const shape = this.shapeOf(chain, 0);
    const underived = [comments, ...chain.map((each) => this.commentsOf(each))].flatMap(underivedMarkers);
    members.properties.push({
      ...initial,
      ...shape,
      ...property,
      description: [description, shape.description].filter(Boolean).join('\n\n'),
      unknown: [shape.unknown ?? initial.unknown ?? [], underived].flat().join(', ') || undefined,
    });
  }

  /** The generator reads the comments on a type only in the packages that it is given. */
  private commentsOf(type: Type): Comments {
    return isDefined(type) && this.file.packages.has(type.importPath ?? '') ? commentsOf(type) : NO_COMMENTS;
  }

  /** What `+default` says on one of the types, or else the zero value that a decoded field cannot be told from. */
  private defaultOf(chain: readonly Type[], omitsEmpty: boolean, depth = 0): Schema {
    for (const type of chain) {
      const [value] = this.commentsOf(type).values('default');
      if (value !== undefined && type.kind === 'named') return defaultOf(this.project, value, type);
    }
    const [first] = chain as [Type];
    const type = underlying(first);
    if (type.kind === 'basic') return omitsEmpty ? {} : { default: ZERO[BASIC.get(type.name)?.type ?? ''] };
    const { defaultsEveryStruct } = this.dialect;
    if (type.kind === 'struct') {
      const named = unalias(first);
      if (!defaultsEveryStruct && named.kind === 'named' && hasMethod(named, 'UnmarshalJSON')) return {};
      const wrapped = depth < MAX_CHAIN && wrappedBy(type);
      return wrapped ? this.defaultOf(chainOf(wrapped), omitsEmpty, depth + 1) : { default: {} };
    }
    if (type.kind !== 'unknown') return {};
    const { schema, unmarshalsItself } = this.foreign(nameOf(type)) ?? {};
    if (defaultsEveryStruct && (schema?.ref || schema?.format === 'date-time'))
      return { default: nameOf(type).endsWith('/meta/v1.Duration') ? 0 : {} };
    if (schema && !schema.ref)
      return omitsEmpty || (schema.format && schema.type === 'string') ? {} : { default: ZERO[schema.type ?? ''] };
    // A type that is defined as another has none of its methods.
    const named = unalias(first);
    const isOwnForm = schema && named.kind === 'named' ? hasMethod(named, 'UnmarshalJSON') : unmarshalsItself;
    return isOwnForm === undefined
      ? { unknown: `the default of ${nameOf(type)}` }
      : { default: isOwnForm ? undefined : {} };
  }

  private shapeOf(chain: readonly Type[], depth: number): Schema {
    const type = chain.at(-1) as Type;
    const afterPointers = chain.slice(chain.findLastIndex(({ kind }) => kind === 'pointer') + 1);
    const named = afterPointers.find(isDefined);
    switch (type.kind) {
      case 'basic': {
        const isEnum = named && type.name === 'string' && this.commentsOf(named).has('enum');
        return {
          ...(BASIC.get(type.name) ?? { unknown: `the type ${type.name}` }),
          ...(isEnum && enumOf(this.project, named)),
        };
      }
      case 'struct':
        return named?.typeArguments.length === 0 ? { ref: nameOf(named) } : { unknown: 'a struct without a name' };
      case 'interface':
        return !named && type.methods.length + type.embeds.length === 0 ? { type: 'object', format: '' } : {};
      case 'slice':
      case 'array':
      case 'map': {
        if (type.kind === 'slice' && type.element.kind === 'basic' && type.element.name === 'byte')
          return { type: 'string', format: 'byte' };
        const item = depth < MAX_CHAIN ? this.itemOf(type.element, depth + 1) : { unknown: 'a type that holds itself' };
        return type.kind === 'map' ? { type: 'object', additionalProperties: item } : { type: 'array', items: item };
      }
      case 'unknown': {
        const schema = this.foreign(nameOf(type))?.schema;
        if (!schema)
          return { unknown: `the type ${chain.some(({ kind }) => kind === 'pointer') ? '*' : ''}${nameOf(type)}` };
        return named && (schema.ref || schema.format === 'date-time') ? { ref: nameOf(named) } : schema;
      }
      default:
        return { unknown: `a type of the kind ${type.kind}` };
    }
  }

  private itemOf(type: Type, depth: number): Schema {
    const chain = chainOf(type);
    const { hasItemDefaults } = this.dialect;
    const initial = hasItemDefaults === false ? {} : this.defaultOf(chain, false);
    const isInDoubt = hasItemDefaults === undefined && initial.default !== undefined;
    const underived = chain.flatMap((each) => underivedMarkers(this.commentsOf(each))).join(', ');
    const unknown = underived || (isInDoubt ? 'whether items have defaults' : initial.unknown);
    return { ...initial, unknown, ...this.shapeOf(chain, depth), description: undefined };
  }
}

/** A struct that only embeds a type counts as that type. */
function wrappedBy({ fields }: StructType): Type | undefined {
  return fields.length === 1 && fields[0]?.embedded ? fields[0].type : undefined;
}
