import type { KindEntry } from '../../layers/index.js';
import type { Layer, Site } from '../../layers/layer.js';
import type { Registry } from '../../layers/registry.js';
import { kindTypesIn, type KindType } from '../../api/kind-types.js';
import type { Project } from '../../go/project.js';
import { isArchive } from '../../workspace/archives.js';
import type { SourceFile } from '../../workspace/source-file.js';
import type { KindNames } from '../spelling.js';
import type { Verdict } from './decisions.js';

/** The Kind that is renamed, in all of its versions, and where the index says that it is at home. */
export class OldKind implements KindNames {
  readonly name: string;
  readonly plural: string;
  /** That of its type, in the first version. */
  readonly directory: string;
  readonly registry: Registry;
  readonly project: Project;
  readonly groups: readonly string[];
  /** The groups of every Kind in the workspace. */
  readonly projectGroups: ReadonlySet<string>;
  /** The other Kinds of its group or project, and its twin where that has another name. */
  readonly peers: readonly (KindNames & { readonly sharesGroup: boolean })[];
  /** The workspace has a Kind of the same name in another group. */
  readonly hasNamesake: boolean;
  /** Each struct that bears its name as a Kind: versions, wrappers and twins. */
  readonly types: KindType[] = [];
  /** The files in which a layer declares what is named after it. */
  readonly declaringFiles = new Set<SourceFile>();
  /** Those of them that no other Kind shares. */
  readonly ownFiles = new Set<SourceFile>();
  readonly ownDirectories = new Set<string>();

  constructor(
    readonly versions: readonly [KindEntry, ...KindEntry[]],
    entries: readonly KindEntry[],
  ) {
    const [{ kind, plural, registry }] = versions;
    this.name = kind.name;
    this.plural = plural;
    this.directory = kind.type.file.directory;
    this.registry = registry;
    this.project = registry.project;
    this.groups = registry.groupsOf(kind).filter(Boolean);
    this.projectGroups = new Set([...this.groups, ...entries.map((entry) => entry.kind.group).filter(Boolean)]);
    this.hasNamesake = entries.some((entry) => entry.kind.name === kind.name && !versions.includes(entry));
    this.peers = entries
      .filter((entry) => entry.registry === registry || entry.kind.group === kind.group)
      .flatMap((entry) => {
        const sharesGroup = entry.registry
          .groupsOf(entry.kind)
          .some((group) => registry.groupsOf(kind).includes(group));
        return [entry.kind.name, entry.kind.twin?.name].flatMap((name) =>
          name && name !== kind.name ? [{ name, plural: entry.registry.pluralOf(entry.kind, name), sharesGroup }] : [],
        );
      });
    for (const entry of versions) {
      for (const { layer, sites } of entry.checklist) {
        for (const site of layer.own ? sites : []) this.takeIn(entry, layer, site);
      }
    }
  }

  get sites(): Site[] {
    return this.versions
      .flatMap(({ checklist }) => checklist)
      .flatMap(({ sites }) => sites)
      .filter(({ file }) => !this.isArchived(file.path));
  }

  /** False in another project of the workspace, which declares the same Kind for itself. */
  isMeantIn(file: SourceFile): boolean {
    return this.versions.some(({ kind, registry }) => registry.isMeantIn(file, kind));
  }

  isArchived(path: string): boolean {
    return isArchive(path, this.directory);
  }

  declaresTypesIn(directory: string | undefined): boolean {
    return this.types.some((type) => type.package.directory === directory);
  }

  /** The verdict on a word that is stated to be in these groups, or in these API versions. */
  verdictIn(stated: readonly string[]): Verdict {
    const groups = stated.map((each) => each.replace(/\/.*/, '')).filter((group) => group !== '*');
    const ours = groups.filter((group) => this.groups.includes(group));
    if (ours.length === 0) return groups.length > 0 ? 'foreign' : 'likely';
    return ours.length === groups.length ? 'ours' : 'likely';
  }

  private takeIn({ kind, registry }: KindEntry, layer: Layer, { file }: Site): void {
    if (this.isArchived(file.path)) return;
    if (!file.isGo) {
      if (registry.sites(layer).every((site) => site.file !== file || site.kind.name === this.name))
        this.ownFiles.add(file);
      return;
    }
    const goPackage = this.project.packageOf(file);
    const kindTypes = kindTypesIn(goPackage);
    // One that is declared as another version's type is not found from its package alone.
    const type = kind.type.package === goPackage ? kind.type : kindTypes.find(({ name }) => name === this.name);
    // A twin under another name is stored under that name, and keeps it.
    if (kindTypes.length > 0 && !type) return;
    if (type && !this.types.includes(type)) this.types.push(type);

    const others = registry.sites(layer).filter((site) => site.kind !== kind);
    const isWholeDirectory =
      layer.own === 'directory' && others.every((site) => site.file.directory !== file.directory);
    if (isWholeDirectory) this.ownDirectories.add(file.directory);
    for (const each of isWholeDirectory ? goPackage.allFiles : [file]) {
      this.declaringFiles.add(each);
      if (others.every((site) => site.file !== each)) this.ownFiles.add(each);
    }
  }
}
