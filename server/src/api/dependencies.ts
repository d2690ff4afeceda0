import { memoize, memoizeWeakly } from '../base/memoize.js';
import { dependOn } from '../base/trace.js';
import { dependencyFiles } from '../workspace/dependencies.js';
import type { GoModule } from '../go/modules.js';
import { VOLATILE } from '../workspace/reads.js';
import type { Snapshot } from '../workspace/snapshot.js';
import { SourceFile } from '../workspace/source-file.js';
import { GoPackage, type DeclaredType } from '../go/package.js';
import { Project } from '../go/project.js';

/** A package of another module. Its files are huge and few of its types are used, so each is read out on its own. */
class Dependency extends GoPackage {
  constructor(
    files: readonly [SourceFile, ...SourceFile[]],
    readonly importPath: string,
    /** That of the package that imports it. */
    readonly profile: object,
    /** The directory of the module whose build it is part of. */
    readonly mainDirectory: string,
  ) {
    super(files);
    for (const file of files) file.in(this);
  }

  override type(name: string): DeclaredType | undefined {
    return this.excerpted(name);
  }

  private readonly excerpted = memoize((name: string): DeclaredType | undefined => {
    const whole = super.type(name);
    if (!whole) return undefined;
    const { path, text, go } = whole.file;
    const index = go.sections.findIndex(({ end }) => end >= whole.declaration.end);
    const header = go.sections.filter(({ keyword }) => keyword === 'package' || keyword === 'import');
    const own = text.slice(go.sections[index - 1]?.end, go.sections[index]?.end);
    const file = SourceFile.withText(path, `${header.map((section) => section.text).join('\n')}${own}\n`).in(this);
    const declaration = file.go.declared(name);
    return declaration?.kind === 'type' ? { file, declaration } : whole;
  });
}

/** By go.mod, profile and directory, since a release does not change. A package that was not found is looked for again. */
const loaded = memoizeWeakly<SourceFile, (profile: object) => Map<string, Dependency>>(() => memoize(() => new Map()));

/** Modules and profiles that use the same release read and parse it once. */
const filesOnDisk = memoizeWeakly<Snapshot, typeof dependencyFiles>(() => memoize(dependencyFiles));

/** The workspace as the generator sees it from one module: with the packages of other modules that are on disk. */
class ProjectWithDependencies extends Project {
  constructor(
    project: Project,
    private readonly main: GoModule,
    private readonly profile: object,
  ) {
    super(project.snapshot);
  }

  override importPathOf(file: SourceFile): string | undefined {
    return file.context instanceof Dependency ? file.context.importPath : super.importPathOf(file);
  }

  override packageAt(importPath: string, from: SourceFile): GoPackage | undefined {
    return super.packageAt(importPath, isInDependency(from) ? this.main.goMod : from) ?? this.dependencyAt(importPath);
  }

  private readonly dependencyAt = memoize((importPath: string): GoPackage | undefined => {
    // It is read from the disk.
    dependOn(VOLATILE);
    const known = loaded(this.main.goMod)(this.profile);
    for (const directory of this.modules.dependencyDirectoriesOf(importPath, this.main)) {
      const [first, ...others] = known.has(directory)
        ? []
        : filesOnDisk(this.snapshot)(directory).map((file) => file.copy());
      if (first)
        known.set(directory, new Dependency([first, ...others], importPath, this.profile, this.main.directory));
      const found = known.get(directory);
      if (found) return found;
    }
    return undefined;
  });
}

const widened = memoizeWeakly((project: Project) =>
  memoize((main: GoModule | undefined) =>
    memoize((profile: object) => (main ? new ProjectWithDependencies(project, main, profile) : project)),
  ),
);

/** The project with the dependencies of a file's module, whose files carry the profile. They are read only on demand. */
export function projectOfBuild(project: Project, file: SourceFile, profile: object): Project {
  const main = project.modules.moduleOf(
    file.context instanceof Dependency ? file.context.mainDirectory : file.directory,
  );
  return widened(project)(main)(profile);
}

export function isInDependency({ path }: SourceFile): boolean {
  return /^(\/|\w:\/)/.test(path);
}

/** What to give `go mod download` for a package that a file needs. */
export function moduleToDownload(project: Project, file: SourceFile, importPath: string): string | undefined {
  const main = project.modules.moduleOf(file.directory);
  return main && project.modules.providersOf(main, importPath)[0]?.release;
}
