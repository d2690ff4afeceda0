import type { TypeDeclaration } from '../syntax/go/ast.js';
import { docLinesAbove } from '../syntax/go/comments.js';
import type { SourceFile } from '../workspace/source-file.js';
import type { Method, NamedType, Type } from './resolved.js';

/** What is looked up only when it is read. */
interface Lookups {
  definition(): Type;
  importPath(): string | undefined;
  methods(name?: string): Method[];
}

/** A class, since thousands are made for each edit and a literal with getters is slow to make. */
export class ResolvedName implements NamedType {
  readonly kind = 'named';
  readonly name: string;

  constructor(
    readonly file: SourceFile,
    readonly declaration: TypeDeclaration,
    readonly typeArguments: readonly Type[],
    private readonly lookups: Lookups,
  ) {
    this.name = declaration.name.name;
  }

  get importPath(): string | undefined {
    return this.lookups.importPath();
  }

  get definition(): Type {
    return this.lookups.definition();
  }

  get doc(): string[] {
    return docLinesAbove(this.file.go, this.declaration.start);
  }

  methods(name?: string): Method[] {
    return this.lookups.methods(name);
  }
}
