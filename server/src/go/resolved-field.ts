import type { Field, Node } from '../syntax/go/ast.js';
import { docLinesAbove } from '../syntax/go/comments.js';
import { tagValue } from '../syntax/go/struct-tag.js';
import type { SourceFile } from '../workspace/source-file.js';
import type { StructField, Type } from './resolved.js';

export class ResolvedField implements StructField {
  readonly kind = 'field';
  readonly name: string;
  readonly embedded: boolean;

  constructor(
    readonly file: SourceFile,
    readonly declaration: Field,
    private readonly resolve: (node: Node) => Type,
  ) {
    this.name = declaration.name.name;
    this.embedded = declaration.embedded;
  }

  get type(): Type {
    return this.resolve(this.declaration.type);
  }

  get doc(): string[] {
    return docLinesAbove(this.file.go, this.declaration.start);
  }

  tag(key: string): string | undefined {
    return tagValue(this.declaration, key);
  }
}
