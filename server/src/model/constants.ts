import { nameOf, type Node, type ValueDeclaration } from '../syntax/go/ast.js';
import type { SourceFile } from '../workspace/source-file.js';
import type { Declared, DeclaredType } from './package.js';
import type { Project } from './project.js';

export interface TypedConstant extends Declared<ValueDeclaration> {
  /** Undefined where it takes arithmetic to tell, as with `iota`. */
  readonly value: string | number | undefined;
}

/** The constants that a type's package declares as `A T = …` or `A = T(…)`, in source order. */
export function constantsOf(project: Project, type: DeclaredType): TypedConstant[] {
  const { name } = type.declaration.name;
  const isType = (node: Node | undefined): boolean => node?.kind === 'name' && !node.qualifier && nameOf(node) === name;
  return project.packageOf(type.file).files.flatMap((file) => {
    const sections = file.includes(name) ? file.go.sections : [];
    return sections
      .filter((section) => section.keyword === 'const' && section.text.includes(name))
      .flatMap((section) => section.parsed.declarations)
      .flatMap((declaration) => {
        if (declaration.kind !== 'const') return [];
        const { value } = declaration;
        const converted = value?.kind === 'call' && isType(value.callee) ? value.args[0] : undefined;
        if (!converted && !isType(declaration.type)) return [];
        return [{ file, declaration, value: valueOf(project, file, converted ?? value) }];
      });
  });
}

function valueOf(project: Project, file: SourceFile, node: Node | undefined): string | number | undefined {
  if (node?.kind === 'literal') return /^(0|[1-9]\d*)$/.test(node.text) ? Number(node.text) : undefined;
  return project.stringOf(file, node)?.value;
}
