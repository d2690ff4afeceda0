import type { Name, TypeDeclaration } from '../syntax/go/ast.js';
import { memoize, memoizeWeakly } from '../base/memoize.js';
import type { SourceFile } from '../workspace/source-file.js';
import { apiPackagesOf, type KindType } from './kind-types.js';
import type { DeclaredType } from '../go/package.js';
import { projectOf, type Project } from '../go/project.js';
import { declaredTypeOf } from '../go/types.js';

/** Each once, since a large struct repeats a few types many times. */
const typeNamesIn = memoizeWeakly((file: SourceFile) =>
  memoize((declaration: TypeDeclaration): Name[] => [
    ...new Map(file.go.find('name', declaration).map((name) => [`${name.qualifier} ${name.name}`, name])).values(),
  ]),
);

const partsOf = memoizeWeakly((project: Project) =>
  memoize(({ file, declaration }: DeclaredType) =>
    typeNamesIn(file)(declaration).flatMap((node) => declaredTypeOf(project, { file, node }) ?? []),
  ),
);

const filesByKind = memoizeWeakly((project: Project) =>
  memoize((kind: KindType): SourceFile[] => {
    const reached = new Set<DeclaredType>([kind]);
    for (const type of reached) for (const part of partsOf(project)(type)) reached.add(part);
    return [...new Set([...reached].map(({ file }) => file))].sort((a, b) => (a.path < b.path ? -1 : 1));
  }),
);

/** The files that declare a Kind and the types that it is made of, by path. */
export function filesOfKind(project: Project, kind: KindType): readonly SourceFile[] {
  return filesByKind(project)(kind);
}

const kindsByFile = memoizeWeakly((project: Project) => {
  const kinds = new Map<SourceFile, KindType[]>();
  for (const kind of apiPackagesOf(projectOf(project.snapshot)).flatMap((api) => api.kindTypes))
    for (const file of filesOfKind(project, kind)) if (!kinds.get(file)?.push(kind)) kinds.set(file, [kind]);
  return kinds;
});

/** The Kinds that are made of some type in a file. */
export function kindsMadeOf(project: Project, file: SourceFile): readonly KindType[] {
  return kindsByFile(project).get(file) ?? [];
}
