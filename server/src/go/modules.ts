import { dirname, isAbsolute, join, posix, resolve } from 'node:path';
import { buildListOf, type ModuleFile, type Provider } from './build-list.js';
import { parseGoMod } from '../syntax/go-mod.js';
import { memoize, memoizeWeakly } from '../base/memoize.js';
import { fileOutside } from '../workspace/dependencies.js';
import { goEnvironment, type GoEnvironment } from '../workspace/go-env.js';
import { haveSameItems, query } from '../workspace/query.js';
import type { Snapshot } from '../workspace/snapshot.js';
import { directoryOf, isWithin, type SourceFile } from '../workspace/source-file.js';
import { Workspace } from '../workspace/workspace.js';

export interface GoModule extends ModuleFile {
  readonly goMod: SourceFile;
}

export const moduleIn = memoizeWeakly((goMod: SourceFile): GoModule => ({
  ...parseGoMod(goMod.text),
  goMod,
  directory: goMod.directory,
}));

/** By the root on disk. Without a go.work nothing else decides a module's build list, so it outlives edits. */
const soleBuildLists = memoizeWeakly<GoModule, Map<string | undefined, Provider[]>>(() => new Map());

/** Maps import paths to directories: of the workspace, and of the modules that it depends on. */
export class GoModules {
  /** Innermost first. */
  private readonly modules: readonly GoModule[];
  /** Absent for a snapshot that is only in memory. */
  private readonly workspace: Workspace | undefined;
  #environment?: GoEnvironment;

  constructor(private readonly snapshot: Snapshot) {
    this.workspace = snapshot.origin instanceof Workspace ? snapshot.origin : undefined;
    this.modules = snapshot.files
      .filter((file) => file.path === 'go.mod' || file.path.endsWith('/go.mod'))
      .map(moduleIn)
      .sort((a, b) => b.directory.length - a.directory.length);
  }

  readonly moduleOf = memoize((directory: string): GoModule | undefined =>
    this.modules.find((module) => isWithin(module.directory, directory)),
  );

  importPathOf(directory: string): string | undefined {
    const own = this.moduleOf(directory);
    return own?.module && posix.join(own.module, posix.relative(own.directory, directory));
  }

  /** Where in the workspace the package may be, likeliest first. */
  directoriesOf(importPath: string, from: string): string[] {
    const main = this.moduleOf(from);
    if (!main) {
      // Without a go.mod, the end of the import path is all there is to go by.
      const segments = importPath.split('/');
      return segments.slice(0, -1).map((_, index) => segments.slice(index).join('/'));
    }
    const providers = this.providersOf(main, importPath);
    const selected = providers.find(({ module }) => module !== main.module);
    const others = this.modules.filter(
      (other) =>
        other.module &&
        isWithin(other.module, importPath) &&
        (!selected || standsIn(this.snapshot, other, selected, main)),
    );
    return [...providers, ...others]
      .flatMap(({ module = '', directory }) => (directory === undefined ? [] : { module, directory }))
      .sort((a, b) => b.module.length - a.module.length)
      .map(({ module, directory }) => normalised(posix.join(directory || '.', importPath.slice(module.length))));
  }

  /** Where on disk a package that is not in the workspace may be, likeliest first. */
  dependencyDirectoriesOf(importPath: string, main: GoModule): string[] {
    const root = this.workspace?.root;
    if (root === undefined || /(^|\/)\.\.(\/|$)|\\/.test(importPath)) return [];
    const { moduleCache, ignoresVendor } = this.environment;
    const vendored = resolve(root, (this.buildOf(main).work ?? main).directory, 'vendor', importPath);
    const provided = this.providersOf(main, importPath).map(({ module, directory = '', release }) =>
      join(
        release ? join(moduleCache, caseEncoded(release)) : resolve(root, directory),
        importPath.slice(module.length),
      ),
    );
    return ignoresVendor ? provided : [vendored, ...provided];
  }

  /** The modules of a build that may hold a package, likeliest first. */
  providersOf(main: GoModule, importPath: string): Provider[] {
    return this.buildOf(main).providers.filter(({ module }) => isWithin(module, importPath));
  }

  private get environment(): GoEnvironment {
    return (this.#environment ??= goEnvironment());
  }

  /** A go.work that does not use the module makes the go command fail, so its user must be working without it. */
  private readonly buildOf = memoize((main: GoModule): { work?: ModuleFile; providers: Provider[] } => {
    const found = this.workFileFor(main);
    const used = found?.uses.map((path) => this.locate(found.directory, path)) ?? [];
    const work = used.includes(main.directory) ? found : undefined;
    const mains = work ? used.flatMap((directory) => this.moduleFileIn(directory, 'go.mod') ?? []) : [main];
    const select = (): Provider[] => buildListOf(mains, work, (from, path) => this.locate(from, path));
    if (work) return { work, providers: select() };
    const known = soleBuildLists(main);
    const providers = known.get(this.workspace?.root) ?? select();
    known.set(this.workspace?.root, providers);
    return { providers };
  });

  private workFileFor(main: GoModule): ModuleFile | undefined {
    const { work } = this.environment;
    if (work === 'off') return undefined;
    if (work) return this.moduleFileIn(this.locate('', dirname(work)), work.slice(dirname(work).length + 1));
    for (let directory = main.directory; ;) {
      const found = this.moduleFileIn(directory, 'go.work');
      const parent = this.workspace ? this.locate(directory, '..') : directoryOf(directory);
      if (found || parent === directory) return found;
      directory = parent;
    }
  }

  /** The snapshot lacks one that is above the root or, as a go.work often is, ignored by git. */
  private moduleFileIn(directory: string, name: string): ModuleFile | undefined {
    const file =
      this.snapshot.file(posix.join(directory, name)) ??
      (this.workspace && fileOutside(resolve(this.workspace.root, directory, name)));
    return file && { ...moduleIn(file), directory };
  }

  /** Relative to the root, or absolute where it is outside. */
  private locate(from: string, path: string): string {
    if (!this.workspace) return isAbsolute(path) ? path : normalised(posix.join(from, path));
    const absolute = resolve(this.workspace.root, from, path);
    return this.workspace.pathOf(absolute) ?? absolute;
  }
}

/** A query, so that what an import refers to outlives edits although the options are volatile. */
const moduleFamiliesOf = query(({ options }: Snapshot): RegExp[] => {
  const layouts: readonly { readonly modules?: RegExp }[] = options.layouts ?? [];
  return layouts.flatMap(({ modules }) => modules ?? []);
}, haveSameItems);

/**
 * Whether a module of the workspace is what a required release is cut from, so that the two change together. One that
 * only has the same name, such as a copy under `third_party`, is not.
 */
function standsIn(snapshot: Snapshot, other: GoModule, required: Provider, main: GoModule): boolean {
  const [name = '', mainName = ''] = [other, main].map(({ module }) => module?.replace(/\/v\d+$/, ''));
  if (moduleFamiliesOf(snapshot).some((family) => family.test(name) && family.test(mainName))) return true;
  return (
    !!required.release &&
    !required.isReplaced &&
    name === normalised(posix.join(mainName, posix.relative(main.directory, other.directory)))
  );
}

function normalised(directory: string): string {
  return directory.replace(/^\.\/?$|\/$/, '');
}

/** The cache has to work on file systems that ignore case. */
function caseEncoded(path: string): string {
  return path.replace(/[A-Z]/g, (letter) => `!${letter.toLowerCase()}`);
}
