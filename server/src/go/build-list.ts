// The modules of a build and where each one's code is, as the go command selects them.
import { replacementOf, type GoMod } from '../syntax/go-mod.js';

/** A go.mod or a go.work. */
export interface ModuleFile extends GoMod {
  /** Relative to the root, or absolute where it is outside. */
  readonly directory: string;
}

/** A module's code is either in a directory or in a release. */
export interface Provider {
  readonly module: string;
  readonly directory?: string;
  /** Such as `k8s.io/api@v0.37.0`, after `replace`. */
  readonly release?: string;
  readonly isReplaced?: boolean;
}

/**
 * `mains` is one module, or those that the go.work uses. The longest module path comes first, since that is the
 * likeliest to hold a package.
 */
export function buildListOf(
  mains: readonly ModuleFile[],
  work: ModuleFile | undefined,
  locate: (from: string, path: string) => string,
): Provider[] {
  const replacementsIn = (files: readonly ModuleFile[]): (GoMod['replacements'][number] & { home: string })[] =>
    files.flatMap(({ replacements, directory }) => replacements.map((each) => ({ ...each, home: directory })));
  const [ofWork, ofModules] = [replacementsIn(work ? [work] : []), replacementsIn(mains)];

  // A module that is replaced but not yet required is one `go mod tidy` away from being so.
  const versions = new Map<string, string | undefined>(
    [...ofWork, ...ofModules].map(({ module }) => [module, undefined]),
  );
  for (const { module, version } of mains.flatMap(({ requirements }) => requirements)) {
    const other = versions.get(module);
    if (!other || compareVersions(version, other) > 0) versions.set(module, version);
  }

  const own = mains.flatMap(({ module, directory }): Provider[] => (module ? [{ module, directory }] : []));
  for (const { module } of own) versions.delete(module);
  const required = [...versions].flatMap(([module, version]): Provider[] => {
    const replacement = replacementOf(ofWork, module, version) ?? replacementOf(ofModules, module, version);
    if (!replacement) return version ? [{ module, release: `${module}@${version}` }] : [];
    const { source, sourceVersion, home } = replacement;
    const place = sourceVersion ? { release: `${source}@${sourceVersion}` } : { directory: locate(home, source) };
    return [{ module, ...place, isReplaced: true }];
  });
  return [...own, ...required].sort((a, b) => b.module.length - a.module.length);
}

/** A pre-release, which a pseudo-version is, comes before its release. */
function compareVersions(a: string, b: string): number {
  const [[left = '', leftPre], [right = '', rightPre]] = [partsOf(a), partsOf(b)];
  const compare = (x: string, y: string): number => x.localeCompare(y, 'en', { numeric: true });
  return (
    compare(left, right) || (leftPre && rightPre ? compare(leftPre, rightPre) : Number(!leftPre) - Number(!rightPre))
  );
}

function partsOf(version: string): string[] {
  return /^([^-+]*)(-[^+]*)?/.exec(version)?.slice(1) ?? [];
}
