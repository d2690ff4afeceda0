import { parseRecentCel, type ParsedCel } from '../../syntax/cel/parser.js';
import type { Field, TypeDeclaration } from '../../syntax/go/ast.js';
import type { StringValue } from '../../syntax/markers/types.js';
import { memoize, memoizeWeakly } from '../../base/memoize.js';
import type { SourceFile } from '../../workspace/source-file.js';
import { fieldsOf, isOwnMetadata, type KindType } from '../kind-types.js';
import { markersIn, type FileMarkers, type Marker } from '../markers.js';
import type { GoPackage } from '../../go/package.js';
import type { Project } from '../../go/project.js';
import { jsonTagOf, placesOf, schemasOf, type Place, type Schema } from '../schema/index.js';
import { celTypeOf, celTypeOfProperty, elementOf, type CelType } from './types.js';
import { ruleScope, Typing } from './typing.js';

export interface CelArgument extends ParsedCel {
  readonly name: 'rule' | 'messageExpression';
  readonly written: StringValue;
}

/** An XValidation marker that the CRD generator reads. */
export interface Validation {
  readonly file: SourceFile;
  readonly marker: Marker;
  readonly owner: TypeDeclaration | Field;
  readonly expressions: readonly CelArgument[];
  readonly fieldPath: StringValue | undefined;
}

/** One value that a validation applies to. */
export interface Subject {
  readonly self: CelType;
  /** Absent where no Kind in the workspace uses the declaration. */
  readonly kind?: KindType;
  /** The lists and maps that it is inside, outermost first. */
  readonly collections: readonly CelType[];
  /** All that it is inside, innermost first. */
  readonly parents: readonly Schema[];
  /** False for a named list, map or string that no Kind uses: a field of that type may still bound it. */
  readonly hasAllBounds: boolean;
  /** Undefined for an expression with a syntax error. */
  typingOf(expression: CelArgument): Typing | undefined;
}

const NAME = 'XValidation';

export function validationsIn(file: SourceFile): readonly Validation[] {
  return file.includes(`:${NAME}`) && !file.isGenerated ? validationsAmong(markersIn(file)) : [];
}

const validationsAmong = memoizeWeakly(({ file, all }: FileMarkers): Validation[] =>
  all.flatMap((marker) => {
    const owner = marker.attachment.controllerGen;
    if (!marker.name.endsWith(NAME) || !marker.readBy.includes('crd') || marker.errors.length > 0) return [];
    if (!owner || owner.target === 'package') return [];
    if (owner.target === 'field' && isOwnMetadata(owner.parent, owner.node)) return [];
    const expressions = (['rule', 'messageExpression'] as const).flatMap((name) => {
      const written = textOf(marker, name);
      return written && (name === 'rule' || written.value !== '')
        ? [{ name, written, ...parseRecentCel(written.value) }]
        : [];
    });
    return [{ file, marker, owner: owner.node, expressions, fieldPath: textOf(marker, 'fieldPath') }];
  }),
);

function textOf(marker: Marker, name: string): StringValue | undefined {
  const value = marker.args.get(name)?.value;
  return value?.type === 'string' ? value : undefined;
}

export function subjectsOf(project: Project, validation: Validation): readonly Subject[] {
  return subjectsByValidation(project)(validation);
}

const subjectsByValidation = memoizeWeakly((project: Project) =>
  memoize((validation: Validation): Subject[] => {
    const { file, marker, owner } = validation;
    const optionalOldSelf = marker.args.get('optionalOldSelf')?.value;
    const isOptional = optionalOldSelf?.type === 'boolean' && optionalOldSelf.value;
    const typings = new Map<Schema | undefined, (expression: CelArgument) => Typing | undefined>();
    const places = placesOf(project, file, owner);
    return (places.length > 0 ? places.map(atPlace) : alone(project, validation)).map((found) => {
      const subject = marker.definition?.itemsOf ? inItems(found) : found;
      const { self } = subject;
      const typingOf =
        typings.get(self.schema) ??
        memoize(({ root, error }: CelArgument) => (error ? undefined : new Typing(root, ruleScope(self, isOptional))));
      typings.set(self.schema, typingOf);
      return { ...subject, typingOf };
    });
  }),
);

type Untyped = Omit<Subject, 'typingOf'>;

function atPlace(place: Place): Untyped {
  const collections: CelType[] = [];
  const parents: Schema[] = [];
  for (let inner = place; inner.parent; inner = inner.parent) {
    parents.push(inner.parent.schema);
    if (!inner.property) collections.unshift(typeAt(inner.parent));
  }
  return { self: typeAt(place), kind: place.kind, collections, parents, hasAllBounds: true };
}

function typeAt({ schema, parent, property }: Place): CelType {
  if (!parent) return celTypeOf(schema, { isResource: true });
  return property ? celTypeOfProperty(property) : elementOf(typeAt(parent));
}

/** None for what is inlined, whose rules run on a struct that has more fields. */
function alone(project: Project, { file, owner }: Validation): Untyped[] {
  const schemas = schemasOf(project);
  if (!('embedded' in owner)) {
    if (inlinedIn(project.packageOf(file)).has(owner.name.name)) return [];
    const self = celTypeOf(schemas.ofType({ file, declaration: owner }), { name: owner.name.name });
    return [{ collections: [], parents: [], self, hasAllBounds: self.kind === 'object' }];
  }
  const declared = { file, field: owner };
  const tag = jsonTagOf(owner);
  if (!tag || tag.inline) return [];
  return [
    {
      collections: [],
      parents: [],
      self: celTypeOf(schemas.ofField(declared), { name: tag.name, declared }),
      hasAllBounds: true,
    },
  ];
}

const inlinedIn = memoizeWeakly(({ files }: GoPackage): ReadonlySet<string> => {
  const fields = files.flatMap((file) => (file.includes('json:"') ? file.go.types.flatMap(fieldsOf) : []));
  return new Set(fields.filter((field) => jsonTagOf(field)?.inline).map((field) => field.name.name));
});

function inItems(list: Untyped): Untyped {
  return { ...list, self: elementOf(list.self), collections: [...list.collections, list.self] };
}
