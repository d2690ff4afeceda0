import { distance } from 'fastest-levenshtein';
import { sharedDepth } from '../../api/generator-version.js';
import { apiPackagesOf, INTERNAL_VERSION, type ApiPackage } from '../../api/kind-types.js';
import { deepCopyMarkerOf } from '../../api/type-markers.js';
import { groupBy } from '../../base/group-by.js';
import { memoizeWeakly } from '../../base/memoize.js';
import { crdPlural } from '../../catalog/plurals.js';
import type { GoPackage } from '../../go/package.js';
import type { Project } from '../../go/project.js';
import { directoryOf, type SourceFile } from '../../workspace/source-file.js';
import type { Kind } from '../layer.js';
import { Registry } from '../registry.js';
import { hasDeepCopyMarkers } from './type-evidence.js';

const declarationsIn = memoizeWeakly((project: Project) =>
  groupBy(
    apiPackagesOf(project).flatMap((api) => api.kindTypes.map(({ name }) => ({ api, name }))),
    ({ api, name }) => `${name}.${api.group}`,
  ),
);

/** The Kinds of one project that has a package for each group and version. Each version of a Kind is a Kind here. */
export abstract class GroupRegistry extends Registry {
  readonly kinds: readonly Kind[];
  private readonly byName: ReadonlyMap<string, readonly Kind[]>;
  private readonly byPackage: ReadonlyMap<GoPackage, readonly Kind[]>;

  constructor(
    project: Project,
    directory: string,
    readonly packages: readonly ApiPackage[],
  ) {
    super(project, directory);
    this.kinds = packages.flatMap(({ group, version, kindTypes }) =>
      kindTypes.map((type) => ({ name: type.name, group, version, type })),
    );
    this.byName = groupBy(this.kinds, ({ name, group }) => `${name}.${group}`);
    this.byPackage = groupBy(this.kinds, ({ type }) => type.package);
  }

  override get homesOfNewKinds(): readonly ApiPackage[] {
    return this.packages.filter(({ version }) => version !== INTERNAL_VERSION);
  }

  override readonly isMeantIn = (file: SourceFile, kind: Kind): boolean =>
    this.kindsNamedIn(file, kind.group, kind.name).includes(kind);

  /** Test doubles and in-memory types have the markers too, but controller-gen is run on other groups only. */
  abstract isLeftOut(kind: Kind): boolean;

  /** Whether it is where Kubebuilder puts a Kind. The Makefile of such a project runs controller-gen on every package. */
  isScaffolded({ type }: Kind): boolean {
    const path = type.package.directory.slice(this.directory.length);
    return this.filesIn('PROJECT').length > 0 && /^\/?(pkg\/)?apis?\/([^/]+\/)?v\d\w*$/.test(path);
  }

  getsClient(): undefined {
    return undefined;
  }

  needsDeepCopy({ type }: Kind): boolean {
    // Before runtime.Object had DeepCopyObject, deepcopy-gen wrote plain functions.
    const isOlder = (): boolean => type.package.files.some((file) => file.includes('\nfunc DeepCopy_'));
    return hasDeepCopyMarkers(type) && (deepCopyMarkerOf(type) !== undefined || !isOlder());
  }

  kindsIn(goPackage: GoPackage | undefined): readonly Kind[] {
    return (goPackage && this.byPackage.get(goPackage)) ?? [];
  }

  /** Every version of a Kind, itself included. Where a version is declared twice, only neighbours belong together. */
  versionsOf(kind: Kind): readonly Kind[] {
    const all = this.byName.get(`${kind.name}.${kind.group}`) ?? [];
    const parentOf = ({ type }: Kind): string => directoryOf(type.package.directory);
    const hasCopies = new Set(all.map(({ version }) => version)).size < all.length;
    return hasCopies ? all.filter((each) => parentOf(each) === parentOf(kind)) : all;
  }

  /** The versions of the Kind that a file names. Of several declarations in the workspace, it means the nearest. */
  kindsNamedIn(file: SourceFile, group: string, name: string): Kind[] {
    const rivals = declarationsIn(this.project).get(`${name}.${group}`) ?? [];
    const nearness = ({ directory }: GoPackage): number => sharedDepth(file.directory, directory);
    return (this.byName.get(`${name}.${group}`) ?? []).filter(({ version, type }) =>
      rivals.every(({ api }) => api.version !== version || nearness(api.package) <= nearness(type.package)),
    );
  }

  /** The versions of the Kind with a plural, or else of the one whose plural it is a misspelling of. */
  kindsWithResource(file: SourceFile, group: string, resource: string): Kind[] {
    const kinds = this.kinds.filter((kind) => kind.group === group);
    const isForeign = (): boolean =>
      apiPackagesOf(this.project).some(
        (api) =>
          api.group === group &&
          !this.packages.includes(api) &&
          api.kindTypes.some(({ name }) => crdPlural(name) === resource),
      );
    const isNear = (kind: Kind): boolean => {
      const [word, plural] = [resource.toLowerCase(), this.pluralOf(kind)];
      // Another project's Kind of the same group differs at the start, as AWSMachine and GCPMachine do.
      const isSlip = word.startsWith(plural.slice(0, 3)) && distance(word, plural) <= (plural.length < 10 ? 1 : 2);
      return isSlip || [kind.name.toLowerCase(), crdPlural(kind.name)].includes(word);
    };
    const kind = kinds.find((each) => this.pluralOf(each) === resource) ?? kinds.find(isNear);
    if (!kind || (this.pluralOf(kind) !== resource && isForeign())) return [];
    return this.kindsNamedIn(file, group, kind.name);
  }

  /** The project's YAML files that hold a needle. Only those with a matching path are read. */
  yamlWith(path: RegExp, needle: string): SourceFile[] {
    return this.project.snapshot.search(
      this.directory,
      needle,
      (file) => !file.isGo && path.test(file.path) && file.isYaml,
    );
  }

  /** The project's Go files that hold a needle, generated ones included. */
  goWith(needle: string, directory = /^/): SourceFile[] {
    return this.project.snapshot.search(
      this.directory,
      needle,
      (file) => file.isGo && !file.isTest && directory.test(file.directory),
    );
  }
}
