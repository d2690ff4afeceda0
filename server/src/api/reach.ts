// Which types an object is serialised through.
import type { Name, Node, TypeDeclaration } from '../syntax/go/ast.js';
import { tagValue } from '../syntax/go/struct-tag.js';
import { memoize, memoizeWeakly } from '../base/memoize.js';
import type { DeclaredType } from '../go/package.js';
import type { Project } from '../go/project.js';
import { declaredTypeOf } from '../go/types.js';

function namesIn(node: Node, withKeys: boolean): Name[] {
  if (node.kind === 'name') return [node];
  if (node.kind === 'struct')
    return node.fields.flatMap((field) => (tagValue(field, 'json') === '-' ? [] : namesIn(field.type, withKeys)));
  const keys = withKeys && node.kind === 'map' ? namesIn(node.key, withKeys) : [];
  return 'element' in node ? [...keys, ...namesIn(node.element, withKeys)] : [];
}

function reacher(withKeys: boolean): (project: Project) => (root: DeclaredType) => ReadonlySet<TypeDeclaration> {
  // Each once, since a large struct repeats a few types many times.
  const namesOf = memoizeWeakly(({ type }: TypeDeclaration) => [
    ...new Map(namesIn(type, withKeys).map((name) => [`${name.qualifier} ${name.name}`, name])).values(),
  ]);
  return memoizeWeakly((project: Project) => {
    const partsOf = memoize(({ file, declaration }: DeclaredType) =>
      namesOf(declaration).flatMap((node) => declaredTypeOf(project, { file, node }) ?? []),
    );
    return memoize((root: DeclaredType) => {
      const reached = new Set([root]);
      for (const type of reached) for (const part of partsOf(type)) reached.add(part);
      return new Set([...reached].map(({ declaration }) => declaration));
    });
  });
}

/** The types that give a type its schema, itself included. The key of a map gives nothing. */
export const schemaPartsIn = reacher(false);

/** Those, and the types of the keys. */
export const allPartsIn = reacher(true);
