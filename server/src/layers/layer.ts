import type { Project } from '../go/project.js';
import type { Location, SourceFile } from '../workspace/source-file.js';
import type { LayerPath } from './layer-path.js';
import type { Gap, Kind, Site } from './site.js';
import type { Writer } from './writer.js';

export type * from './site.js';

/** What every layer may ask of its registry. One that needs more names its registry's type. */
export interface SiteSource {
  readonly project: Project;
  readonly directory: string;
  readonly kinds: readonly Kind[];
  readonly layers: readonly Layer[];
  readonly expects: (layer: Layer) => boolean;
  sites<F extends { readonly kind: Kind }>(finder: Finder<SiteSource, F>, kind?: Kind): readonly F[];
  filesIn(directory: LayerPath | string): readonly SourceFile[];
}

/**
 * Gives the reason why a Kind does without a layer, if there is one. It has the type of a method so that a layout's
 * own layers count as plain Layers: a registry only ever passes itself to them.
 */
export type Exemption<R> = { exemption(kind: Kind, registry: R): string | undefined }['exemption'];

export interface Requirement<R, S> {
  /** The rule that reports a gap; `missing-layer` if not given. */
  readonly code?: 'stale-generated' | 'missing-rbac' | 'status-plumbing' | 'syncer-missing-kind';
  readonly severity: 'error' | 'warning';
  readonly exemptions: readonly Exemption<R>[];
  /** Kinds with the same key share the site, as those of one package do, so its gap is reported on only the first. */
  sharedBy?(kind: Kind, registry: R): string;
  /** What a Kind that has no exemption still lacks, given its sites. */
  gap(kind: Kind, sites: readonly S[], registry: R): Gap | undefined;
  /** Where a new entry goes; by default, beside another Kind's. With no such place, the repository lacks the layer. */
  home?(kind: Kind, registry: R): Location | undefined;
}

/** The gap of a layer in which any one site is enough. */
export function whenAbsent<R>(describe: (kind: Kind, registry: R) => Gap): Requirement<R, Site>['gap'] {
  return (kind, sites, registry) => (sites.length > 0 ? undefined : describe(kind, registry));
}

/**
 * Something to find out about each Kind from the files of a registry. It runs as a query, so its result is carried
 * over to later snapshots, and refers to a Kind only through its `kind`.
 */
export interface Finder<
  R extends SiteSource = SiteSource,
  F extends { readonly kind: Kind } = { readonly kind: Kind },
> {
  find(registry: R): readonly F[];
  /** It reads the declarations of the Kinds themselves, so its result is never carried over. */
  readonly readsTypes?: boolean;
  /** Asked only while the Kinds are the same. What read the result is not found again as long as it stays equal. */
  isEqual?(before: readonly F[], after: readonly F[]): boolean;
}

/** What a rename makes of a Kind. */
export interface Respelled {
  readonly name: string;
  readonly plural: string;
  readonly pathAfter: (path: string) => string;
}

/** Replacements in the files as they are. */
export interface Adjustment {
  readonly edits: readonly (Location & { readonly newText: string })[];
  /** For the user, where renaming back would not undo them. */
  readonly note?: string;
}

/** The one description of a layer, which navigation, hover and diagnostics all read. */
export interface Layer<R extends SiteSource = SiteSource, S extends Site = Site> extends Finder<R, S> {
  readonly id: string;
  readonly title: string;
  /** Its number in Calico's guide. */
  readonly step?: number;
  /** Where its files are. A string is a fixed path below the registry's own directory. */
  readonly directory?: LayerPath | string;
  /** Whether its list is there, for a layer whose list may well be empty. */
  isFound?(registry: R): boolean;
  /** Its sites are found by their plural, so they have no say in what the plural is. */
  readonly keyedByPlural?: boolean;
  /** Its sites count only where a role is generated from them, and then whether or not the Kind is served. */
  readonly feedsRole?: boolean;
  /** Each Kind has a file, or a whole directory, of its own here, whose names follow the Kind's. */
  readonly own?: 'file' | 'directory';
  /** Or, for a layer that no Kind must have, the reason why. */
  readonly required: Requirement<R, S> | string;
  /** Writes what a Kind lacks here, after its plainest sibling. Without this, the layer is left to a person or a generator. */
  scaffold?(writer: Writer<R, S>): void;
  /** A new Kind gets the layer on request, under this name. */
  readonly offer?: { readonly name: string; readonly gives: string };
  /** The generators read it, so a new Kind gets it before any gap shows. */
  readonly precedesGenerators?: boolean;
  /** A new Kind gets it wherever another Kind has it, though nothing requires it. */
  readonly customary?: boolean;
  /** What its scaffold writes first may leave more to write, such as a package's scheme before the Kind's entry. */
  readonly takesRounds?: boolean;
  /** What a new name asks of the layer beyond re-spelling it. */
  renamed?(kind: Kind, to: Respelled, registry: R): Adjustment | undefined;
}

export interface LayerStatus {
  readonly layer: Layer;
  readonly area: string;
  readonly status: 'present' | 'missing' | 'not-needed';
  readonly sites: readonly Site[];
  /** Why it is not needed, or why its absence is not reported. */
  readonly reason?: string;
  readonly gap?: Gap;
}

export function ruleCodeOf({ required }: Layer): string | undefined {
  return typeof required === 'string' ? undefined : (required.code ?? 'missing-layer');
}

export function isGeneratedLayer(layer: Layer): boolean {
  return ruleCodeOf(layer) === 'stale-generated';
}

export function isStatusPart(layer: Layer): boolean {
  return ruleCodeOf(layer) === 'status-plumbing';
}
