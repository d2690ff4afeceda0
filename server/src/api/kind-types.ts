import { posix } from 'node:path';
import type { Field, TypeDeclaration } from '../syntax/go/ast.js';
import { tagValue } from '../syntax/go/struct-tag.js';
import { memoizeWeakly } from '../base/memoize.js';
import type { SourceFile } from '../workspace/source-file.js';
import { groupVersionOf } from './group-version.js';
import { markersIn, named } from './markers.js';
import type { DeclaredType, GoPackage } from '../go/package.js';
import type { Project } from '../go/project.js';
import { deepCopyMarkerOf } from './type-markers.js';

/** What apimachinery calls the version of the types that an API server works with in memory. */
export const INTERNAL_VERSION = '__internal';
export const VERSION_NAME = /^v\d+((alpha|beta)\d+)?$/;

/** A struct that embeds both TypeMeta and ObjectMeta, which is all that the generators ask of a Kind. */
export interface KindType extends DeclaredType {
  readonly name: string;
  readonly package: GoPackage;
  readonly list: DeclaredType | undefined;
  readonly spec: Field | undefined;
  readonly status: Field | undefined;
  /** For `type X v1.X`, which has no fields of its own: the struct behind it, if that is in the workspace. */
  readonly origin?: KindType;
}

export interface ApiPackage {
  readonly package: GoPackage;
  /** Empty where the package does not say. */
  readonly group: string;
  readonly version: string;
  readonly kindTypes: readonly KindType[];
}

export function fieldsOf(type: TypeDeclaration): readonly Field[] {
  return type.type.kind === 'struct' ? type.type.fields : [];
}

export function isKind(type: TypeDeclaration): boolean {
  return embeds(type, 'TypeMeta') && embeds(type, 'ObjectMeta');
}

/** controller-gen replaces the schema of a Kind's metadata, so that no marker on that field reaches the CRD. */
export function isOwnMetadata(parent: TypeDeclaration, field: Field): boolean {
  return field.embedded && field.name.name === 'ObjectMeta' && isKind(parent);
}

export function embeds(type: TypeDeclaration, name: string): boolean {
  return fieldsOf(type).some((field) => field.embedded && field.name.name === name);
}

/** ObjectMeta as an embedded field, and not as a selector or the key of a literal. */
const EMBEDS_OBJECT_META = /ObjectMeta(?<=(?:^|[;{])[ \t]*(?:\w+\.)?ObjectMeta)[ \t]*(?:[`";}\r\n]|\/[/*])/m;

/** Most files fail the first test without being decoded. */
export const mayDeclareKind = memoizeWeakly(
  (file: SourceFile) => file.includes('ObjectMeta') && file.mayMatch(EMBEDS_OBJECT_META),
);

export const kindTypesIn = memoizeWeakly((goPackage: GoPackage): readonly KindType[] =>
  goPackage.files
    .filter(mayDeclareKind)
    .flatMap((file) =>
      file.go.types.filter((type) => isKind(type)).map((declaration) => kindTypeOf(goPackage, { file, declaration })),
    ),
);

/** Every package that declares a Kind. */
export const apiPackagesOf = memoizeWeakly((project: Project): readonly ApiPackage[] =>
  [...project.packages.values()].flatMap((goPackage) => {
    const kindTypes = [...kindTypesIn(goPackage), ...borrowedKindsIn(project, goPackage)];
    if (kindTypes.length === 0) return [];
    const inCode = groupVersionOf(project, goPackage);
    const group = packageMarkerValue(goPackage, 'groupName') ?? inCode?.group?.value ?? '';
    const version = inCode?.isInternal
      ? INTERNAL_VERSION
      : (packageMarkerValue(goPackage, 'versionName') ?? goPackage.name);
    return [{ package: goPackage, group, version, kindTypes }];
  }),
);

const mayBorrowType = memoizeWeakly(
  (file: SourceFile) => !file.isGenerated && /^(?:type |\t)(\w+) +\w+\.\1[ \t]*(?:\/\/.*)?\r?$/m.test(file.text),
);

/** The declarations of the form `type X q.X` in the package of a version. */
const borrowedTypesIn = memoizeWeakly((goPackage: GoPackage): readonly KindType[] =>
  (VERSION_NAME.test(posix.basename(goPackage.directory)) ? goPackage.files : [])
    .filter(mayBorrowType)
    .flatMap((file) =>
      file.go.types
        .filter(({ name, type, alias }) => !alias && type.kind === 'name' && type.name === name.name)
        .map((declaration) => kindTypeOf(goPackage, { file, declaration })),
    ),
);

/** Kinds declared as another version's type. Where that is not in the workspace, a List and a marker vouch for it. */
function borrowedKindsIn(project: Project, goPackage: GoPackage, seen: readonly GoPackage[] = []): KindType[] {
  return borrowedTypesIn(goPackage).flatMap((type) => {
    const named = type.declaration.type;
    const source = named.kind === 'name' ? project.packageNamedBy(type.file, named) : undefined;
    if (!source) return type.list && deepCopyMarkerOf(type) ? [type] : [];
    if (seen.includes(source)) return [];
    const kinds = [...kindTypesIn(source), ...borrowedKindsIn(project, source, [...seen, source])];
    const origin = kinds.find(({ name }) => name === type.name);
    return origin ? [{ ...type, origin: origin.origin ?? origin }] : [];
  });
}

function kindTypeOf(goPackage: GoPackage, type: DeclaredType): KindType {
  const { name } = type.declaration.name;
  const serialisedAs = (jsonName: string): Field | undefined =>
    fieldsOf(type.declaration).find(
      (field) => (tagValue(field, 'json')?.split(',')[0] ?? field.name.name.toLowerCase()) === jsonName,
    );
  return {
    file: type.file,
    declaration: type.declaration,
    name,
    package: goPackage,
    list: goPackage.type(`${name}List`),
    spec: serialisedAs('spec'),
    status: serialisedAs('status'),
  };
}

function packageMarkerValue(goPackage: GoPackage, name: string): string | undefined {
  const markers = goPackage.files.flatMap((file) =>
    file.includes(`+${name}`) ? named(markersIn(file).all, name) : [],
  );
  const value = markers[0]?.value;
  return value?.type === 'string' ? value.value : undefined;
}
