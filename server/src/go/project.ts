import { posix } from 'node:path';
import type { Name, Node } from '../syntax/go/ast.js';
import type { Import } from '../syntax/go/file.js';
import { memoize, memoizeWeakly } from '../base/memoize.js';
import { dependOn, untraced } from '../base/trace.js';
import { GoModules } from './modules.js';
import { haveSameItems, query } from '../workspace/query.js';
import { Read } from '../workspace/reads.js';
import { SETTINGS_FILE } from '../workspace/settings.js';
import type { Snapshot } from '../workspace/snapshot.js';
import type { Location, SourceFile } from '../workspace/source-file.js';
import { GoPackage, type Declared } from './package.js';

export interface StringValue extends Location {
  readonly value: string;
}

/** Constants that refer to each other in a circle do not compile, but they can be typed. */
const MAX_CONSTANT_DEPTH = 8;

function sourcesAmong(files: readonly SourceFile[]): SourceFile[] {
  return files.filter((file) => file.isGo && !file.isTest);
}

function packageClauseOf(file: SourceFile): string {
  return file.text.slice(0, file.go.packageClause?.end);
}

/** Whatever can alter which packages there are, or what an import refers to. Build constraints precede the clause. */
const STRUCTURE = new Read(({ path, before, after }) => {
  if (!before || !after) return true;
  return after.isGo ? packageClauseOf(before) !== packageClauseOf(after) : !after.isYaml || path === SETTINGS_FILE;
});

/** For what only the structure decides. A package records for itself which of its files are looked into. */
function ofStructure<V>(compute: (snapshot: Snapshot) => V): (snapshot: Snapshot) => V {
  return memoizeWeakly((snapshot: Snapshot) => {
    dependOn(STRUCTURE);
    return untraced(() => compute(snapshot));
  });
}

const modulesOf = ofStructure((snapshot) => new GoModules(snapshot));

/** The same files give the same object, so what is known about a package outlives edits to others. */
const packageIn = query(
  (snapshot: Snapshot, directory: string) => {
    const [first, ...others] = sourcesAmong(snapshot.filesIn(directory)).filter((file) => file.directory === directory);
    return first && new GoPackage([first, ...others]);
  },
  (before, after) => haveSameItems(before?.directoryFiles ?? [], after?.directoryFiles ?? []),
);

const sourceDirectoriesOf = query(
  ofStructure((snapshot): ReadonlySet<string> => new Set(sourcesAmong(snapshot.files).map((file) => file.directory))),
);

const packagesOf = ofStructure((snapshot): ReadonlyMap<string, GoPackage> => {
  const packages = new Map<string, GoPackage>();
  for (const directory of sourceDirectoriesOf(snapshot)) {
    const goPackage = packageIn(snapshot, directory);
    if (goPackage) packages.set(directory, goPackage);
  }
  return packages;
});

/** The key is the importing module's directory and the import path, on two lines. */
const directoriesOf = query((snapshot: Snapshot, key: string): readonly string[] => {
  const [from = '', importPath = ''] = key.split(/\n(?=.*$)/);
  return modulesOf(snapshot).directoriesOf(importPath, from);
}, haveSameItems);

const packageOfLoneFile = memoizeWeakly((file: SourceFile) => new GoPackage([file]));

/** The Go packages of a snapshot, and what the names in them refer to. */
export class Project {
  readonly modules: GoModules;
  readonly packages: ReadonlyMap<string, GoPackage>;

  constructor(readonly snapshot: Snapshot) {
    this.modules = modulesOf(snapshot);
    this.packages = packagesOf(snapshot);
  }

  /** The Go files, tests aside. */
  get sources(): readonly SourceFile[] {
    return sourcesAmong(this.snapshot.files);
  }

  packageOf(file: SourceFile): GoPackage {
    // A file of another module is in no snapshot, and knows its own package.
    if (file.context instanceof GoPackage) return file.context;
    return this.packages.get(file.directory) ?? packageOfLoneFile(file);
  }

  /** Undefined for a package that is not in the workspace. */
  packageAt(importPath: string, from: SourceFile): GoPackage | undefined {
    return this.packagesSeenFrom(this.modules.moduleOf(from.directory)?.directory ?? from.directory)(importPath);
  }

  /** That of the package that the file is in. */
  importPathOf(file: SourceFile): string | undefined {
    return this.modules.importPathOf(file.directory);
  }

  importOf(file: SourceFile, qualifier: string): Import | undefined {
    const { imports } = file.go;
    return (
      imports.find((each) => (each.alias ?? posix.basename(each.path)) === qualifier) ??
      imports.find((each) => !each.alias && this.packageAt(each.path, file)?.name === qualifier)
    );
  }

  /** The package in which a name is to be looked up. Local variables that shadow it are not seen. */
  packageNamedBy(file: SourceFile, name: Name): GoPackage | undefined {
    if (name.operand) return undefined;
    if (name.qualifier !== undefined) return this.importedAs(file)(name.qualifier);
    const dotImported = file.go.imports.flatMap(
      (each) => (each.alias === '.' && this.packageAt(each.path, file)) || [],
    );
    return dotImported.find((each) => each.declared(name.name)) ?? this.packageOf(file);
  }

  resolve(file: SourceFile, node: Node | undefined): Declared | undefined {
    return node?.kind === 'name' ? this.packageNamedBy(file, node)?.declared(node.name) : undefined;
  }

  /** The value of a constant string expression, and the literal that gives it. */
  stringOf(file: SourceFile, node: Node | undefined, depth = 0): StringValue | undefined {
    if (node?.kind === 'string') return { file, span: node, value: node.value };
    if (depth > MAX_CONSTANT_DEPTH) return undefined;
    if (node?.kind === 'binary' && node.operator === '+') {
      const [left, right] = [node.left, node.right].map((operand) => this.stringOf(file, operand, depth + 1));
      return left && right && { file, span: node, value: left.value + right.value };
    }
    const found = this.resolve(file, node);
    return found && 'value' in found.declaration
      ? this.stringOf(found.file, found.declaration.value, depth + 1)
      : undefined;
  }

  private readonly packagesSeenFrom = memoize((directory: string) =>
    memoize((importPath: string) =>
      directoriesOf(this.snapshot, `${directory}\n${importPath}`)
        .map((candidate) => this.packages.get(candidate))
        .find(Boolean),
    ),
  );

  private readonly importedAs = memoize((file: SourceFile) =>
    memoize((qualifier: string) => {
      const found = this.importOf(file, qualifier);
      return found && this.packageAt(found.path, file);
    }),
  );
}

export const projectOf = memoizeWeakly((snapshot: Snapshot) => new Project(snapshot));
