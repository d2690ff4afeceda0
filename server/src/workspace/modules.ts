import { posix } from 'node:path';
import { parseGoMod, type GoMod } from '../syntax/go-mod.js';
import { memoize, memoizeWeakly } from '../syntax/memoize.js';
import type { Snapshot } from './snapshot.js';
import { isWithin, type SourceFile } from './source-file.js';

export interface GoModule extends GoMod {
  readonly goMod: SourceFile;
  readonly directory: string;
}

const moduleIn = memoizeWeakly((goMod: SourceFile): GoModule => ({
  ...parseGoMod(goMod.text),
  goMod,
  directory: goMod.directory,
}));

/** Maps import paths to the directories of a workspace. */
export class GoModules {
  /** Innermost first. */
  private readonly modules: readonly GoModule[];

  constructor(snapshot: Snapshot) {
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

  /** Where the package may be, likeliest first. */
  directoriesOf(importPath: string, from: string): string[] {
    const own = this.moduleOf(from);
    if (!own) {
      // Without a go.mod, the end of the import path is all there is to go by.
      const segments = importPath.split('/');
      return segments.slice(0, -1).map((_, index) => segments.slice(index).join('/'));
    }
    const replaced = [...own.replacements].map(([module, path]) => ({
      module,
      directory: posix.join(own.directory, path),
    }));
    // The workspace's other modules come last, as a go.work would add them.
    return [own, ...replaced, ...this.modules]
      .flatMap(({ module, directory }) => (module && isWithin(module, importPath) ? [{ module, directory }] : []))
      .sort((a, b) => b.module.length - a.module.length)
      .map(({ module, directory }) =>
        posix.join(directory || '.', importPath.slice(module.length)).replace(/^\.\/?$|\/$/, ''),
      );
  }
}
