// The structs that get an apply configuration: the Kinds with a client, and what their fields reach.
import { markersIn, named } from '../../api/markers.js';
import { allowsVerb, hasGenclient, resourceSettingsOf, typeMarkers } from '../../api/type-markers.js';
import { withDependencies } from '../../api/with-dependencies.js';
import { lazy } from '../../base/memoize.js';
import type { DeclaredType, GoPackage } from '../../go/package.js';
import { projectOf, type Project } from '../../go/project.js';
import { underlying, type NamedType, type StructField, type Type, type UnknownType } from '../../go/resolved.js';
import { Types } from '../../go/types.js';
import type { Snapshot } from '../../workspace/snapshot.js';
import { qualified } from '../go/qualifiers.js';
import { definedTypesOf } from '../openapi/package-types.js';
import { typeCommentsOf } from './comments.js';
import { META, type Target, type Tree } from './tree.js';

/** Those of apimachinery's and the standard library's types that others are often defined as. None has a JSON field. */
const OPAQUE =
  /^(time\.|net\.|encoding\/json\.|k8s\.io\/apimachinery\/pkg\/(types\.UID|api\/resource\.|apis\/meta\/v1\.(Time|MicroTime|Duration)$))/;

export interface Client {
  readonly isNamespaced: boolean;
  readonly hasStatus: boolean;
  readonly subresources: readonly string[];
}

export interface Selected {
  readonly type: NamedType;
  readonly target: Target;
}

export function hasJsonTag(field: StructField): boolean {
  const tag = field.tag('json');
  return tag !== undefined && tag !== '-' && (tag !== '' || field.embedded);
}

export function isMeta({ embedded, type }: StructField, name: string): boolean {
  return embedded && 'importPath' in type && type.importPath === META && type.name === name;
}

export class Selection {
  readonly project: Project;
  private readonly types: Types;

  constructor(
    readonly tree: Tree,
    snapshot: Snapshot,
  ) {
    this.project = projectOf(snapshot);
    this.types = new Types(this.project, 'generator');
  }

  readonly roots = lazy((): Selected[] =>
    this.tree.targets.flatMap((target) => {
      const goPackage = this.project.packages.get(target.apiDirectory);
      return (goPackage ? this.rootsIn(goPackage) : []).map((type) => ({
        target,
        type: this.types.named(type, [], target.apiPath),
      }));
    }),
  );

  private readonly reached = lazy(() => {
    const selected = new Map<string, Selected>();
    const directories = new Set(this.tree.targets.map(({ apiDirectory }) => apiDirectory));
    const seen = new Map<object, NamedType>();
    const pending: Type[] = this.roots().map(({ type }) => type);
    for (let type = pending.pop(); type; type = pending.pop()) {
      if ('key' in type) pending.push(type.key);
      if ('element' in type) pending.push(type.element);
      if (type.kind === 'struct') pending.push(...type.fields.map((field) => field.type));
      if (type.kind !== 'named' || seen.has(type.declaration)) continue;
      seen.set(type.declaration, type);
      directories.add(type.file.directory);
      pending.push(type.definition);
      const { directory } = type.file;
      const target = this.tree.targets.find(({ apiDirectory }) => apiDirectory === directory);
      if (target && !type.declaration.alias && this.needsOne(type, target))
        selected.set(`${directory}.${type.name}`, { type, target });
    }
    return { selected, directories: [...directories], types: [...seen.values()] };
  });

  /** Those that its types are in. */
  get directories(): readonly string[] {
    return this.reached().directories;
  }

  find(directory: string, name: string): Selected | undefined {
    return this.reached().selected.get(`${directory}.${name}`);
  }

  /** The type whose file has this name, without `.go`. */
  inFile(target: Target, base: string): Selected | undefined {
    return this.byFile().get(`${target.directory}/${base}`);
  }

  private readonly byFile = lazy(() => {
    const all = [...this.reached().selected.values()];
    return new Map(all.map((each) => [`${each.target.directory}/${each.type.name.toLowerCase()}`, each]));
  });

  /** All that a schema for merging can depend on: the reached declarations without prose or validation markers. */
  shapes(): string {
    const texts = this.reached().types.map(({ file, declaration, doc }) =>
      [...doc.map((line) => `//${line}`), file.text.slice(declaration.start, declaration.end)]
        .join('\n')
        .replace(
          /(?<=^|\s)\/\/(?!\s*\+.*(?:Type|[dD]efault|Key|patch|union|Unknown|Schemaless|Embedded|IntOr|Format)).*/gm,
          '',
        )
        .replace(/\s+/g, ' '),
    );
    return texts.sort().join('\n');
  }

  /** Sorted. */
  namesIn(target: Target): string[] {
    return [...this.reached().selected.values()]
      .flatMap((each) => (each.target === target ? each.type.name : []))
      .sort(byLowerCase);
  }

  /** A type of another module, from its source if that is on disk. */
  opened({ importPath, name }: UnknownType): Type | undefined {
    const project = withDependencies(this.project, this.tree.registry);
    const found = importPath && name ? project.packageAt(importPath, this.tree.registry)?.type(name) : undefined;
    return found && new Types(project, 'generator').named(found, [], importPath);
  }

  /** Empty for a type that is no struct, and undefined if its definition is out of sight. */
  fieldsOf(type: Type): readonly StructField[] | undefined {
    let actual = underlying(type);
    if (actual.kind === 'unknown') actual = underlying(this.opened(actual) ?? actual);
    return actual.kind === 'struct' ? actual.fields : actual.kind === 'unknown' ? undefined : [];
  }

  /** Undefined for a type without `+genclient`, or what controller-gen takes for it. */
  clientOf(type: NamedType): Client | undefined {
    const tags = typeCommentsOf(type).flatMap((comments) => comments.tags);
    const has = (name: string): boolean => tags.some((tag) => tag.name === name);
    const isRoot = this.tree.isControllerGen && this.roots().some((each) => each.type.declaration === type.declaration);
    if (!isRoot && !has('genclient')) return undefined;
    const isCluster = has('genclient:nonNamespaced') || (isRoot && resourceSettingsOf(type).scope?.value === 'Cluster');
    const hasStatus = this.fieldsOf(type)?.some(({ name }) => name === 'Status') ?? false;
    const subresources = tags.flatMap(
      ({ name, value }) => (name === 'genclient:method' && /\bsubresource=([^,]+)/.exec(value)?.[1]) || [],
    );
    if (hasStatus && !has('genclient:noStatus')) subresources.push('status');
    return { isNamespaced: !isCluster, hasStatus, subresources: [...new Set(subresources)].sort() };
  }

  private needsOne(type: NamedType, target: Target): boolean {
    const actual = underlying(type);
    if (actual.kind === 'unknown' && OPAQUE.test(`${actual.importPath}.${actual.name}`)) return false;
    // Where its definition is out of sight, a struct that uses it as it is shows that it needs none.
    return this.fieldsOf(type)?.some(hasJsonTag) ?? !this.tree.references().has(qualified(target.apiPath, type.name));
  }

  private rootsIn(goPackage: GoPackage): DeclaredType[] {
    const types = definedTypesOf(goPackage);
    if (!this.tree.isControllerGen) return types.filter(hasApplyVerb);
    const marker = 'kubebuilder:ac:generate';
    const isOn = (text: string | undefined): boolean | undefined => (text === undefined ? text : !/=false/.test(text));
    const ofPackage = goPackage.generatorFiles
      .flatMap((file) => (file.includes(marker) ? named(markersIn(file).all, marker) : []))
      .find(({ attachment }) => attachment.controllerGen?.target === 'package');
    return types.filter((type) => {
      if (!isOn((typeMarkers(type, 'controllerGen', marker)[0] ?? ofPackage)?.text)) return false;
      const actual = underlying(this.types.named(type));
      const embeds = (name: string): boolean =>
        actual.kind === 'struct' && actual.fields.some((each) => isMeta(each, name));
      return embeds('TypeMeta') && embeds('ObjectMeta');
    });
  }
}

function hasApplyVerb(type: DeclaredType): boolean {
  if (!type.file.includes('+genclient') || !hasGenclient(type)) return false;
  return allowsVerb(type, 'apply') || allowsVerb(type, 'applyStatus');
}

function byLowerCase(a: string, b: string): number {
  return a.toLowerCase() < b.toLowerCase() ? -1 : 1;
}
