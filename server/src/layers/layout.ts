import type { ApiPackage } from '../api/kind-types.js';
import type { PatchedGenerator } from '../api/patched-generator.js';
import type { Project } from '../go/project.js';
import type { Snapshot } from '../workspace/snapshot.js';
import type { LayerPath } from './layer-path.js';
import type { Registry } from './registry.js';

/** A package of Kinds that has scheme code. */
export interface SchemePackage {
  readonly api: ApiPackage;
  /** The directory of the project that it belongs to. */
  readonly root: string;
  /** Whether its scheme code, or any other that is written by hand, holds a needle. */
  readonly holds: (needle: string) => boolean;
}

/** How well a package fits a layout, from worst to best. */
export const FITS = ['fallback', 'possible', 'likely', 'certain'] as const;
export type Fit = (typeof FITS)[number];

/**
 * One way in which repositories register Kinds. Its registries bring its layers and conventions. The folders after
 * this one add what they read: `generators` in generate/generator.ts, `rules` in rules/rule.ts, and `tags` in
 * features/tags/assist.ts.
 */
export interface Layout {
  /** For a layout that knows its own packages. The packages of these registries go to no other. */
  registriesIn?(project: Project, packages: readonly ApiPackage[]): (Registry & { packages: readonly ApiPackage[] })[];
  /** For a layout with a package for each group and version. Each package goes to the one that fits best. */
  readonly byPackage?: {
    fit(project: Project, candidate: SchemePackage): Fit | undefined;
    readonly Registry: new (project: Project, root: string, packages: readonly ApiPackage[]) => Registry;
  };
  /** The paths of modules that change together, so that one in the workspace stands in for its release. */
  readonly modules?: RegExp;
  /** Where its repositories share a patched build. */
  readonly controllerGen?: PatchedGenerator;
  /** Those that the settings may give. */
  readonly paths?: readonly LayerPath[];
}

declare module '../workspace/snapshot.js' {
  interface AnalysisOptions {
    /** The layouts that Kinds are looked for in. */
    readonly layouts?: readonly Layout[];
  }
}

export function layoutsOf({ options: { layouts } }: Snapshot): readonly Layout[] {
  if (!layouts) throw new Error('The snapshot was made without the list of layouts.');
  return layouts;
}
