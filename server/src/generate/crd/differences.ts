import { isDeepStrictEqual } from 'node:util';
import type { Field, TypeDeclaration } from '../../syntax/go/ast.js';
import { listOf, recordAt, type Json, type JsonRecord } from '../../base/json.js';
import type { Location, SourceFile } from '../../workspace/source-file.js';
import { isInDependency } from '../../api/dependencies.js';
import { generatorProfileOf } from '../../api/generator-profile.js';
import { markersIn } from '../../api/markers.js';
import { nameLocation } from '../../go/package.js';
import type { Keyword } from '../../api/schema/keywords.js';
import { markersNamed, type Crd, type CrdVersion } from '../../api/crd/definition.js';
import {
  hidesKeywords,
  mayBeInlined,
  overlaid,
  propertiesOf,
  versionIn,
  versionNamesIn,
} from '../../api/crd/document.js';
import { keywordsOn } from '../../api/crd/flatten.js';
import type { CrdOptions } from '../../api/crd/invocations.js';
import { isObjectMeta, type CrdNode } from '../../api/crd/nodes.js';

/** One thing that a committed CRD has differently, at the Go declaration or marker that decides it. */
export interface Difference extends Location {
  /** `added` and `removed` are properties, as the Go types have changed; a `setting` is outside the schema. */
  readonly change: 'added' | 'removed' | 'keyword' | 'setting';
  /** Such as `.spec.ports[*].name`. */
  readonly path: string;
  readonly key: string;
  readonly derived?: Json;
  readonly committed?: Json;
  /** For an added property: the struct that holds it keeps unknown fields. */
  readonly isPreserved?: boolean;
}

interface Found {
  readonly kindFile: SourceFile;
  readonly options: CrdOptions;
  readonly differences: Difference[];
}

const INT_OR_STRING = 'x-kubernetes-int-or-string';
const STRUCTURE = new Set(['description', 'properties', 'required', 'items', 'additionalProperties']);

/** The marker behind each setting. The plural and the scope are compared with every other layer's, not here. */
const VERSION_MARKERS = {
  additionalPrinterColumns: 'printcolumn',
  selectableFields: 'selectablefield',
  subresources: 'subresource:status',
  served: 'unservedversion',
  deprecated: 'deprecatedversion',
  deprecationWarning: 'deprecatedversion',
};

/** Leaves out descriptions, versions that only one side has, and whatever rests on a type that cannot be read. */
export function differencesFrom(crd: Crd, committed: Json): Difference[] {
  const found: Found = {
    kindFile: crd.source.versions[0].type.file,
    options: crd.source.invocation ?? {},
    differences: [],
  };
  const compareSetting = (version: CrdVersion, marker: string, key: string, derived?: Json, other?: Json): void => {
    if (isDeepStrictEqual(derived, other) || hasDeadMarker(version.type.file, version.type.declaration)) return;
    const span = markersNamed(version.type, marker)[0] ?? version.type.declaration.name;
    found.differences.push({
      file: version.type.file,
      span,
      change: 'setting',
      path: '',
      key,
      derived,
      committed: other,
    });
  };
  const hasSameVersions =
    versionNamesIn(committed).length === crd.versions.length &&
    crd.versions.every(({ name }) => versionIn(committed, name));
  for (const version of crd.versions) {
    const theirs = versionIn(committed, version.name);
    const schema = recordAt(theirs, 'schema', 'openAPIV3Schema');
    if (!theirs || !schema) continue;
    compare(version.root, schema, '', nameLocation(version.type), found);
    for (const [key, marker] of Object.entries(VERSION_MARKERS))
      compareSetting(version, marker, key, version.settings[key], theirs[key]);
    if (hasSameVersions)
      compareSetting(version, 'storageversion', 'storage', version.settings['storage'], theirs['storage']);
  }
  // Where several versions have a resource marker, the generator takes them in no fixed order.
  const [naming = crd.versions[0], ...rivals] = crd.versions.filter(({ type }) => markersNamed(type, 'resource')[0]);
  const names = recordAt(committed, 'spec', 'names');
  const isSameResource =
    crd.scope === recordAt(committed, 'spec')?.['scope'] && crd.names['plural'] === names?.['plural'];
  for (const key of ['shortNames', 'categories', 'singular'])
    if (naming && rivals.length === 0 && isSameResource)
      compareSetting(naming, 'resource', key, crd.names[key], names?.[key]);
  return found.differences;
}

function compare(node: CrdNode, theirs: JsonRecord, path: string, outer: Location, found: Found): void {
  if (node.isCut) return;
  const { declared, schema } = node;
  const at = declared && !isInDependency(declared.file) ? { file: declared.file, span: declared.field.name } : outer;
  const known = node.unread ? keywordsOn(schema, declared) : node.keywords;
  const ours = node.unread || hidesKeywords(node) ? overlaid(theirs, known) : known;
  const keys = Object.keys(ours).concat(Object.keys(theirs).filter((key) => !(key in ours)));
  // Which types a patched generator knows has changed over time; the others get there by markers.
  const isPatched = schema.wellKnown && ours[INT_OR_STRING] && theirs[INT_OR_STRING];
  const differing = keys.filter(
    (key) =>
      !STRUCTURE.has(key) &&
      !(isPatched && (key === 'type' || key === 'anyOf')) &&
      ours[key] !== theirs[key] &&
      !isDeepStrictEqual(ours[key], theirs[key]),
  );
  // With another type, all else differs too.
  for (const key of differing.includes('type') ? ['type'] : differing) {
    if (mayBeMisspelt(node) || mixesReleases(node, found.kindFile)) break;
    const place = placeOfKeyword(node, key, theirs[key]) ?? at;
    found.differences.push({ ...place, change: 'keyword', path, key, derived: ours[key], committed: theirs[key] });
  }
  if (node.unread || isObjectMeta(node) || differing.includes('type')) return;

  const [items, values] = [recordAt(theirs, 'items'), recordAt(theirs, 'additionalProperties')];
  if (node.items && items) compare(node.items, items, `${path}[*]`, at, found);
  if (node.values && values) compare(node.values, values, `${path}.*`, at, found);
  if (node.properties || theirs['properties']) compareProperties(node, theirs, path, at, found);
}

function compareProperties(node: CrdNode, theirs: JsonRecord, path: string, at: Location, found: Found): void {
  const required = listOf(theirs['required']);
  for (const [key, child] of propertiesOf(node, found.options)) {
    // The API server keeps these at the root, whatever the schema says.
    if (!child.declared || (!path && /^(apiVersion|kind|metadata)$/.test(key))) continue;
    const { file, field } = child.declared;
    const own = isInDependency(file) ? at : { file, span: field.name };
    const place = { file: own.file, span: own.span, path: `${path}.${key}` };
    const other = recordAt(theirs, 'properties', key);
    const isPreserved = theirs['x-kubernetes-preserve-unknown-fields'] === true;
    if (!other) found.differences.push({ ...place, change: 'added', key, isPreserved });
    else if (child.required !== required.includes(key) && !hasDeadMarker(file, field))
      found.differences.push({
        ...place,
        change: 'keyword',
        key: 'required',
        derived: child.required,
        committed: !child.required,
      });
    if (other) compare(child, other, place.path, at, found);
  }
  const struct = node.schema.namedTypes.findLast(({ file }) => !isInDependency(file));
  for (const key of Object.keys(recordAt(theirs, 'properties') ?? {})) {
    if (node.properties?.has(key) || mayBeInlined(node, key)) continue;
    const place = struct ? nameLocation(struct) : at;
    found.differences.push({
      ...place,
      change: 'removed',
      path: `${path}.${key}`,
      key,
      committed: required.includes(key),
    });
  }
}

/** The CRD may be right and the marker misspelt or misplaced, which the marker rules report. */
function hasDeadMarker(file: SourceFile, node: TypeDeclaration | Field): boolean {
  return markersIn(file)
    .on(node, 'controllerGen')
    .some(({ text, readBy, takenFor }) => readBy.length === 0 && !takenFor && /^\+\s*kube/i.test(text));
}

/** Markers are read by the release that their own module uses, though the Kind's generator reads them all. */
function mixesReleases({ declared, schema }: CrdNode, user: SourceFile): boolean {
  const { version } = generatorProfileOf(user);
  return [declared ?? [], schema.namedTypes].flat().some(({ file }) => generatorProfileOf(file).version !== version);
}

function mayBeMisspelt({ declared, schema }: CrdNode): boolean {
  return (
    (!!declared && hasDeadMarker(declared.file, declared.field)) ||
    schema.namedTypes.some(({ file, declaration }) => hasDeadMarker(file, declaration))
  );
}

/** Of a list of rules, the first that the CRD lacks. */
function placeOfKeyword({ schema }: CrdNode, key: string, committed: Json | undefined): Location | undefined {
  const origin = schema
    .settingsOf(key as Keyword)
    .find(({ value }) => !listOf(committed).some((each) => isDeepStrictEqual(each, value)))?.origin;
  return origin && !isInDependency(origin.file) ? { file: origin.file, span: origin.marker } : undefined;
}
