import type { Field, Node } from '../syntax/go/ast.js';
import type { SourceFile } from '../workspace/source-file.js';
import type { DeclaredType } from './package.js';
import type { Project } from './project.js';

/** Far beyond any real chain of `type A B` or of inline structs, and far below what would exhaust the stack. */
export const MAX_CHAIN = 64;

/** A type expression, with the file whose imports give it meaning. */
export interface TypeReference {
  readonly file: SourceFile;
  readonly node: Node;
}

/** Undefined for a built-in type, and for one that is not in the workspace. */
export function declaredTypeOf(project: Project, { file, node }: TypeReference): DeclaredType | undefined {
  return node.kind === 'name' ? project.packageNamedBy(file, node)?.type(node.name) : undefined;
}

/** The named types that a type is made of, through pointers, slices and maps, outermost first. */
export function namedTypesIn(project: Project, reference: TypeReference): DeclaredType[] {
  const found: DeclaredType[] = [];
  for (let { file, node } = reference; ;) {
    if ('element' in node) {
      node = node.element;
      continue;
    }
    const type = declaredTypeOf(project, { file, node });
    if (!type || found.length > MAX_CHAIN || found.some((each) => each.declaration === type.declaration)) return found;
    found.push(type);
    [file, node] = [type.file, type.declaration.type];
  }
}

export type Member = { readonly field: Field; readonly file: SourceFile } | 'method' | 'absent' | 'unknown';

/** What `value.Name` selects on a value of a type. It is "absent" only where every part of the type is in sight. */
export function memberOf(project: Project, reference: TypeReference, name: string, seen = new Set<Node>()): Member {
  const { file, node } = reference;
  if (seen.has(node)) return 'unknown';
  seen.add(node);
  if (node.kind === 'pointer') return memberOf(project, { file, node: node.element }, name, seen);
  if (node.kind === 'struct') {
    const field = node.fields.find((each) => each.name.name === name);
    if (field) return { field, file };
    const promoted = node.fields
      .filter((each) => each.embedded)
      .map((each) => memberOf(project, { file, node: each.type }, name, seen));
    return (
      promoted.find((each) => each !== 'absent' && each !== 'unknown') ??
      promoted.find((each) => each === 'unknown') ??
      'absent'
    );
  }
  const type = declaredTypeOf(project, reference);
  if (!type) return 'unknown';
  if (project.packageOf(type.file).method(type.declaration.name.name, name)) return 'method';
  return memberOf(project, { file: type.file, node: type.declaration.type }, name, seen);
}
