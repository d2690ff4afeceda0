import { posix } from 'node:path';
import type { ApiPackage, KindType } from '../api/kind-types.js';
import { memoize } from '../base/memoize.js';
import { crdPlural } from '../catalog/plurals.js';
import type { Project } from '../go/project.js';
import type { Section } from '../syntax/go/file.js';
import type { SourceFile } from '../workspace/source-file.js';
import { commandFor, type Purpose } from './commands.js';
import type { Conventions } from './conventions.js';
import { locate, type LayerPath, type Located } from './layer-path.js';
import { layerStatusOf } from './layer-status.js';
import type { Finder, Kind, Layer, LayerStatus } from './layer.js';
import { Mentions } from './mentions.js';
import { firstParseErrors, noteParseError, parseErrorOf, withParseErrors, type ParseError } from './parse-errors.js';
import { SiteIndex } from './site-index.js';
import { spellingsOf } from './spellings.js';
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

/** A set of Kinds that are registered in the same way, and their sites in each layer. A layout subclasses it. */
export abstract class Registry {
  abstract readonly kinds: readonly Kind[];
  /** The layers, in checklist order, under the name of the area that they belong to. */
  abstract readonly areas: Record<string, readonly Layer[]>;
  readonly conventions: Conventions = {};
  /** What such projects run to generate Go code and YAML. It is named only where no Makefile or script says. */
  readonly usualCommands = { code: 'make generate', manifests: 'make generate' };
  #mentions?: Mentions;
  #sites?: SiteIndex;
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

  /** The narrowest command that makes such files for the types in a file. */
  commandFor({ path }: SourceFile, purpose: Purpose = 'code'): string {
    const { snapshot } = this.project;
    const found = commandFor(snapshot, path, purpose);
    if (found !== undefined || purpose !== 'manifests') return found ?? this.usualCommands.code;
    // A Makefile that had the usual target would have shown it.
    const lacksUsual = this.usualCommands.manifests.startsWith('make ') && snapshot.file('Makefile');
    return lacksUsual ? 'controller-gen crd' : this.usualCommands.manifests;
  }

  /** The repository's commands that write all of the generated files anew. */
  get generateCommands(): readonly string[] {
    const path = posix.join(this.directory, 'Makefile');
    return [...new Set(this.purposes.flatMap((purpose) => commandFor(this.project.snapshot, path, purpose) ?? []))];
  }

  protected get purposes(): readonly Purpose[] {
    return ['code'];
  }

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

  /**
   * The names that a Kind's layers share, by role, so that a copy uses the Kind's own even where they are irregular.
   * A method's name ends in `()`, and a directory's path in `/`.
   */
  readonly codeNamesOf: (kind: Kind) => Readonly<Record<string, string>> = () => ({});

  /** Whether the rest of the repository shows that it has a layer in which no Kind has a site. */
  readonly expects: (layer: Layer) => boolean = () => false;

  /** A layer's sites, or whatever else a finder finds: all of them, or those of one Kind. */
  sites<F extends { readonly kind: Kind }>(finder: Finder<this, F>, kind?: Kind): readonly F[] {
    return (this.#sites ??= new SiteIndex(this)).sitesOf(finder, kind) as readonly F[];
  }

  has(layer: Layer<this>, kind?: Kind): boolean {
    return this.sites(layer, kind).length > 0;
  }

  /** Every file below a directory of this registry, or the file at that path. */
  filesIn(directory: LayerPath | string): readonly SourceFile[] {
    return this.project.snapshot.filesIn(this.pathOf(directory));
  }

  /** The Go files below a directory that hold a needle; tests too, if they are asked for. Generated ones never. */
  sourcesWith(directory: LayerPath | string, needle: string, { tests = false } = {}): SourceFile[] {
    return this.project.snapshot
      .search(this.pathOf(directory), needle, (file) => file.isGo && (tests || !file.isTest))
      .filter((file) => !file.isGenerated);
  }

  /** The top-level declarations below a directory that hold a needle, and that `wanted` keeps before any is parsed. */
  scan(
    directory: LayerPath | string,
    needle: string,
    wanted?: (section: Section, file: SourceFile) => boolean,
  ): Scanned[] {
    return this.sectionsOf(
      this.sourcesWith(directory, needle),
      (section, file) => section.text.includes(needle) && (wanted?.(section, file) ?? true),
    );
  }

  sectionsOf(files: readonly SourceFile[], wanted: (section: Section, file: SourceFile) => boolean): Scanned[] {
    return files.flatMap((file) => {
      const sections = file.go.sections.filter((section) => section.keyword !== 'import' && wanted(section, file));
      noteParseError(parseErrorOf(file, sections));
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
    const sites = this.checklistOf(kind).flatMap((status) => status.sites);
    return [...new Set(sites.flatMap((site) => spellingsOf(site, 'shortName')).map(({ value }) => value))];
  }

  readonly scopeOf = memoize((kind: Kind) => votedScope(this, kind));

  readonly checklistOf = memoize((kind: Kind): readonly LayerStatus[] =>
    Object.entries(this.areas).flatMap(([area, layers]) =>
      layers.map((layer) => Object.assign(layerStatusOf(this, layer, kind), { area })),
    ),
  );

  /** The broken files that the layers, and the checklists of these Kinds, are read from. */
  parseErrorsOf(kinds: readonly Kind[]): ParseError[] {
    return firstParseErrors(withParseErrors(() => this.readAll(kinds)).parseErrors);
  }

  protected readAll(kinds: readonly Kind[]): void {
    for (const finder of this.finders) this.sites(finder);
    for (const kind of kinds) this.checklistOf(kind);
  }

  /** The path from the workspace's root. A string is a fixed path below the registry's directory. */
  pathOf(directory: LayerPath | string): string {
    if (typeof directory === 'object') return this.locate(directory).path;
    return [this.directory, directory].filter(Boolean).join('/');
  }

  readonly locate = memoize((path: LayerPath): Located => {
    const usual = path.parent ? posix.join(this.pathOf(path.parent), path.usual) : this.usualPathOf(path);
    return locate(this.project.snapshot, this.directory, path, usual);
  });

  protected usualPathOf({ usual }: LayerPath): string {
    return this.pathOf(usual);
  }
}
