// The validator's refusals of a list, on its markers and with their fixes. They need no Kind to use the list yet.
import { unfoldPart } from '../../api/crd/nodes.js';
import { placesOf, type Schema } from '../../api/schema/index.js';
import type { MarkerSetting } from '../../api/schema/keywords.js';
import { generatorHas } from '../../api/schema/releases.js';
import type { Scope } from '../../api/schema/scope.js';
import { schemaJsonOf } from '../../api/verdict/derived.js';
import { LIST_KEYS, LIST_TYPE, listRefusals } from '../../api/verdict/lists.js';
import { messageOf, type Refusal } from '../../api/verdict/refusal.js';
import { withDependencies } from '../../api/with-dependencies.js';
import { listOf, type JsonRecord } from '../../base/json.js';
import { linesAbove } from '../../refactor/comment-edits.js';
import { rewriting } from '../markers/marker-rule.js';
import { meantProperty } from './meant-property.js';
import { schemaRule, stated, type ScopeFinding } from './scopes.js';

export function isScalar(schema: Schema): boolean {
  return !schema.opaque && schema.type !== 'object' && schema.type !== 'array';
}

function jsonOf({ project, file, schema }: Scope): JsonRecord {
  return schemaJsonOf(unfoldPart(withDependencies(project, file), file, schema));
}

function refusalAt(keyword: string, json: JsonRecord): Refusal | undefined {
  return [...listRefusals(json)].find(({ path }) => path[0] === keyword);
}

export const listType = schemaRule('list-type', 'A listType does not suit the items of the list.', (scope) => {
  const setting = stated(scope, LIST_TYPE);
  const refusal = (setting?.value === 'set' || setting?.value === 'map') && refusalAt(LIST_TYPE, jsonOf(scope));
  if (!refusal || isOverridden(scope)) return undefined;
  return { span: setting.origin.marker, severity: 'error', message: messageOf(refusal, true) };
});

/** Whether each field of a named list gives it another list type. */
function isOverridden({ project, file, node, schema }: Scope): boolean {
  const places = generatorHas(file, 'fieldListTypeWins') ? placesOf(project, file, node) : [];
  return places.length > 0 && places.every((place) => place.schema.get(LIST_TYPE) !== schema.get(LIST_TYPE));
}

export const listMapKey = schemaRule('list-map-key', 'A listMapKey cannot identify the items of its list.', (scope) => {
  const keys = scope.settings.filter(({ keyword }) => keyword === LIST_KEYS);
  const [first] = keys;
  if (!first || !scope.schema.items) return undefined;
  const type = stated(scope, LIST_TYPE)?.value;
  if (type === 'map') return findingOnKeys(scope, keys);
  if (type !== undefined && type !== 'set' && type !== 'atomic') return undefined;
  const { marker } = first.origin;
  const asMap = { ...jsonOf(scope), [LIST_TYPE]: 'map' };
  const isSound = !type && scope.schema.items.members && [...listRefusals(asMap)].length === 0;
  const edits = [linesAbove(scope.file, marker.start, ['// +listType=map'])];
  return {
    span: marker,
    severity: 'error',
    message:
      'listMapKey needs +listType=map on the same declaration, or controller-gen fails. Add that, or remove the key.',
    fix: isSound ? { title: 'Add +listType=map', edits } : undefined,
  };
});

function findingOnKeys(scope: Scope, keys: readonly MarkerSetting[]): ScopeFinding | undefined {
  const json = jsonOf(scope);
  const refusal = refusalAt(LIST_KEYS, json);
  const name = listOf(json[LIST_KEYS])[Number(refusal?.path[1])];
  const { marker } = keys.findLast(({ value }) => value === name)?.origin ?? {};
  const { items } = scope.schema;
  if (!refusal || !marker || !items || typeof name !== 'string') return undefined;
  const span = marker.value ?? marker;
  const property = items.properties?.get(name);
  if (property) {
    const { declared } = property;
    const related = declared && [{ file: declared.file, span: declared.field.name, message: 'The key field.' }];
    return { span, severity: 'error', message: messageOf(refusal, true), related };
  }
  const { advice, certain } = meantProperty(items, name);
  const isUsable = certain?.required && isScalar(certain.schema) && !keys.some(({ value }) => value === certain.name);
  const text = certain?.name ?? '';
  return {
    span,
    severity: 'error',
    message: messageOf({ ...refusal, goRemedy: advice }, true),
    fix: isUsable ? rewriting(marker, scope.markers, `Change to ${text}`, { ...span, text }) : undefined,
  };
}
