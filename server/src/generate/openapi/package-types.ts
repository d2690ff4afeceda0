// The types of a package that the generator writes something for.
import { memoizeWeakly } from '../../base/memoize.js';
import type { DeclaredType, GoPackage } from '../../go/package.js';
import type { SourceFile } from '../../workspace/source-file.js';
import { commentsOf, packageCommentsOf } from './comments.js';

const definedIn = memoizeWeakly((file: SourceFile): DeclaredType[] =>
  (file.includes('type') ? file.go.types : [])
    .filter(({ alias, typeParameters, name }) => !alias && typeParameters.length === 0 && name.name !== '_')
    .map((declaration) => ({ file, declaration })),
);

export function definedTypesOf(goPackage: GoPackage): DeclaredType[] {
  return goPackage.generatorFiles.flatMap(definedIn);
}

/** Those that `+k8s:openapi-gen` selects, in doc.go or on the type. */
export function selectedTypesOf(goPackage: GoPackage): DeclaredType[] {
  const selectsAll = packageCommentsOf(goPackage).has('k8s:openapi-gen', 'true');
  return definedTypesOf(goPackage).filter((type) =>
    selectsAll ? !commentsOf(type).has('k8s:openapi-gen', 'false') : commentsOf(type).has('k8s:openapi-gen', 'true'),
  );
}
