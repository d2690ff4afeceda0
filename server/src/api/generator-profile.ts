import { memoize, memoizeWeakly } from '../base/memoize.js';
import { untraced } from '../base/trace.js';
import { NEWEST_CONTROLLER_GEN } from '../catalog/index.js';
import { projectOf } from '../go/project.js';
import { isAtLeast } from '../syntax/markers/versions.js';
import type { BuildContext } from '../workspace/build-context.js';
import type { GeneratorOptions, ProfileName } from '../workspace/generator-settings.js';
import { SETTINGS_FILE } from '../workspace/settings.js';
import { buildContextOf, type Snapshot } from '../workspace/snapshot.js';
import type { SourceFile } from '../workspace/source-file.js';
import { statedVersionFor } from './generator-version.js';
import { patchedGeneratorsOf, type PatchedGenerator } from './patched-generator.js';

/** How controller-gen is built and run for a package. */
export interface GeneratorProfile extends GeneratorOptions {
  readonly name: ProfileName;
  /** The controller-gen release, such as `v0.18.0`. */
  readonly version: string;
  /** If not, the version is the newest, and nothing that depends on it may be reported as a fault. */
  readonly known: boolean;
  /** The path of the file that gives the version. */
  readonly source?: string;
  /** The repository itself builds the patched generator. */
  readonly hasPatches?: boolean;
}

/** Such a release may have markers and arguments that the catalogue lacks. */
export function isBeyondCatalogue({ version }: GeneratorProfile): boolean {
  return !isAtLeast(NEWEST_CONTROLLER_GEN, version);
}

const ASSUMED: GeneratorProfile = {
  intOrString: [],
  nullablePointerItems: false,
  name: 'standard',
  version: NEWEST_CONTROLLER_GEN,
  known: false,
};

/** Equal profiles are one object, so a cache can tell that an edit left the profile alone. */
const interned = memoize((json: string) => JSON.parse(json) as GeneratorProfile);

/** The profile of the file's package. A file of another module is put `in` its package, which has that of its importer. */
export function generatorProfileOf(file: SourceFile): GeneratorProfile {
  const context = buildContextOf(file);
  return context
    ? profilesIn(context)(file.directory)
    : ((file.context as { profile: GeneratorProfile } | undefined)?.profile ?? ASSUMED);
}

/** No read is recorded: an edit that can change a profile starts another context, in which every file is new. */
const profilesIn = memoizeWeakly((context: BuildContext<Snapshot>) =>
  memoize((directory: string) => untraced(() => profileAt(context.snapshot, directory))),
);

function profileAt(snapshot: Snapshot, directory: string): GeneratorProfile {
  const { version: chosen, profile, options } = snapshot.settings.generator;
  const stated = chosen ? undefined : statedVersionFor(snapshot, directory);
  const module = projectOf(snapshot).modules.moduleOf(directory)?.module ?? '';
  const all = patchedGeneratorsOf(snapshot);
  const isBuiltHere = (each: PatchedGenerator): boolean => stated?.file.path.includes(each.directory) ?? false;
  const patched = all.find((each) =>
    profile ? each.profile === profile : each.modules.test(module) || isBuiltHere(each),
  );
  const name = patched?.profile ?? 'standard';
  const hasPatches = all.some(isBuiltHere) || undefined;
  const version = chosen ?? stated?.version;
  const origin = version && { version, known: true, source: stated?.file.path ?? SETTINGS_FILE };
  return interned(JSON.stringify({ ...ASSUMED, ...patched?.options, ...options, ...origin, name, hasPatches }));
}
