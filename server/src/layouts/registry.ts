import { posix } from 'node:path';
import { crdPlural } from '../catalog/plurals.js';
import type { Project } from '../model/project.js';
import type { Scope } from '../model/type-markers.js';
import type { Section } from '../syntax/go/file.js';
import { memoize } from '../syntax/memoize.js';
import { isWithin, type SourceFile } from '../workspace/source-file.js';
import { damageOf, DamageTracker } from './damage.js';
import type { Claim, Kind, Layer, LayerStatus, PluralClaim, Remark, Site } from './layer.js';
import { majority } from './majority.js';
import { Mentions } from './mentions.js';

export interface Scanned {
  readonly file: SourceFile;
  readonly section: Section;
}

/** A set of Kinds that are registered in the same way, and their sites in each layer. A layout subclasses it. */
export abstract class Registry {
  abstract readonly kinds: readonly Kind[];
  /** The layers, in checklist order, under the name of the area that they belong to. */
  abstract readonly areas: Record<string, readonly Layer[]>;
  readonly damage = new DamageTracker();
  #mentions?: Mentions;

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
    return Object.values(this.areas).flat();
  }

  get mentions(): Mentions {
    return (this.#mentions ??= new Mentions(this.project, this.kinds));
  }

  /** The API groups under which a Kind is found in YAML. */
  groupsOf(kind: Kind): readonly string[] {
    return [kind.group];
  }

  sites<S extends Site>(layer: Layer<this, S>, kind?: Kind): readonly S[] {
    const { all, byKind } = this.survey(layer);
    return (kind ? (byKind.get(kind) ?? []) : all) as readonly S[];
  }

  has(layer: Layer<this>, kind?: Kind): boolean {
    return this.sites(layer, kind).length > 0;
  }

  /** Every file below a directory of this registry, or the file at that path. */
  readonly filesIn = memoize((directory: string): readonly SourceFile[] => {
    const path = this.pathOf(directory);
    return this.project.snapshot.files.filter((file) => isWithin(path, file.path));
  });

  /** The hand-written, non-test Go files below a directory that hold a needle. */
  sourcesWith(directory: string, needle: string): SourceFile[] {
    return this.filesIn(directory).filter(
      (file) => file.isGo && !file.isTest && file.includes(needle) && !file.isGenerated,
    );
  }

  /** The top-level declarations below a directory that hold a needle, and that `wanted` keeps before any is parsed. */
  scan(directory: string, needle: string, wanted?: (section: Section) => boolean): Scanned[] {
    return this.sectionsOf(
      this.sourcesWith(directory, needle),
      (section) => section.text.includes(needle) && (wanted?.(section) ?? true),
    );
  }

  sectionsOf(files: readonly SourceFile[], wanted: (section: Section) => boolean): Scanned[] {
    return files.flatMap((file) => {
      const sections = file.go.sections.filter((section) => section.keyword !== 'import' && wanted(section));
      this.damage.note(damageOf(file, sections));
      return sections.map((section) => ({ file, section }));
    });
  }

  /** The plural of the Kind's name or of its twin's. */
  pluralOf(kind: Kind, name = kind.name): string {
    return this.plurals(kind)(name);
  }

  pluralsOf(kind: Kind): string[] {
    return [...new Set([this.pluralOf(kind), this.pluralOf(kind, kind.twin?.name)])];
  }

  pluralClaims(kind: Kind, name: string): PluralClaim[] {
    const sites = this.layers.flatMap((layer) => (layer.keyedByPlural ? [] : this.sites(layer, kind)));
    return sites.flatMap((site) => site.plurals ?? []).filter((claim) => claim.of === name);
  }

  scopeClaims(kind: Kind): Claim<Scope>[] {
    // One vote for each value a site states, however often it repeats it.
    const claimsOf = (site: Site): Claim<Scope>[] => [
      ...new Map(site.scopes?.map((claim) => [claim.value, claim])).values(),
    ];
    return this.layers.flatMap((layer) => (layer.keyedByPlural ? [] : this.sites(layer, kind))).flatMap(claimsOf);
  }

  readonly scopeOf = memoize((kind: Kind): Scope => {
    const statedFirst = this.scopeClaims(kind).sort((a, b) => Number(a.implied ?? false) - Number(b.implied ?? false));
    return majority(statedFirst.map((claim) => claim.value)) ?? 'Namespaced';
  });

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

  protected pathOf(directory: string): string {
    return [this.directory, directory].filter(Boolean).join('/');
  }

  private readonly plurals = memoize((kind: Kind) =>
    memoize((name: string) => majority(this.pluralClaims(kind, name).map((claim) => claim.value)) ?? crdPlural(name)),
  );

  private readonly survey = this.damage.memoize((layer: Layer) => {
    const all = layer.find(this);
    const byKind = new Map<Kind, Site[]>();
    for (const site of all) byKind.set(site.kind, [...(byKind.get(site.kind) ?? []), site]);
    return { all, byKind };
  });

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
    const relevant = files.filter((file) => !file.isTest && posix.basename(file.path) !== 'go.mod');
    const damage = relevant
      .map((file) => damageOf(file, layer.directory === undefined && !file.isGenerated ? file.go.sections : []))
      .find(Boolean);
    this.damage.note(damage);
    return damage;
  }
}
