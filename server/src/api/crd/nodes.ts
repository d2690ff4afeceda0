import type { Field, TypeDeclaration } from '../../syntax/go/ast.js';
import { memoize, memoizeWeakly } from '../../base/memoize.js';
import type { Location, SourceFile } from '../../workspace/source-file.js';
import { generatorProfileOf, isBeyondCatalogue, type GeneratorProfile } from '../generator-profile.js';
import { fieldsOf, type KindType } from '../kind-types.js';
import { markersIn, type FileMarkers, type Marker } from '../markers.js';
import type { DeclaredType } from '../../go/package.js';
import type { Project } from '../../go/project.js';
import { deriverOf } from '../schema/schemas.js';
import type { DeclaredField, Members, Property, Schema } from '../schema/schema.js';
import { isFixedByGenerator, OBJECT_META } from '../schema/well-known.js';
import { descriptionOf } from './descriptions.js';
import { flattened, keywordsOn, merge, withoutDocumentation, type KeywordValues } from './flatten.js';

/** One node of a CRD's schema, with the Go declarations that it comes from. */
export interface CrdNode {
  readonly schema: Schema;
  readonly declared: DeclaredField | undefined;
  readonly keywords: KeywordValues;
  readonly required: boolean;
  readonly properties?: ReadonlyMap<string, CrdNode>;
  readonly items?: CrdNode;
  readonly values?: CrdNode;
  /** Its type, as `import/path.Name`, if that cannot be read: only what the field's markers add is certain. */
  readonly unread?: string;
  /** The same for the structs that it inlines, which may have more properties and keywords. */
  readonly unreadInlined: readonly string[];
  /** The generator writes an empty schema where a type holds itself. */
  readonly isCut?: boolean;
  /** Of several fields with one JSON name, the one that gives the description. */
  readonly describedBy?: CrdNode;
}

/** Something for which controller-gen would fail. */
export interface Fault extends Location {
  readonly problem: string;
  /** Absent where a rule on the syntax has more to say, or where it is not certain that the generator fails. */
  readonly remedy?: string;
  /** A Go type is at fault, and no marker. */
  readonly isOfType?: boolean;
  /** No schema can be derived here, though a patched generator may have one. */
  readonly isOpaque?: boolean;
  /** It is in the package of the CRD's types, but need not be in one of them. */
  readonly isElsewhere?: boolean;
}

/** No CRD so large fits in etcd. */
const MAX_NODES = 100_000;
const MAX_DEPTH = 150;

/** A tree, with what it was read from. */
export interface Unfolded {
  readonly node: CrdNode;
  readonly types: ReadonlySet<DeclaredType>;
  readonly faults: readonly Fault[];
}

interface Subtrees extends Omit<Unfolded, 'node'> {
  readonly nodes: ReadonlyMap<string, CrdNode>;
  readonly size: number;
}

/** The trees below each struct, which all of its uses share. One that is cut depends on where it is, and is not kept. */
const sharedTrees = memoizeWeakly<Project, (profile: GeneratorProfile) => Map<Members, Subtrees>>(() =>
  memoize(() => new Map()),
);

export function unfold(project: Project, kind: KindType): Unfolded {
  return new Unfolder(project, kind.file).root(kind);
}

/** The tree of a type or a field on its own, as it would be inside a Kind. */
export function unfoldPart(project: Project, file: SourceFile, schema: Schema): CrdNode {
  return new Unfolder(project, file).node(schema, undefined, 1);
}

class Unfolder {
  private faults: Fault[] = [];
  private types = new Set<DeclaredType>();
  private readonly enclosing = new Set<TypeDeclaration>();
  private readonly shared;
  private budget = MAX_NODES;
  private cuts = 0;

  constructor(
    private readonly project: Project,
    private readonly file: SourceFile,
  ) {
    this.shared = sharedTrees(project)(generatorProfileOf(file));
  }

  root(kind: KindType): Unfolded {
    const node = this.node(deriverOf(this.project).ofType(kind), undefined, 0);
    if (this.budget >= 0) return { node, types: this.types, faults: this.faults };
    const problem = `the schema is beyond the limit of ${MAX_NODES} properties or ${MAX_DEPTH} levels`;
    const fault = { file: kind.file, span: kind.declaration.name, problem };
    return { node: { ...node, properties: undefined }, types: this.types, faults: [fault] };
  }

  private properties(members: Members, depth: number): ReadonlyMap<string, CrdNode> {
    const { types, faults, budget, cuts } = this;
    let tree = this.shared.get(members);
    if (!tree) {
      [this.types, this.faults] = [new Set(), []];
      const nodes = new Map<string, CrdNode>();
      for (const [name, each] of members.properties) {
        const node = this.node(each.schema, each, depth);
        nodes.set(name, members.repeated?.has(name) ? this.withNamesakes(node, members, name, depth) : node);
      }
      tree = { nodes, types: this.types, faults: this.faults, size: budget - this.budget };
      if (this.cuts === cuts && !members.repeated?.size) this.shared.set(members, tree);
    }
    for (const type of tree.types) types.add(type);
    [this.types, this.faults, this.budget] = [types, faults.length > 0 ? faults : [...tree.faults], budget - tree.size];
    return tree.nodes;
  }

  /** A Kind's own field comes first; anywhere else those of the inline structs do. */
  private withNamesakes(node: CrdNode, members: Members, name: string, depth: number): CrdNode {
    const fieldsIn = ({ properties, inlined }: Members, ownFirst: boolean, seen: Set<Schema>): Property[] => {
      const parts = inlined.filter(({ schema }) => !seen.has(schema) && seen.add(schema));
      const inner = parts.flatMap(({ schema }) => (schema.members ? fieldsIn(schema.members, false, seen) : []));
      const own = [properties.get(name) ?? []]
        .flat()
        .filter((each) => inner.every(({ schema }) => schema !== each.schema));
      return ownFirst ? [...own, ...inner] : [...inner, ...own];
    };
    const all = fieldsIn(members, depth === 1, new Set()).map((each) => this.node(each.schema, each, depth));
    return { ...all.reduce((first, next) => this.merged(first, next)), schema: node.schema, declared: node.declared };
  }

  private merged(first: CrdNode, next: CrdNode): CrdNode {
    const keywords = { ...first.keywords };
    const added = withoutDocumentation(next.keywords);
    // The generator compares defaults by address, so only the very same marker gives an equal one.
    const [mine, theirs] = [first, next].map(({ schema }) => schema.settingsOf('default')[0]?.origin?.marker);
    if (mine === theirs) delete added['default'];
    merge(keywords, added, this.file);
    const properties = new Map(first.properties);
    for (const [name, each] of next.properties ?? []) {
      const earlier = properties.get(name);
      properties.set(name, earlier ? this.merged(earlier, each) : each);
    }
    const { file, field } = next.declared ?? first.declared ?? {};
    const types = new Set([first.keywords['type'], next.keywords['type']].filter(Boolean));
    if (file && field && ((first.items && next.items) || types.size > 1))
      this.faults.push({
        file,
        span: field.name,
        problem: 'the field has the JSON name of another, and a schema that cannot be merged',
        remedy: 'Rename one of the two.',
      });
    return {
      ...first,
      keywords,
      required: first.required || next.required,
      properties: (first.properties ?? next.properties) && properties,
      values: first.values && next.values ? this.merged(first.values, next.values) : first.values,
      unread: first.unread ?? next.unread,
      describedBy: first.describedBy ?? first,
    };
  }

  node(schema: Schema, property: Property | undefined, depth: number): CrdNode {
    const declared = property?.declared;
    const required = property?.required ?? false;
    const identity = schema.namedTypes.at(-1)?.declaration;
    if (depth > MAX_DEPTH) this.budget = 0;
    if (--this.budget < 0 || (identity && this.enclosing.has(identity))) {
      this.cuts++;
      return { schema, declared, required, keywords: keywordsOn(schema, declared), unreadInlined: [], isCut: true };
    }

    // The generator does not notice that it is inside the Kind's own type until it meets it a second time.
    if (identity && depth > 0) this.enclosing.add(identity);
    const { items, values, members } = schema;
    const node: CrdNode = {
      schema,
      declared,
      required,
      keywords: flattened(schema, declared, this.file, depth === 0),
      unread: unreadTypeOf(schema),
      unreadInlined: identity ? this.noteTypes(schema, new Set()) : [],
      items: items && this.node(items, undefined, depth + 1),
      values: values && this.node(values, undefined, depth + 1),
      properties: members && this.properties(members, depth + 1),
    };
    if (identity) this.enclosing.delete(identity);
    if (schema.opaque && !node.unread && declared && !schema.isSchemaless)
      this.faults.push({
        file: declared.file,
        span: declared.field.type,
        problem: 'the type has no schema',
        isOpaque: true,
      });
    return node;
  }

  /** Returns the inline types that cannot be read. */
  private noteTypes(schema: Schema, seen: Set<Schema>): string[] {
    for (const type of schema.namedTypes) {
      if (this.types.has(type)) continue;
      this.types.add(type);
      const fault = faultsIn(markersIn(type.file))(type.declaration);
      if (fault) this.faults.push(fault);
    }
    const unread = (schema.members?.inlined ?? []).flatMap((inlined) => {
      if (seen.has(inlined.schema)) return [];
      seen.add(inlined.schema);
      return unreadTypeOf(inlined.schema) ?? this.noteTypes(inlined.schema, seen);
    });
    return [...unread, ...(schema.members?.unread ?? [])];
  }
}

function unreadTypeOf({ unresolved, wellKnown }: Schema): string | undefined {
  return unresolved ?? (wellKnown && !isFixedByGenerator(wellKnown) ? wellKnown : undefined);
}

function mayBeNew({ definition, name, errors }: Marker, { profile }: FileMarkers): boolean {
  const isUnknown = definition ? errors[0]?.reason === 'unknown-argument' : name.startsWith('kubebuilder:');
  return isUnknown && isBeyondCatalogue(profile);
}

const faultsIn = memoizeWeakly((markers: FileMarkers) =>
  memoizeWeakly((declaration: TypeDeclaration): Fault | undefined => {
    const { file } = markers;
    const broken = file.go.unclosed ?? (file.go.sectionAt(declaration.start)?.parsed.error && declaration.name);
    if (broken) return { file, span: broken, problem: 'the file cannot be parsed' };
    const marker = [declaration, ...fieldsOf(declaration)]
      .flatMap((node) => markers.on(node, 'controllerGen'))
      .find((each) => (each.errors.length > 0 && each.readBy.includes('crd')) || mayBeNew(each, markers));
    const problem =
      marker && mayBeNew(marker, markers)
        ? `the marker may be new in controller-gen ${markers.profile.version}`
        : 'the marker cannot be parsed';
    return marker && { file, span: marker, problem };
  }),
);

/** The field's doc comment, or else that of the nearest type that has one. */
export function descriptionAt(node: CrdNode): string {
  const { declared, schema, isCut } = node.describedBy ?? node;
  const docs: [SourceFile, Field | TypeDeclaration][] = declared ? [[declared.file, declared.field]] : [];
  for (const { file, declaration } of isCut ? [] : schema.documentedTypes) docs.push([file, declaration]);
  return docs.reduce((found, [file, node]) => found || descriptionOf(file, node), '');
}

export function isObjectMeta({ schema }: CrdNode): boolean {
  return schema.wellKnown === OBJECT_META;
}

/** The node and all below it, each with the keys that lead to it in a CRD. */
export function* nodesBelow(node: CrdNode, keys: readonly string[] = []): Generator<[CrdNode, readonly string[]]> {
  yield [node, keys];
  if (node.items) yield* nodesBelow(node.items, [...keys, 'items']);
  if (node.values) yield* nodesBelow(node.values, [...keys, 'additionalProperties']);
  for (const [name, each] of node.properties ?? []) yield* nodesBelow(each, [...keys, 'properties', name]);
}
