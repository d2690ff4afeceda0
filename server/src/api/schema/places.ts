import type { Field, TypeDeclaration } from '../../syntax/go/ast.js';
import { memoize, memoizeWeakly } from '../../base/memoize.js';
import { isInDependency } from '../dependencies.js';
import type { KindType } from '../kind-types.js';
import { kindsMadeOf } from '../kind-parts.js';
import type { Project } from '../../go/project.js';
import { schemasOf } from './schemas.js';
import type { Property, Schema } from './schema.js';
import type { SourceFile } from '../../workspace/source-file.js';

/** One node of one Kind's schema. */
export interface Place {
  readonly kind: KindType;
  /** Such as `.spec.ports[*].name`, with `.*` for the values of a map. Empty at the root. */
  readonly path: string;
  readonly schema: Schema;
  /** The struct, list or map that holds it. */
  readonly parent?: Place;
  /** Present where the parent is a struct. */
  readonly property?: Property;
}

/** Types that share their parts can have more paths than could ever be walked. No CRD so large fits in etcd. */
const MAX_PLACES_IN_A_KIND = 20_000;
const MAX_DEPTH = 100;

/** Where Kinds use a type or a field. An inline struct, and the field that inlines it, are at their parent's place. */
export function placesOf(project: Project, file: SourceFile, node: TypeDeclaration | Field): readonly Place[] {
  return kindsMadeOf(project, file).flatMap((kind) => placesByNode(project)(kind).get(node) ?? []);
}

const placesByNode = memoizeWeakly((project: Project) =>
  memoize((kind: KindType) => {
    const places = new Map<TypeDeclaration | Field, Place[]>();
    const record = (node: TypeDeclaration | Field, place: Place): void => {
      if (!places.get(node)?.push(place)) places.set(node, [place]);
    };

    const enclosing = new Set<object>();
    let budget = MAX_PLACES_IN_A_KIND;

    const recordParts = (place: Place, schema: Schema, property: Property | undefined): void => {
      if (budget-- < 0) return;
      if (property?.declared) record(property.declared.field, place);
      for (const type of schema.namedTypes) record(type.declaration, place);
      if (schema.namedTypes.some(({ file }) => isInDependency(file))) return;
      for (const inlined of schema.members?.inlined ?? []) recordParts(place, inlined.schema, inlined);
    };

    const visit = (place: Place, depth: number): void => {
      const { schema, path } = place;
      recordParts(place, schema, place.property);
      const type = schema.namedTypes.at(-1);
      const identity = type?.declaration ?? place;
      // Nothing of the workspace is below a dependency's type, which can be huge.
      if (type && isInDependency(type.file)) return;
      if (budget < 0 || depth > MAX_DEPTH || enclosing.has(identity)) return;
      enclosing.add(identity);
      const { items, values, properties } = schema;
      if (items) visit({ kind, path: `${path}[*]`, schema: items, parent: place }, depth + 1);
      if (values) visit({ kind, path: `${path}.*`, schema: values, parent: place }, depth + 1);
      for (const property of properties?.values() ?? [])
        visit({ kind, path: `${path}.${property.name}`, schema: property.schema, parent: place, property }, depth + 1);
      enclosing.delete(identity);
    };

    visit({ kind, path: '', schema: schemasOf(project).ofType(kind) }, 0);
    return places;
  }),
);
