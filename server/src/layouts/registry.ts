import { crdPlural } from '../catalog/plurals.js';
import type { ApiPackage, KindType } from '../model/kind-types.js';
import type { Project } from '../model/project.js';
import { noteSearch } from '../model/searches.js';
import type { Scope } from '../model/type-markers.js';
import type { Section } from '../syntax/go/file.js';
import { memoize } from '../syntax/memoize.js';
import type { SourceFile } from '../workspace/source-file.js';
import { damageOf, DamageTracker, type Damage } from './damage.js';
import type { Finder, Kind, Layer, LayerStatus, Remark } from './layer.js';
import { Mentions } from './mentions.js';
import { Surveyor } from './surveyor.js';
import { plurals, votedScope } from './votes.js';

export interface Scanned {
  readonly file: SourceFile;
  readonly section: Section;
}

export interface ResourceType {
  readonly group: string;
  readonly version: string;
  readonly type: KindType;
  /** If not, its objects are decoded by Go code, and nothing enforces its markers. */
  readonly hasCrd: boolean;
}

export interface DerivedName {
  readonly before: string;
  readonly after: string;
  /** It cannot be that of a Kind of the same name in another group. */
  readonly hasGroup?: boolean;
}

const NONE = [] as const;

/** A set of Kinds that are registered in the same way, and their sites in each layer. A layout subclasses it. */
export abstract class Registry {
  abstract readonly kinds: readonly Kind[];
  /** The layers, in checklist order, under the name of the area that they belong to. */
  abstract readonly areas: Record<string, readonly Layer[]>;
  readonly damage = new DamageTracker();
  #mentions?: Mentions;
  #surveyor?: Surveyor;
  #layers?: readonly Layer[];

  constructor(
    readonly project: Project,
    readonly directory: string,
  ) {}

  /** Whether controller-gen makes a CRD from the Kind's own type, so that its defaults take effect. */
  abstract yieldsCrd(kind: Kind): boolean;

  /** Whether client-gen is known to run on the Kind's package; undefined where only its markers can tell. */
  abstract getsClient(kind: Kind): boolean | undefined;

  /** Whether the Kind's type and List must be runtime.Objects. */
  abstract needsDeepCopy(kind: Kind): boolean;

  get layers(): readonly Layer[] {
    return (this.#layers ??= Object.values(this.areas).flat());
  }

  /** What the checklists will ask for. Those that read the types come last, since they draw on several others. */
  get finders(): readonly Finder[] {
    return this.layers.toSorted((a, b) => Number(a.readsTypes ?? false) - Number(b.readsTypes ?? false));
  }

  get mentions(): Mentions {
    return (this.#mentions ??= new Mentions(this.project, this.kinds));
  }

  /** The API groups under which a Kind is found in YAML. */
  groupsOf(kind: Kind): readonly string[] {
    return [kind.group];
  }

  /** The commands that write the generated files anew, where the layout has any that we know. */
  get generateCommands(): readonly string[] {
    return [];
  }

  /** Directories whose files feed the generators, and name generated code. */
  get generatorInputs(): readonly string[] {
    return [];
  }

  /** What the layout's own code puts before a plural to make the name of another resource. */
  get resourcePrefixes(): readonly string[] {
    return [];
  }

  /** The names that the layout's tools make by joining other words to the Kind's name in lower case. */
  readonly namesDerivedFrom: (kind: Kind) => readonly DerivedName[] = () => NONE;

  /** Whether the Kind's name and group mean this Kind in a file, and not another project's. */
  readonly isMeantIn: (file: SourceFile, kind: Kind) => boolean = () => true;

  /** The types that describe a Kind's objects in manifests, one for each API version. */
  resourceTypesOf(kind: Kind): ResourceType[] {
    return [{ group: kind.group, version: kind.version, type: kind.type, hasCrd: this.yieldsCrd(kind) }];
  }

  /** The packages that a new Kind may go into, in a layout whose layers can be written. */
  get homesOfNewKinds(): readonly ApiPackage[] {
    return [];
  }

  /** The scope of a new Kind, unless another is asked for. */
  readonly usualScope: Scope = 'Namespaced';

  /** The file that the layout's guide puts a Kind in, if it says. The repository's own habit comes first. */
  readonly typesFileOf: (name: string) => string | undefined = () => undefined;

  /**
   * The names that a Kind's layers share, by role, so that a copy uses the Kind's own even where they are irregular.
   * A method's name ends in `()`, and a directory's path in `/`.
   */
  readonly codeNamesOf: (kind: Kind) => Readonly<Record<string, string>> = () => ({});

  /** A layer's sites, or whatever else a finder finds: all of them, or those of one Kind. */
  sites<F extends { readonly kind: Kind }>(finder: Finder<this, F>, kind?: Kind): readonly F[] {
    const { all, byKind } = (this.#surveyor ??= new Surveyor(this)).survey(finder);
    return (kind ? (byKind.get(kind) ?? NONE) : all) as readonly F[];
  }

  has(layer: Layer<this>, kind?: Kind): boolean {
    return this.sites(layer, kind).length > 0;
  }

  /** Every file below a directory of this registry, or the file at that path. */
  filesIn(directory: string): readonly SourceFile[] {
    const path = this.pathOf(directory);
    noteSearch(path, '');
    return this.project.snapshot.filesIn(path);
  }

  /** The Go files below a directory that hold a needle; tests too, if they are asked for. Generated ones never. */
  sourcesWith(directory: string, needle: string, { tests = false } = {}): SourceFile[] {
    const path = this.pathOf(directory);
    noteSearch(path, needle);
    const files = this.project.snapshot.filesIn(path);
    return files.filter((file) => file.isGo && (tests || !file.isTest) && file.includes(needle) && !file.isGenerated);
  }

  /** The top-level declarations below a directory that hold a needle, and that `wanted` keeps before any is parsed. */
  scan(directory: string, needle: string, wanted?: (section: Section, file: SourceFile) => boolean): Scanned[] {
    return this.sectionsOf(
      this.sourcesWith(directory, needle),
      (section, file) => section.text.includes(needle) && (wanted?.(section, file) ?? true),
    );
  }

  sectionsOf(files: readonly SourceFile[], wanted: (section: Section, file: SourceFile) => boolean): Scanned[] {
    return files.flatMap((file) => {
      const sections = file.go.sections.filter((section) => section.keyword !== 'import' && wanted(section, file));
      this.damage.note(damageOf(file, sections));
      return sections.map((section) => ({ file, section }));
    });
  }

  /** The plural of the Kind's name or of its twin's. */
  pluralOf(kind: Kind, name = kind.name): string {
    return this.sites(plurals, kind).find((each) => each.name === name)?.plural ?? crdPlural(name);
  }

  pluralsOf(kind: Kind): string[] {
    return this.sites(plurals, kind).map(({ plural }) => plural);
  }

  shortNamesOf(kind: Kind): string[] {
    return [...new Set(this.checklistOf(kind).flatMap(({ sites }) => sites.flatMap((site) => site.shortNames ?? [])))];
  }

  readonly scopeOf = memoize((kind: Kind) => votedScope(this, kind));

  readonly checklistOf = memoize((kind: Kind): readonly LayerStatus[] =>
    Object.entries(this.areas).flatMap(([area, layers]) =>
      layers.map((layer) => {
        const { value, damage } = this.damage.track(() => this.statusOf(layer, kind));
        const cause = value.gap && (damage[0] ?? this.damageNear(layer, kind));
        const withheld = cause && { gap: undefined, reason: `Not reported until ${cause.file.path} can be parsed.` };
        return { ...value, ...withheld, area };
      }),
    ),
  );

  /** The broken files that have been met, once the checklists of these Kinds are made. */
  damageAfter(kinds: readonly Kind[]): Damage[] {
    for (const kind of kinds) this.checklistOf(kind);
    return [...this.damage.byFile.values()];
  }

  protected pathOf(directory: string): string {
    return [this.directory, directory].filter(Boolean).join('/');
  }

  private statusOf(layer: Layer, kind: Kind): Omit<LayerStatus, 'area'> {
    const sites = this.sites(layer, kind);
    const excused = (reason: string): Omit<LayerStatus, 'area'> =>
      sites.length > 0 ? { layer, sites, status: 'present' } : { layer, sites, status: 'not-needed', reason };

    const { required } = layer;
    if (typeof required === 'string') return excused(required);
    for (const excuse of required.excuses) {
      const reason = excuse(kind, this);
      if (reason) return excused(reason);
    }
    const home = required.home?.(kind, this) ?? this.sites(layer).at(-1);
    if (!home) return excused('This repository does not have the layer.');
    const gap = required.gap(kind, sites, this);
    return gap
      ? { layer, sites, status: 'missing', gap: { ...gap, at: gap.at ?? home } }
      : { layer, sites, status: 'present' };
  }

  /** A file that is half typed may have lost the very text that a layer looks for. */
  private damageNear(layer: Layer, kind: Kind): Remark | undefined {
    const files = layer.directory === undefined ? kind.type.package.files : this.filesIn(layer.directory);
    const damage = files
      .filter((file) => !file.isTest)
      .map((file) => damageOf(file, layer.directory === undefined && !file.isGenerated ? file.go.sections : []))
      .find(Boolean);
    this.damage.note(damage);
    return damage;
  }
}
