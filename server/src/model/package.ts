import { posix } from 'node:path';
import type { Declaration, TypeDeclaration } from '../syntax/go/ast.js';
import { memoize } from '../syntax/memoize.js';
import type { Location, SourceFile } from '../workspace/source-file.js';

export interface Declared<D extends Declaration = Declaration> {
  readonly file: SourceFile;
  readonly declaration: D;
}

export type DeclaredType = Declared<TypeDeclaration>;

export function nameLocation({ file, declaration }: Declared): Location {
  return { file, span: declaration.name };
}

/** The Go files of one directory, tests aside. Build tags are not evaluated. */
export class GoPackage {
  constructor(
    readonly directory: string,
    readonly files: readonly SourceFile[],
  ) {}

  get name(): string {
    return this.files[0]?.go.packageClause?.name ?? posix.basename(this.directory);
  }

  readonly declared = memoize((name: string): Declared | undefined => {
    for (const file of this.files) {
      const declaration = file.includes(name) ? file.go.declared(name) : undefined;
      if (declaration) return { file, declaration };
    }
    return undefined;
  });

  type(name: string): DeclaredType | undefined {
    const found = this.declared(name);
    return found?.declaration.kind === 'type' ? { file: found.file, declaration: found.declaration } : undefined;
  }

  /** Where a type's method is named. */
  method(receiver: string, name: string): Location | undefined {
    return this.methodsNamed(name).get(receiver);
  }

  private readonly methodsNamed = memoize((name: string): Map<string | undefined, Location> => {
    const sections = this.files.flatMap((file) =>
      file.includes(name) ? file.go.sections.map((section) => ({ file, section })) : [],
    );
    const methods = sections.filter(({ section }) => section.name === name);
    return new Map(methods.map(({ file, section }) => [section.receiver, { file, span: section.nameSpan }]));
  });
}
