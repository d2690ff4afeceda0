import type { Node, ValueDeclaration } from '../syntax/go/ast.js';
import { memoize, memoizeWeakly } from '../base/memoize.js';
import type { SourceFile } from '../workspace/source-file.js';
import type { Declared, DeclaredType } from './package.js';
import type { Project } from './project.js';

export interface TypedConstant extends Declared<ValueDeclaration> {
  /** Undefined where it takes arithmetic to tell, as with `iota`. */
  readonly value: string | number | undefined;
}

/** The constants that a type's package declares as `A T = …` or `A = T(…)`, in source order. */
export function constantsOf(project: Project, type: DeclaredType): TypedConstant[] {
  const constants: TypedConstant[] = [];
  for (const file of project.packageOf(type.file).generatorFiles) {
    for (const { declaration, expression } of constantsIn(file)(type.declaration.name.name))
      constants.push({ file, declaration, value: valueOf(project, file, expression) });
  }
  return constants;
}

const constantsIn = memoizeWeakly((file: SourceFile) => {
  const sections = file.includes('const') ? file.go.sections.filter(({ keyword }) => keyword === 'const') : [];
  return memoize((typeName: string) => {
    const isType = (node: Node | undefined): boolean =>
      node?.kind === 'name' && !node.qualifier && node.name === typeName;
    return sections
      .filter((section) => section.text.includes(typeName))
      .flatMap((section) => section.parsed.declarations)
      .flatMap((declaration) => {
        if (declaration.kind !== 'const') return [];
        const { value } = declaration;
        if (value?.kind === 'call' && isType(value.callee)) return [{ declaration, expression: value.args[0] }];
        return isType(declaration.type) ? [{ declaration, expression: value }] : [];
      });
  });
});

function valueOf(project: Project, file: SourceFile, node: Node | undefined): string | number | undefined {
  if (node?.kind === 'literal') return /^(0|[1-9]\d*)$/.test(node.text) ? Number(node.text) : undefined;
  return project.stringOf(file, node)?.value;
}
