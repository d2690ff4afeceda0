import { crdPlural } from '../../catalog/plurals.js';
import { isRecord, listOf, withoutEmpty, type Json, type JsonRecord } from '../../base/json.js';
import { jsonOf } from '../../syntax/markers/values.js';
import { generatorProfileOf } from '../generator-profile.js';
import type { KindType } from '../kind-types.js';
import { named, type Marker } from '../markers.js';
import type { DeclaredType } from '../../go/package.js';
import type { Project } from '../../go/project.js';
import { crdMarkersOn } from '../schema/keywords.js';
import { lazy } from '../../base/memoize.js';
import { withGetter } from '../../base/with-getter.js';
import type { SourceFile } from '../../workspace/source-file.js';
import { failuresOf } from './failures.js';
import { unparsableMarkersIn } from './marker-failures.js';
import type { CrdOptions } from './invocations.js';
import { unfold, type CrdNode, type Fault } from './nodes.js';

const VERSION_ANNOTATION = 'controller-gen.kubebuilder.io/version';

/** The types from which one CRD is generated. */
export interface CrdSource {
  readonly group: string;
  readonly kind: string;
  readonly versions: readonly [VersionSource, ...VersionSource[]];
  readonly invocation?: CrdOptions;
  readonly committed?: SourceFile;
}

export interface VersionSource {
  readonly name: string;
  readonly type: KindType;
}

export interface CrdVersion extends VersionSource {
  /** All of its entry in `spec.versions` but the schema. */
  readonly settings: JsonRecord;
  readonly root: CrdNode;
}

/** A CRD as controller-gen derives it. */
export interface Crd {
  readonly source: CrdSource;
  readonly metadata: JsonRecord;
  readonly names: JsonRecord;
  readonly scope: Json;
  readonly versions: readonly CrdVersion[];
  readonly types: readonly DeclaredType[];
  /** Worked out when they are first read. */
  readonly faults: readonly Fault[];
}

export function markersNamed({ file, declaration }: KindType, name: string): Marker[] {
  return named(crdMarkersOn(file, declaration), `kubebuilder:${name}`);
}

function argumentsOf(type: KindType, name: string): JsonRecord[] {
  return markersNamed(type, name).map(({ args }) =>
    Object.fromEntries([...args].map(([key, { value }]) => [key, jsonOf(value)])),
  );
}

function strings(value: Json | undefined): string[] {
  return (typeof value === 'string' ? [value] : listOf(value)) as string[];
}

function resourcesOf({ versions }: CrdSource): JsonRecord[] {
  return versions.flatMap(({ type }) => argumentsOf(type, 'resource'));
}

/** Of several resource markers the last decides, except that a path and a singular outlast those that have none. */
function nameOf(source: CrdSource, key: 'path' | 'singular'): string | undefined {
  return resourcesOf(source).findLast((each) => each[key])?.[key] as string | undefined;
}

export function pluralOf(source: CrdSource): string {
  return nameOf(source, 'path') ?? crdPlural(source.kind);
}

export function deriveCrd(project: Project, source: CrdSource): Crd {
  const { group, kind, versions: all } = source;
  const kept = all.filter(({ type }) => markersNamed(type, 'skipversion').length === 0);
  const unfolded = kept
    .toSorted((a, b) => (a.name < b.name ? -1 : 1))
    .map((version) => ({ version, ...unfold(project, version.type) }));
  const versions = unfolded.map(({ version, node }) => ({
    ...version,
    settings: settingsOf(version, kept.length === 1),
    root: node,
  }));
  const faults = lazy(() => [
    ...kept.flatMap(({ type }) => failuresOf(project, type, optionsOf(source))),
    ...unfolded.flatMap((each) => each.faults),
    ...versionFaultsOf(source, versions),
    ...kept.flatMap(({ type }) => type.package.generatorFiles.flatMap(unparsableMarkersIn)),
  ]);

  const resource = resourcesOf(source).at(-1);
  const pairs = (key: string): JsonRecord =>
    Object.fromEntries(
      all
        .flatMap(({ type }) => argumentsOf(type, 'metadata').flatMap((each) => strings(each[key])))
        .map((pair) => pair.split(/=(.*)/s, 2) as [string, string]),
    );
  const labels = pairs('labels');
  const crd = {
    source,
    metadata: {
      annotations: { ...pairs('annotations'), [VERSION_ANNOTATION]: generatorProfileOf(all[0].type.file).version },
      ...(Object.keys(labels).length > 0 && { labels }),
      name: `${pluralOf(source)}.${group}`,
    },
    names: withoutEmpty({
      kind,
      listKind: `${kind}List`,
      plural: pluralOf(source),
      singular: nameOf(source, 'singular') ?? kind.toLowerCase(),
      shortNames: strings(resource?.['shortName']),
      categories: strings(resource?.['categories']),
    }),
    scope: resource?.['scope'] || 'Namespaced',
    versions,
    types: unfolded.flatMap((each) => [...each.types]),
  };
  return withGetter(crd, 'faults', faults);
}

/** What the committed CRD shows counts too, since another run may have other options. */
function optionsOf({ invocation, committed, versions }: CrdSource): CrdOptions {
  const allowsFloats = generatorProfileOf(versions[0].type.file).allowFloats || committed?.includes('type: number');
  return {
    refusesFloats: invocation?.refusesFloats && !allowsFloats,
    ignoresUnexportedFields: invocation?.ignoresUnexportedFields ?? true,
  };
}

function versionFaultsOf({ versions: [{ type }], committed }: CrdSource, versions: readonly CrdVersion[]): Fault[] {
  const countOf = (key: string): number => versions.filter(({ settings }) => settings[key]).length;
  const place = { file: type.file, span: type.declaration.name };
  // A committed CRD may have versions from elsewhere, which the rule on storage versions allows for.
  const mark = committed ? undefined : 'Put +kubebuilder:storageversion on one.';
  if (countOf('storage') !== 1)
    return [{ ...place, problem: 'exactly one version must be the storage version', remedy: mark }];
  const remedy = 'Remove +kubebuilder:unservedversion from one.';
  return countOf('served') === 0 ? [{ ...place, problem: 'no version is served', remedy }] : [];
}

function settingsOf({ name, type }: VersionSource, isOnly: boolean): JsonRecord {
  const has = (marker: string): boolean => markersNamed(type, marker).length > 0;
  const withPath = ({ JSONPath, ...others }: JsonRecord): Json => withoutEmpty({ ...others, jsonPath: JSONPath });
  const warning = argumentsOf(type, 'deprecatedversion').at(-1)?.['warning'];
  const scale = argumentsOf(type, 'subresource:scale').at(-1);
  const subresources = withoutEmpty({
    status: has('subresource:status') && {},
    scale:
      isRecord(scale) &&
      withoutEmpty({
        specReplicasPath: scale['specpath'],
        statusReplicasPath: scale['statuspath'],
        labelSelectorPath: scale['selectorpath'],
      }),
  });
  return {
    name,
    served: !has('unservedversion'),
    storage: isOnly || has('storageversion'),
    ...(warning !== undefined && { deprecationWarning: warning }),
    ...withoutEmpty({
      additionalPrinterColumns: argumentsOf(type, 'printcolumn').map(withPath),
      selectableFields: argumentsOf(type, 'selectablefield').map(withPath),
      deprecated: has('deprecatedversion'),
      // A column makes the generator write an empty `subresources`.
      subresources: (has('printcolumn') || Object.keys(subresources).length > 0) && subresources,
    }),
  };
}
