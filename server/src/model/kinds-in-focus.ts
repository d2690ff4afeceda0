import type { Name, TypeDeclaration } from '../syntax/go/ast.js';
import { memoize, memoizeWeakly } from '../syntax/memoize.js';
import type { SourceFile } from '../workspace/source-file.js';
import { apiPackagesOf, type KindType } from './kind-types.js';
import type { DeclaredType } from './package.js';
import { projectOf, type Project } from './project.js';
import { declaredTypeOf } from './types.js';

/** Each once, since a large struct repeats a few types many times. */
const typeNamesIn = memoizeWeakly((file: SourceFile) =>
  memoize((declaration: TypeDeclaration): Name[] => [
    ...new Map(file.go.find('name', declaration).map((name) => [`${name.qualifier} ${name.name}`, name])).values(),
  ]),
);

/** The Kinds that are made of some type in the project's focus; unless that is a Go file, all of them. */
export const kindTypesInFocus = memoizeWeakly((project: Project): readonly KindType[] => {
  const all = apiPackagesOf(projectOf(project.snapshot)).flatMap((api) => api.kindTypes);
  const { focus } = project;
  if (!focus?.isGo) return all;
  const partsOf = memoize(({ file, declaration }: DeclaredType) =>
    typeNamesIn(file)(declaration).flatMap((node) => declaredTypeOf(project, { file, node }) ?? []),
  );
  return all.filter((kind) => {
    const reached = new Set<DeclaredType>(kind.list ? [kind, kind.list] : [kind]);
    for (const type of reached) {
      if (type.file === focus) return true;
      for (const part of partsOf(type)) reached.add(part);
    }
    return false;
  });
});
