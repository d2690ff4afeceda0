import { fieldValue, nameOf, type Field, type TypeDeclaration } from '../syntax/go/ast.js';
import { tagValue } from '../syntax/go/struct-tag.js';
import { memoizeWeakly } from '../syntax/memoize.js';
import type { SourceFile } from '../workspace/source-file.js';
import { markersIn, named } from './markers.js';
import type { DeclaredType, GoPackage } from './package.js';
import type { Project } from './project.js';

/** A struct that embeds both TypeMeta and ObjectMeta, which is all that the generators ask of a Kind. */
export interface KindType extends DeclaredType {
  readonly name: string;
  readonly package: GoPackage;
  readonly list: DeclaredType | undefined;
  readonly spec: Field | undefined;
  readonly status: Field | undefined;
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

export function embeds(type: TypeDeclaration, name: string): boolean {
  return fieldsOf(type).some((field) => field.embedded && field.name.name === name);
}

/** ObjectMeta as an embedded field, and not as a selector or the key of a literal. */
const EMBEDS_OBJECT_META = /ObjectMeta(?<=(?:^|[;{])[ \t]*(?:\w+\.)?ObjectMeta)[ \t]*(?:[`";}\r\n]|\/[/*])/m;

/** Most files fail the first test without being decoded. */
export const mayDeclareKind = memoizeWeakly(
  (file: SourceFile) => file.includes('ObjectMeta') && EMBEDS_OBJECT_META.test(file.text),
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
    const kindTypes = kindTypesIn(goPackage);
    if (kindTypes.length === 0) return [];
    const group = packageMarkerValue(goPackage, 'groupName') ?? groupInCode(project, goPackage) ?? '';
    return [
      { package: goPackage, group, version: packageMarkerValue(goPackage, 'versionName') ?? goPackage.name, kindTypes },
    ];
  }),
);

function kindTypeOf(goPackage: GoPackage, type: DeclaredType): KindType {
  const { name } = type.declaration.name;
  const serialisedAs = (jsonName: string): Field | undefined =>
    fieldsOf(type.declaration).find(
      (field) => (tagValue(field, 'json')?.split(',')[0] ?? field.name.name.toLowerCase()) === jsonName,
    );
  return {
    ...type,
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

function groupInCode(project: Project, goPackage: GoPackage): string | undefined {
  for (const file of goPackage.files.filter((each) => each.includes('GroupVersion{'))) {
    const literals = file.go.declarationsOf('var').flatMap((variable) => file.go.find('composite', variable));
    const groupVersion = literals.find((literal) => nameOf(literal.type) === 'GroupVersion');
    if (groupVersion) return project.stringOf(file, fieldValue(groupVersion, 'Group'))?.value;
  }
  return undefined;
}
