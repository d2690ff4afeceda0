import { closest, distance } from 'fastest-levenshtein';
import type { ApiPackage } from '../../api/kind-types.js';
import type { Project } from '../../go/project.js';
import type { LayerPath } from '../../layers/layer-path.js';
import type { Kind } from '../../layers/layer.js';
import { Registry } from '../../layers/registry.js';
import { plurals } from '../../layers/votes.js';
import { API_MODULE, MODEL } from './paths.js';

export const GROUP = 'projectcalico.org';

export interface CalicoPackages {
  readonly api: ApiPackage;
  /** `api/`, or empty where the API module is checked out alone. */
  readonly apiModule: string;
  readonly wrappers: readonly ApiPackage[];
  readonly internal: readonly ApiPackage[];
}

/** What in the code shows that a Kind does without a layer on purpose. */
export interface Evidence {
  isInternal(kind: Kind): boolean;
  isCrdBacked(kind: Kind): boolean;
  isStorageOnly(kind: Kind): boolean;
  /** Older releases serve /status from the resource's own storage. */
  storesStatusApart(): boolean;
}

/** What Calico's layers and rules may ask of a checkout. */
export abstract class CalicoRegistry extends Registry {
  abstract readonly evidence: Evidence;
  readonly packages: readonly ApiPackage[];
  readonly group: string;
  /** The group of the older, v1 CRDs. */
  readonly storageGroup: string;

  constructor(
    project: Project,
    directory: string,
    readonly parts: CalicoPackages,
  ) {
    super(project, directory);
    this.packages = [parts.api, ...parts.wrappers, ...parts.internal];
    this.group = parts.api.group || GROUP;
    this.storageGroup = `crd.${this.group}`;
  }

  override groupsOf(): readonly string[] {
    return [this.group, this.storageGroup];
  }

  protected override usualPathOf({ usual }: LayerPath): string {
    return this.pathOf(usual.startsWith(API_MODULE) ? usual.replace(API_MODULE, this.parts.apiModule) : usual);
  }

  /** The directory that holds the API package, its scheme and its conversions. */
  get apiDirectory(): string {
    const path = this.parts.api.package.directory.slice(this.directory.length).replace(/^\//, '');
    return /^.*?pkg\/apis(?=\/)/.exec(path)?.[0] ?? path;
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

/** The top-level directory of the checkout, such as `felix`, that a path is in. */
export function componentAt(registry: CalicoRegistry, path: string): string {
  return path.slice(registry.directory.length).split('/').find(Boolean) ?? '';
}

export function componentOf(registry: CalicoRegistry, path: LayerPath): string {
  return componentAt(registry, registry.pathOf(path));
}
