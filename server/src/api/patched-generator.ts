import type { GeneratorOptions, ProfileName } from '../workspace/generator-settings.js';
import type { Snapshot } from '../workspace/snapshot.js';

/** A build of controller-gen that a family of repositories shares. A layout brings it. */
export interface PatchedGenerator {
  readonly profile: ProfileName;
  readonly options: GeneratorOptions;
  /** The paths of the modules that it is run on. */
  readonly modules: RegExp;
  /** The name of the directory that builds it, in a repository that has the patches. */
  readonly directory: string;
  /** The API group whose CRDs state its release, for a module that has none of its own. */
  readonly stampedGroup: string;
}

export function patchedGeneratorsOf({ options }: Snapshot): PatchedGenerator[] {
  const layouts: readonly { readonly controllerGen?: PatchedGenerator }[] = options.layouts ?? [];
  return layouts.flatMap(({ controllerGen }) => controllerGen ?? []);
}
