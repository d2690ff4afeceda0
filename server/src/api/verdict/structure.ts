// What the API server asks of a schema for it to be structural: every value has a type, in one place.
import { isDeepStrictEqual } from 'node:util';
import { isRecord, listOf, recordAt, type JsonRecord } from '../../base/json.js';
import { memoizeRecent, memoizeWeakly } from '../../base/memoize.js';
import { EMBEDDED, INT_OR_STRING, keywordRefusals, PRESERVES, shapeRefusals } from './keywords.js';
import { RULES } from '../crd/flatten.js';
import { LIST_KEYS, LIST_TYPE, MAP_TYPE } from './lists.js';
import { below, isNonZero, isSet, PARTIAL, propertiesIn, recordsIn, refusal } from './refusal.js';
import type { Path, Refusal } from './refusal.js';

const INTEGER_OR_STRING = [{ type: 'integer' }, { type: 'string' }];
const RESOURCE_FIELDS = { apiVersion: 'string', kind: 'string', metadata: 'object' };
const ANYWHERE_BUT_BRANCHES = ['type', 'title', 'description', 'nullable', PRESERVES, EMBEDDED, INT_OR_STRING];
const NOT_AT_ROOT_WITH_STATUS = ['default', 'enum', 'minProperties', 'maxProperties', 'allOf', 'anyOf', 'oneOf', 'not'];
/** For these, any value counts, and for the others only one that is not zero. */
const HELD_BY_POINTER = /^(default|additionalProperties|not|(min|max)[a-zA-Z]+|multipleOf|x-kubernetes-\w+-type)$/;

function has(schema: JsonRecord, keyword: string): boolean {
  return HELD_BY_POINTER.test(keyword) ? isSet(schema[keyword]) : isNonZero(schema[keyword]);
}

/** The schemas of the values inside a value. */
export function childrenOf(schema: JsonRecord): [Path, JsonRecord][] {
  const children = propertiesIn(schema).map(([name, each]): [Path, JsonRecord] => [['properties', name], each]);
  for (const key of ['items', 'additionalProperties']) {
    const child = schema[key];
    if (isRecord(child)) children.push([[key], child]);
  }
  return children;
}

/** The schemas that add constraints to the same value. */
function branchesOf(schema: JsonRecord): [Path, JsonRecord][] {
  const branches = ['allOf', 'anyOf', 'oneOf'].flatMap((key) =>
    recordsIn(schema[key]).map(([index, branch]): [Path, JsonRecord] => [[key, index], branch]),
  );
  return isRecord(schema['not']) ? [...branches, [['not'], schema['not']]] : branches;
}

export function* rootRefusals(root: JsonRecord, hasStatus: boolean): Generator<Refusal> {
  yield* treeRefusals(root);
  if (root['type'] ? root['type'] !== 'object' : root[INT_OR_STRING])
    yield refusal(['type'], 'The root of the schema is not an object', 'Give it the type object.');
  if (root['nullable']) yield refusal(['nullable'], 'The root of the schema is nullable', 'Remove that.');
  if (has(root, 'additionalProperties') && !has(root, 'properties'))
    yield refusal(['additionalProperties'], 'The root of the schema has additionalProperties', 'Move it to a field.');
  for (const keyword of hasStatus ? [...NOT_AT_ROOT_WITH_STATUS, EMBEDDED, MAP_TYPE] : [])
    if (has(root, keyword))
      yield refusal([keyword], `With a status subresource, the root cannot have ${keyword}`, 'Move it to the spec.');
  if (!root[EMBEDDED]) yield* resourceRefusals(root);
  for (const [name, field] of propertiesIn(root).filter(([each]) => Object.hasOwn(RESOURCE_FIELDS, each)))
    for (const path of pathsTo('default', field))
      yield refusal(['properties', name, ...path], `There is a default in the ${name} of the object`, 'Remove it.');
  yield* below(['properties', 'metadata'], metadataRefusals(recordAt(root, 'properties', 'metadata') ?? {}));
  for (const [path, branch] of branchesOf(root)) yield* below(path, unspecifiedIn(branch, root));
}

/** A type that a CRD has in many places is judged once. */
const treeRefusals = memoizeWeakly((schema: JsonRecord): Refusal[] =>
  schema['properties'] || schema['items'] || schema['additionalProperties']
    ? refusalsIn(schema)
    : leafRefusals(JSON.stringify(schema)),
);

/** Most schemas are alike leaves, and an edit changes one of them at most. */
const leafRefusals = memoizeRecent((text: string) => refusalsIn(JSON.parse(text) as JsonRecord));

function refusalsIn(schema: JsonRecord): Refusal[] {
  const malformed = shapeRefusals(schema);
  if (malformed.length > 0) return malformed;
  return [
    ...keywordRefusals(schema),
    ...typeRefusals(schema),
    ...branchRefusals(schema, true),
    ...childrenOf(schema).flatMap(([path, child]) => below(path, treeRefusals(child))),
  ];
}

function* typeRefusals(schema: JsonRecord): Generator<Refusal> {
  const { type } = schema;
  if (schema[INT_OR_STRING] && (schema[PRESERVES] || schema[EMBEDDED])) {
    const other = schema[PRESERVES] ? PRESERVES : EMBEDDED;
    yield refusal([other], `An integer or string cannot have ${other}`, 'Remove one of the two.');
  }
  if (schema[PARTIAL]) return;
  if (type === 'array' && !isSet(schema['items']))
    yield refusal(['type'], 'The list has no schema for its items', 'Add items.', 'Use a slice, without Schemaless.');
  if (schema[EMBEDDED]) yield* embeddedRefusals(schema);
  else if (!type && !schema[INT_OR_STRING] && !schema[PRESERVES] && !schema['$ref'])
    yield refusal(
      ['type'],
      'The schema has no type here',
      `Add a type, or ${PRESERVES}: true.`,
      'Add +kubebuilder:pruning:PreserveUnknownFields, or a +kubebuilder:validation:Type.',
    );
}

function* embeddedRefusals(schema: JsonRecord): Generator<Refusal> {
  const refused = (problem: string, remedy: string, goRemedy: string): Refusal =>
    refusal([EMBEDDED], `An embedded resource ${problem}`, remedy, goRemedy);
  const useRaw = 'Use runtime.RawExtension, or remove the marker.';
  if (schema['type'] !== 'object') yield refused('must have the type object', 'Add type: object.', useRaw);
  else if (has(schema, 'additionalProperties'))
    yield refused('cannot be a map', 'Remove additionalProperties.', useRaw);
  else if (!schema[PRESERVES] && !has(schema, 'properties'))
    yield refused(
      'must have properties or keep unknown fields',
      `Add properties, or ${PRESERVES}: true.`,
      'Add +kubebuilder:pruning:PreserveUnknownFields.',
    );
  yield* resourceRefusals(schema);
}

/** For the fields that every Kubernetes object has. */
function* resourceRefusals(resource: JsonRecord): Generator<Refusal> {
  for (const [name, type] of Object.entries(RESOURCE_FIELDS)) {
    const field = recordAt(resource, 'properties', name);
    if (field && !field[PARTIAL] && field['type'] !== type)
      yield refusal(['properties', name], `The ${name} of a resource must have the type ${type}`, 'Change its type.');
    for (const path of field ? pathsTo(EMBEDDED, field) : [])
      yield refusal(['properties', name, ...path], `There is an embedded resource in the ${name}`, 'Remove that.');
  }
}

function pathsTo(keyword: string, schema: JsonRecord): Path[] {
  const inner = childrenOf(schema).flatMap(([path, child]) =>
    pathsTo(keyword, child).map((rest) => [...path, ...rest]),
  );
  return has(schema, keyword) ? [[keyword], ...inner] : inner;
}

function* metadataRefusals(metadata: JsonRecord): Generator<Refusal> {
  const isIgnored = (keyword: string): boolean => /^(type|default|properties|example|externalDocs)$/.test(keyword);
  const paths = [
    ...Object.keys(metadata).flatMap((keyword) => (has(metadata, keyword) && !isIgnored(keyword) ? [[keyword]] : [])),
    ...propertiesIn(metadata).flatMap(([name]) => (/^(name|generateName)$/.test(name) ? [] : [['properties', name]])),
  ];
  for (const path of paths)
    yield refusal(path, `A schema may restrict only name and generateName in the metadata`, `Remove ${path.at(-1)}.`);
}

/** The one branch that may state types is that of an integer or string, alone or first in `allOf`. */
function* branchRefusals(schema: JsonRecord, mayBeIntOrString: boolean, isBranch = false): Generator<Refusal> {
  const isExempt =
    mayBeIntOrString && !!schema['anyOf'] && isDeepStrictEqual(listOf(schema['anyOf']), INTEGER_OR_STRING);
  for (const [path, branch] of branchesOf(schema)) {
    if (isExempt && path[0] === 'anyOf') continue;
    yield* below(path, nestedRefusals(branch, String(path[0]), !isBranch && path.join() === 'allOf,0'));
  }
}

function* nestedRefusals(schema: JsonRecord, junctor: string, mayBeIntOrString: boolean): Generator<Refusal> {
  const forbidden = [
    ...ANYWHERE_BUT_BRANCHES,
    'default',
    'additionalProperties',
    LIST_TYPE,
    LIST_KEYS,
    MAP_TYPE,
    RULES,
  ];
  const misplaced = forbidden.filter((keyword) => has(schema, keyword));
  for (const keyword of misplaced)
    yield refusal(
      [keyword],
      `There is ${keyword} inside ${junctor}`,
      `Move it out of ${junctor}.`,
      'controller-gen puts it there when both a field and its type set it. Keep one of the two.',
    );
  const malformed = shapeRefusals(schema);
  yield* misplaced.length + malformed.length > 0 ? malformed : keywordRefusals(schema);
  if (recordAt(schema, 'properties', 'metadata'))
    yield refusal(['properties', 'metadata'], `There is metadata inside ${junctor}`, `Move it out of ${junctor}.`);
  yield* branchRefusals(schema, mayBeIntOrString, true);
  for (const [path, child] of childrenOf(schema))
    if (path[0] !== 'additionalProperties') yield* below(path, nestedRefusals(child, junctor, false));
}

/** A branch may only restrict what the schema itself has. The server looks for this in the root's branches alone. */
function* unspecifiedIn(branch: JsonRecord, schema: JsonRecord): Generator<Refusal> {
  for (const [path, inner] of branchesOf(branch)) yield* below(path, unspecifiedIn(inner, schema));
  for (const [path, child] of childrenOf(branch).filter(([[key]]) => key !== 'additionalProperties')) {
    const own = recordAt(schema, ...path.map(String));
    if (own) yield* below(path, unspecifiedIn(child, own));
    else
      yield refusal(path, `${path.at(-1)} is only in a branch of the schema`, 'Declare it in the schema itself too.');
  }
}
