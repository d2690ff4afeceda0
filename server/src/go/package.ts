import { posix } from 'node:path';
import { filesByBuild, isBuilt, isGeneratorInput, packageNameOf, type BuildFiles } from './build.js';
import type { Declaration, TypeDeclaration } from '../syntax/go/ast.js';
import { memoize } from '../base/memoize.js';
import { dependOn } from '../base/trace.js';
import { noteSearch, Read } from '../workspace/reads.js';
import type { Location, SourceFile } from '../workspace/source-file.js';

export interface Declared<D extends Declaration = Declaration> {
  readonly file: SourceFile;
  readonly declaration: D;
}

export type DeclaredType = Declared<TypeDeclaration>;

export function nameLocation({ file, declaration }: Declared): Location {
  return { file, span: declaration.name };
}

/** A file that only uses the name has no say in what it means. */
function declarationsNamed(directory: string, name: string): Read {
  const declares = (file: SourceFile | undefined): boolean =>
    file?.directory === directory && file.isGo && file.go.declared(name) !== undefined;
  return new Read(({ before, after }) => declares(before) || declares(after));
}

/** The Go files of one directory, tests aside. Where builds declare one name differently, the default build's counts. */
export class GoPackage {
  readonly directory: string;
  #builds?: BuildFiles;
  #generatedLast?: readonly SourceFile[];

  constructor(private readonly sources: readonly [SourceFile, ...SourceFile[]]) {
    this.directory = sources[0].directory;
  }

  get name(): string {
    return packageNameOf(this.builds.main[0] ?? this.sources[0]) ?? posix.basename(this.directory);
  }

  /** Those that `go build` takes or, for a package that only other platforms or tags have, all of them. */
  get files(): readonly SourceFile[] {
    noteSearch(this.directory);
    return this.builds.main;
  }

  /** Those that generators read: without their own earlier output. */
  get generatorFiles(): readonly SourceFile[] {
    return this.directoryFiles.filter(isGeneratorInput);
  }

  /** Of every platform and tag, those of the default build first. */
  get allFiles(): readonly SourceFile[] {
    noteSearch(this.directory);
    return this.builds.all;
  }

  private get builds(): BuildFiles {
    return (this.#builds ??= filesByBuild(this.sources));
  }

  /** With those that no build takes. */
  get directoryFiles(): readonly SourceFile[] {
    noteSearch(this.directory);
    return this.sources;
  }

  /** Those of `directoryFiles` that hold a needle. */
  readonly filesWith = memoize((needle: string): readonly SourceFile[] => {
    noteSearch(this.directory, needle);
    return this.sources.filter((file) => file.includes(needle));
  });

  declared(name: string): Declared | undefined {
    return this.declarationOf(name);
  }

  type(name: string): DeclaredType | undefined {
    const found = this.declared(name);
    return found?.declaration.kind === 'type' ? (found as DeclaredType) : undefined;
  }

  /** Where a type's method is named. */
  method(receiver: string, name: string): Location | undefined {
    noteSearch(this.directory, name);
    return this.methodsNamed(name).get(receiver);
  }

  private readonly declarationOf = memoize((name: string): Declared | undefined => {
    dependOn(declarationsNamed(this.directory, name));
    // Generated files are large, and mention every type that they do not declare.
    this.#generatedLast ??= this.builds.all.toSorted(
      (a, b) => Number(isBuilt(b)) - Number(isBuilt(a)) || Number(a.isGenerated) - Number(b.isGenerated),
    );
    for (const file of this.#generatedLast) {
      const declaration = file.isOutlined || file.includes(name) ? file.go.declared(name) : undefined;
      if (declaration) return { file, declaration };
    }
    return undefined;
  });

  private readonly methodsNamed = memoize((name: string): Map<string | undefined, Location> => {
    const methods = this.builds.all
      .toReversed()
      .flatMap((file) =>
        (file.isOutlined || file.includes(name) ? file.go.sections : [])
          .filter((section) => section.name === name)
          .map((section) => ({ file, section })),
      );
    return new Map(methods.map(({ file, section }) => [section.receiver, { file, span: section.nameSpan }]));
  });
}
