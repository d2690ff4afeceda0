// Puts a derived CRD to the validator, and finds the marker or field behind each refusal.
import { listOf, recordAt, type JsonRecord } from '../../base/json.js';
import { memoizeWeakly } from '../../base/memoize.js';
import type { Span } from '../../base/span.js';
import { nameLocation } from '../../go/package.js';
import type { Location } from '../../workspace/source-file.js';
import { markersNamed, type Crd, type CrdVersion } from '../crd/definition.js';
import { hidesKeywords, manifestOf } from '../crd/document.js';
import { originOfRule, RULES } from '../crd/flatten.js';
import { isObjectMeta, type CrdNode } from '../crd/nodes.js';
import { isInDependency } from '../dependencies.js';
import type { KindType } from '../kind-types.js';
import { markersIn, named, type Marker } from '../markers.js';
import type { Origin } from '../schema/keywords.js';
import { IN_PROPERTIES, PARTIAL, textOf, type Path, type Refusal } from './refusal.js';

/** A refusal at its cause in the Go code. */
export interface PlacedRefusal extends Location, Refusal {
  /** The marker at fault, if it is one. */
  readonly marker?: Marker;
}

const writtenRules = new WeakSet<JsonRecord>();

/** Whether an XValidation marker of the workspace spells out an entry of x-kubernetes-validations. */
export function isOnMarker(rule: JsonRecord): boolean {
  return writtenRules.has(rule);
}

/** A node's schema without descriptions. Like the nodes, it is shared by all uses of a struct. */
export const schemaJsonOf = memoizeWeakly((node: CrdNode): JsonRecord => {
  const { keywords, properties, items, values, schema } = node;
  const json = { ...keywords };
  if ((schema.opaque && !schema.isSchemaless) || hidesKeywords(node)) json[PARTIAL] = true;
  // What a nested ObjectMeta holds depends on an option of the generator.
  else if (isObjectMeta(node)) json[PARTIAL] = IN_PROPERTIES;
  for (const { value, origin } of keywords[RULES] ? schema.settingsOf(RULES) : [])
    if (origin && !isInDependency(origin.file)) writtenRules.add(value);
  if (properties?.size) {
    json['properties'] = Object.fromEntries([...properties].map(([name, each]) => [name, schemaJsonOf(each)]));
    json['required'] = [...properties].flatMap(([name, { required }]) => (required ? name : []));
  }
  if (items) json['items'] = schemaJsonOf(items);
  if (values) json['additionalProperties'] = schemaJsonOf(values);
  return json;
});

export function placedRefusalsOf(crd: Crd, judge: (json: JsonRecord) => Refusal[]): PlacedRefusal[] {
  const json = manifestOf(crd, ({ root }) => schemaJsonOf(root));
  return judge(json).flatMap((refusal) => {
    const [, part, index, ...rest] = refusal.path;
    const version = part === 'versions' ? crd.versions[Number(index)] : undefined;
    if (version && rest[0] === 'schema') return inSchema(version, { ...refusal, path: rest.slice(2) });
    return { ...refusal, ...(version ? inVersion(version.type, rest) : inDefinition(crd, refusal.path)) };
  });
}

type Place = Pick<PlacedRefusal, 'file' | 'span' | 'marker'>;

/** On the marker's argument, if it has that one. */
function on({ file, marker }: Origin, argument?: string | number): Place {
  const { start, end }: Span = marker.args.get(String(argument))?.value ?? marker;
  return { file, marker, span: { start, end } };
}

function onKind(type: KindType, name: string, index: number, argument?: string | number): Place {
  const marker = markersNamed(type, name).at(index);
  return marker ? on({ file: type.file, marker }, argument) : nameLocation(type);
}

function onPackage(type: KindType, name: string): Place | undefined {
  for (const file of type.package.files.filter((each) => each.includes(`+${name}`)))
    for (const marker of named(markersIn(file).all, name)) return on({ file, marker });
  return undefined;
}

const RESOURCE_ARGUMENTS: Record<string, string> = { plural: 'path', shortNames: 'shortName' };

function inDefinition({ source }: Crd, [top, part, key = '']: Path): Place {
  const types = source.versions.map(({ type }) => type);
  const [first] = source.versions;
  const lastWith = (
    name: string,
    test: (marker: Marker) => boolean,
    argument: string | number = '',
  ): Place | undefined =>
    types
      .flatMap((type) =>
        markersNamed(type, name)
          .filter(test)
          .map((marker) => on({ file: type.file, marker }, argument)),
      )
      .at(-1);
  const argument = part === 'scope' ? part : (RESOURCE_ARGUMENTS[key] ?? String(key));
  const found =
    top === 'metadata'
      ? lastWith('metadata', ({ text }) => text.includes(`${key}=`), part)
      : part === 'group'
        ? onPackage(first.type, 'groupName')
        : lastWith('resource', ({ args }) => args.has(argument), argument);
  return found ?? nameLocation(first.type);
}

function inVersion(type: KindType, [key, index, argument]: Path): Place {
  const written = argument === 'jsonPath' ? 'JSONPath' : argument;
  switch (key) {
    case 'name':
      return (
        onPackage(type, 'versionName') ?? { file: type.file, span: type.file.go.packageClause ?? type.declaration.name }
      );
    case 'additionalPrinterColumns':
      return onKind(type, 'printcolumn', Number(index), written);
    case 'selectableFields':
      return onKind(type, 'selectablefield', Number(index), written);
    case 'deprecationWarning':
      return onKind(type, 'deprecatedversion', -1, 'warning');
    case 'storage':
      return onKind(type, 'storageversion', -1);
    default:
      return onKind(type, 'subresource:scale', -1);
  }
}

/** The nodes along a path, and what is left of it after the last. */
function nodesAlong(root: CrdNode, path: Path): [[CrdNode, ...CrdNode[]], Path] {
  const [key, name] = path;
  const child = key === 'items' ? root.items : root.properties?.get(key === 'properties' ? String(name) : '');
  const inner = key === 'additionalProperties' && path.length > 1 ? root.values : child;
  if (!inner) return [[root], path];
  const [nodes, rest] = nodesAlong(inner, path.slice(key === 'properties' ? 2 : 1));
  return [[...nodes, root], rest];
}

/** The marker that gave a node the keyword at the start of a path. */
function originAt({ schema, keywords }: CrdNode, path: Path): Origin | undefined {
  const [keyword, index] = path[0] === 'allOf' ? path.slice(2) : path;
  const value = typeof index === 'number' ? listOf(keywords[String(keyword)])[index] : undefined;
  const isMeant = (each: { keyword: string; value: unknown }): boolean =>
    each.keyword === keyword && (value === undefined || each.value === value);
  const setting =
    value === undefined || keyword === RULES ? schema.settings.find(isMeant) : schema.settings.findLast(isMeant);
  const rule = recordAt(value);
  return setting?.origin ?? (rule && originOfRule(rule));
}

function inSchema({ root, type }: CrdVersion, refusal: Refusal): PlacedRefusal {
  const [nodes, rest] = nodesAlong(root, refusal.path);
  const [node] = nodes;
  const origin = originAt(node, rest);
  if (origin && !isInDependency(origin.file)) {
    const rule = recordAt(listOf(node.keywords[RULES])[Number(rest[1])]);
    const isComposed = refusal.message && rule && originOfRule(rule);
    const message = isComposed
      ? `This marker gives the rule ${textOf(rule['rule'])}. ${refusal.message}`
      : refusal.message;
    return { ...refusal, message, ...on(origin, rest[2]) };
  }
  const { file, field } = nodes.find(({ declared }) => declared && !isInDependency(declared.file))?.declared ?? {};
  const place = file && field ? { file, span: field.type } : nameLocation(type);
  const found = node.isCut ? { ...refusal, ...RECURSIVE } : refusal;
  const foreign = nodes.find(({ declared }) => declared)?.declared;
  if (!foreign || !isInDependency(foreign.file)) return { ...found, ...place };
  const where = `${foreign.field.name.name}, in a type of another module`;
  const [problem, message] = [`${found.problem} (at ${where})`, found.message && `At ${where}: ${found.message}`];
  const goRemedy = 'Use a type of your own, or mark the field Schemaless and PreserveUnknownFields.';
  return { ...found, ...place, problem, message, goRemedy };
}

const RECURSIVE = {
  problem:
    'This type is recursive, and controller-gen writes a schema with no type at the point where it contains itself',
  goRemedy: 'Mark the field +kubebuilder:validation:Schemaless and +kubebuilder:pruning:PreserveUnknownFields.',
};
