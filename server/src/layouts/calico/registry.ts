import { closest, distance } from 'fastest-levenshtein';
import type { ApiPackage } from '../../api/kind-types.js';
import type { Project } from '../../go/project.js';
import { lazy, memoize } from '../../base/memoize.js';
import type { Finder, Kind } from '../layer.js';
import { Registry, type ResourceType } from '../registry.js';
import { plurals } from '../votes.js';
import { checklist } from './checklist.js';
import { codeNamesOf } from './code-names.js';
import { consumers } from './consumers.js';
import { Evidence } from './evidence.js';
import { crdV3 } from './layers/crds.js';
import { generatedClientset } from './layers/generated.js';
import { v1Wrapper } from './layers/v1-wrapper.js';
import { MODEL, PATCHES } from './paths.js';
import { pairTwins } from './twins.js';

export interface CalicoPackages {
  readonly api: ApiPackage;
  /** `api/`, or empty where the API module is checked out alone. */
  readonly apiModule: string;
  readonly wrappers: readonly ApiPackage[];
  readonly internal: readonly ApiPackage[];
}

export class CalicoRegistry extends Registry {
  readonly kinds: readonly Kind[];
  readonly areas = checklist;
  readonly evidence = new Evidence(this);
  readonly packages: readonly ApiPackage[];
  readonly group: string;
  /** The group of the older, v1 CRDs. */
  readonly storageGroup: string;
  private readonly twins = lazy(() => pairTwins(this));

  constructor(
    project: Project,
    directory: string,
    readonly parts: CalicoPackages,
  ) {
    super(project, directory);
    const { api, wrappers, internal } = parts;
    this.packages = [api, ...wrappers, ...internal];
    this.group = api.group || 'projectcalico.org';
    this.storageGroup = `crd.${this.group}`;

    const twins = this.twins();
    const paired = new Set(twins.values());
    this.kinds = [
      ...api.kindTypes.map((type) => ({
        name: type.name,
        group: this.group,
        version: api.version,
        type,
        twin: twins.get(type),
      })),
      ...internal.flatMap(({ group, version, kindTypes }) =>
        kindTypes.filter((type) => !paired.has(type)).map((type) => ({ name: type.name, group, version, type })),
      ),
    ];
  }

  /** Layers name their directories as they are in a whole checkout. */
  protected override pathOf(directory: string): string {
    return super.pathOf(directory.replace(/^api\//, this.parts.apiModule));
  }

  protected override readAll(kinds: readonly Kind[]): void {
    this.twins();
    super.readAll(kinds);
  }

  yieldsCrd(kind: Kind): boolean {
    return !this.evidence.isInternal(kind) && this.has(crdV3) && this.evidence.isCrdBacked(kind);
  }

  getsClient(kind: Kind): boolean | undefined {
    return this.evidence.isInternal(kind) ? false : this.has(generatedClientset) || undefined;
  }

  needsDeepCopy(): boolean {
    return true;
  }

  override get finders(): readonly Finder[] {
    return [...super.finders, consumers];
  }

  override groupsOf(): readonly string[] {
    return [this.group, this.storageGroup];
  }

  override get generateCommands(): readonly string[] {
    return this.parts.apiModule ? ['make generate'] : ['make gen-files'];
  }

  override get homesOfNewKinds(): readonly ApiPackage[] {
    return [this.parts.api];
  }

  override readonly usualScope = 'Cluster';

  override readonly codeNamesOf = memoize((kind: Kind) => codeNamesOf(this, kind));

  override get generatorInputs(): readonly string[] {
    return [this.pathOf(PATCHES)];
  }

  /** The authorizer asks about a policy under this prefix, whatever any Kind is called. */
  override get resourcePrefixes(): readonly string[] {
    return ['tier.'];
  }

  override resourceTypesOf(kind: Kind): ResourceType[] {
    const wrappers = this.sites(v1Wrapper, kind).map(({ wrapper }) => ({
      group: this.storageGroup,
      version: wrapper.package.name,
      type: wrapper,
      hasCrd: true,
    }));
    return [...super.resourceTypesOf(kind), ...wrappers];
  }

  /** Whether the backend model has a key type of that name's own, beside the generic ResourceKey. */
  hasLegacyKey(name: string): boolean {
    return this.sourcesWith(MODEL, `type ${name}Key struct`).length > 0;
  }

  /** The plural of a Kind's CRD in one of the two groups. */
  pluralIn(group: string, kind: Kind): string {
    return this.pluralOf(kind, group === this.storageGroup ? kind.twin?.name : kind.name);
  }

  kindWithPlural(plural: string): Kind | undefined {
    return this.sites(plurals).find((each) => each.plural === plural)?.kind;
  }

  /** The Kind whose plural a word is a misspelling of, among those whose plural is not there already. */
  kindWithPluralNear(word: string, present: readonly string[]): Kind | undefined {
    const absent = this.sites(plurals)
      .map(({ plural }) => plural)
      .filter((plural) => !present.includes(plural));
    const plural = absent.length > 0 ? closest(word.toLowerCase(), absent) : undefined;
    return plural && distance(word.toLowerCase(), plural) <= (plural.length < 10 ? 2 : 3)
      ? this.kindWithPlural(plural)
      : undefined;
  }
}
