import { apiPackagesOf, fieldsOf } from '../../api/kind-types.js';
import { markersIn, type FileMarkers, type Marker } from '../../api/markers.js';
import type { DeclaredType } from '../../go/package.js';
import type { Project } from '../../go/project.js';
import { declaredTypeOf } from '../../go/types.js';
import type { Field, Node, TypeDeclaration } from '../../syntax/go/ast.js';
import { tagValue } from '../../syntax/go/struct-tag.js';
import { memoizeWeakly } from '../../base/memoize.js';
import type { SourceFile } from '../../workspace/source-file.js';
import { markedFilesOf } from '../markers/marker-rule.js';
import type { Finding, Needs, Rule } from '../rule.js';
import { forEachOf, type ForEach } from '../units.js';

/** A struct whose fields are part of an API. */
export interface ApiStruct {
  readonly file: SourceFile;
  readonly fields: readonly Field[];
}

export const SERIALISED: Needs = { uses: ['served', 'crd-gen'] };

const REPLACES_SCHEMA = /^kubebuilder:validation:(Schemaless|Type|XIntOrString)$/;

export function isExported({ name }: Field): boolean {
  return /^\p{Lu}/u.test(name.name);
}

/** The structs that a Kind or a type with schema markers is serialised through. */
export const apiStructsOf = memoizeWeakly((project: Project): readonly ApiStruct[] => {
  const structs: ApiStruct[] = [];
  const seen = new Set<object>();
  const queue = rootsOf(project);
  for (const { file, declaration } of queue) {
    if (seen.has(declaration)) continue;
    seen.add(declaration);
    if (marshalsItself(project, { file, declaration })) continue;
    const { own, parts } = shapeOf(markersIn(file))(declaration);
    structs.push(...own);
    for (const node of parts) {
      const part = declaredTypeOf(project, { file, node });
      if (part) queue.push(part);
    }
  }
  return structs;
});

export const forEachApiStruct: ForEach<ApiStruct> = (check) => forEachOf(({ project }) => apiStructsOf(project), check);

/** The structs that a declaration spells out, and the types that are serialised as part of it. */
const shapeOf = memoizeWeakly((markers: FileMarkers) =>
  memoizeWeakly((declaration: TypeDeclaration): { own: ApiStruct[]; parts: Node[] } => {
    const { file } = markers;
    if (replacesSchema(markers.on(declaration, 'controllerGen'))) return { own: [], parts: [] };
    const own = file.go.find('struct', declaration).map(({ fields }) => ({ file, fields }));
    const serialised = own
      .flatMap(({ fields }) => fields)
      .filter((field) => tagValue(field, 'json') !== '-' && (field.embedded || isExported(field)))
      .filter((field) => !replacesSchema(markers.on(field, 'controllerGen')));
    const parts = (own.length > 0 ? serialised.map(({ type }) => type) : [declaration.type]).map(innermost);
    // Each once, since a large struct repeats a few types many times.
    const byText = new Map(parts.map((node) => [file.text.slice(node.start, node.end), node]));
    return { own: file.isGenerated ? [] : own, parts: [...byText.values()] };
  }),
);

function innermost(node: Node): Node {
  return 'element' in node ? innermost(node.element) : node;
}

/** A Kind with no JSON name at all is an API server's internal form, which is never serialised. */
function rootsOf(project: Project): DeclaredType[] {
  const kinds = apiPackagesOf(project)
    .flatMap((api) => api.kindTypes)
    .filter(({ declaration }) => fieldsOf(declaration).some((field) => tagValue(field, 'json') !== undefined))
    .flatMap((kind) => (kind.list ? [kind, kind.list] : [kind]));
  return [...kinds, ...markedFilesOf(project).flatMap(markedStructsIn)];
}

const markedStructsIn = memoizeWeakly(({ file, all }: FileMarkers): DeclaredType[] => {
  const parents = all.flatMap(({ name, attachment: { controllerGen: owner } }) =>
    owner?.target === 'field' && name.startsWith('kubebuilder:') ? owner.parent : [],
  );
  return [...new Set(parents)].map((declaration) => ({ file, declaration }));
});

function marshalsItself(project: Project, { file, declaration }: DeclaredType): boolean {
  return ['MarshalJSON', 'MarshalText'].some((method) => project.packageOf(file).method(declaration.name.name, method));
}

function replacesSchema(markers: readonly Marker[]): boolean {
  return markers.some(({ name, text }) => REPLACES_SCHEMA.test(name) && !text.endsWith('=object'));
}

/** A rule that looks at each API struct on its own, so that its findings last as long as the struct's text. */
export function structRule(code: string, summary: string, check: (struct: ApiStruct) => Iterable<Finding>): Rule {
  const findingsOf = memoizeWeakly((struct: ApiStruct) => [...check(struct)]);
  return { code, summary, check: forEachApiStruct(findingsOf) };
}
