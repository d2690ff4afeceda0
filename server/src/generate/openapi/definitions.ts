// The definitions of one generated file, for the types of one snapshot.
import { withDependencies } from '../../api/with-dependencies.js';
import { lazy, memoize, memoizeWeakly } from '../../base/memoize.js';
import type { DeclaredType, GoPackage } from '../../go/package.js';
import { projectOf } from '../../go/project.js';
import { Types } from '../../go/types.js';
import { listing } from '../../workspace/listing.js';
import type { Snapshot } from '../../workspace/snapshot.js';
import type { SourceFile } from '../../workspace/source-file.js';
import { definitionsFileOf, type DefinitionsFile } from './committed.js';
import { fullName, partsOf, type Definition } from './definition.js';
import { Deriver } from './derive.js';
import { dialectOf, type Dialect } from './dialect.js';
import { selectedTypesOf } from './package-types.js';
import { committedDefinition } from './read.js';
import { violationsOf, type Violation } from './violations.js';

export class Definitions {
  readonly committed: DefinitionsFile;
  /** The generator's input packages that are in the workspace, by import path. */
  readonly packages = new Map<string, GoPackage>();

  constructor(
    private readonly snapshot: Snapshot,
    readonly file: SourceFile,
  ) {
    const project = projectOf(snapshot);
    this.committed = definitionsFileOf(file, project.importPathOf(file));
    for (const importPath of this.committed.packages.keys()) {
      const goPackage = project.packageAt(importPath, file);
      if (goPackage) this.packages.set(importPath, goPackage);
    }
  }

  /** The selected types of those packages, by `import/path.Name`. Only the structs among them have definitions. */
  readonly types = lazy((): ReadonlyMap<string, DeclaredType> => {
    const entries = [...this.packages].flatMap(([importPath, goPackage]) =>
      selectedTypesOf(goPackage).map((type) => [fullName(importPath, type.declaration.name.name), type] as const),
    );
    return new Map(entries);
  });

  readonly dialect = lazy((): Dialect => dialectOf(projectOf(this.snapshot), this.file, this.committed));

  /** Derived for a type of the workspace, and as it is committed for one of another module. */
  readonly of = memoize((name: string): Definition | undefined => {
    const { importPath } = partsOf(name);
    if (!this.packages.has(importPath)) return committedDefinition(this.committed, name);
    const type = this.types().get(name);
    const { types, deriver } = this.resolvers();
    return type && deriver.definitionOf(types.named(type, [], importPath));
  });

  /** The API rules that one of `types` breaks. Undefined where that cannot be told. */
  violationsOf(name: string): Violation[] | undefined {
    const type = this.types().get(name);
    return type ? violationsOf(new Types(projectOf(this.snapshot), 'generator'), name, type, this.dialect()) : [];
  }

  private readonly resolvers = lazy(() => {
    const project = withDependencies(projectOf(this.snapshot), this.file);
    return { types: new Types(project, 'generator'), deriver: new Deriver(project, this.committed, this.dialect()) };
  });
}

const definitionsIn = memoizeWeakly((snapshot: Snapshot) =>
  memoizeWeakly((file: SourceFile) => new Definitions(snapshot, file)),
);

/** The file gives the packages and the style. It need not be the snapshot's own version. */
export function definitionsOf(snapshot: Snapshot, file: SourceFile): Definitions {
  return definitionsIn(snapshot)(file);
}

/** The files with openapi-gen's definitions, such as `zz_generated.openapi.go`. */
export const definitionFilesOf = listing(
  (file) =>
    file.isGo && /openapi[^/]*$/.test(file.path) && file.isGenerated && file.includes('\nfunc GetOpenAPIDefinitions('),
);
