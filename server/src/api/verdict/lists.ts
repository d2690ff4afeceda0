// What the API server asks of a list's type, its keys and its items.
import { listOf, recordAt, type JsonRecord } from '../../base/json.js';
import { IN_PROPERTIES, isSet, PARTIAL, refusal, textOf, type Refusal } from './refusal.js';
import { choiceRefusals } from './versions.js';

export const LIST_TYPE = 'x-kubernetes-list-type';
export const LIST_KEYS = 'x-kubernetes-list-map-keys';
export const MAP_TYPE = 'x-kubernetes-map-type';

export function* listRefusals(schema: JsonRecord): Generator<Refusal> {
  const [listType, items] = [schema[LIST_TYPE], recordAt(schema, 'items')];
  const keys = listOf(schema[LIST_KEYS]).map(textOf);
  const refused = (problem: string, remedy: string, goRemedy?: string): Refusal =>
    refusal([LIST_TYPE], problem, remedy, goRemedy);
  if (schema['uniqueItems'] === true)
    yield refusal(
      ['uniqueItems'],
      'uniqueItems takes quadratic time to check',
      `Use ${LIST_TYPE}: set, or map with a key, which also refuse duplicates.`,
      'Use +listType=set, or +listType=map with a key, which also refuse duplicates.',
    );
  yield* choiceRefusals(LIST_TYPE, 'list type', listType, ['atomic', 'set', 'map']);
  if (schema[PARTIAL]) return;
  if (keys.length > 0 && listType !== 'map')
    yield refusal([LIST_KEYS], 'The list has keys, but its list type is not map', 'Make it map, or remove the keys.');
  if (isSet(listType) && schema['type'] !== 'array') yield refused('Only a list can have a list type', 'Remove it.');
  else if (!items || (listType !== 'set' && listType !== 'map')) return;
  else if (listType === 'map' && !items[PARTIAL] && items['type'] !== 'object')
    yield refused('The items of a list of type map must be objects, and these are not', 'Use the type set or atomic.');
  else if (listType === 'map' && keys.length === 0)
    yield refused(
      'A list of type map has no key here',
      `Add ${LIST_KEYS}.`,
      'Add +listMapKey with the JSON name of the field that tells the items apart.',
    );
  else if (items['nullable'])
    yield refused(
      `The items are nullable, which those of a ${listType} may not be`,
      'Remove nullable from them.',
      'Use a slice of values instead of pointers, without +nullable.',
    );
  else if (listType === 'set' && keys.length === 0 && isGranular(items))
    yield refused(
      'The items of a set must be scalar or atomic, and these are neither',
      'Use the list type map with a key, or atomic, or make the items atomic.',
      'Use listType=map with a key or listType=atomic, or mark the item type atomic.',
    );
  if (listType === 'map' && items && (items[PARTIAL] ?? items['type'] === 'object')) yield* keyRefusals(keys, items);
}

function isGranular(items: JsonRecord): boolean {
  if (items[PARTIAL] && items[PARTIAL] !== IN_PROPERTIES) return false;
  return items['type'] === 'object' ? items[MAP_TYPE] !== 'atomic' : (items[LIST_TYPE] ?? 'atomic') !== 'atomic';
}

function* keyRefusals(keys: readonly string[], items: JsonRecord): Generator<Refusal> {
  for (const [index, name] of keys.entries()) {
    const key = recordAt(items, 'properties', name);
    const refused = (problem: string, remedy: string, goRemedy?: string): Refusal =>
      refusal([LIST_KEYS, index], problem, remedy, goRemedy);
    if (keys.indexOf(name) < index) yield refused(`The key ${name} is given twice`, 'Remove one.');
    else if (!key) {
      if (!items[PARTIAL]) yield refused(`The items have no field with the JSON name "${name}"`, 'Name one of theirs.');
    } else if (key['type'] === 'object' || key['type'] === 'array')
      yield refused(`The key ${name} is not a scalar`, 'Choose another field.');
    else if (key['nullable'])
      yield refused(`The key ${name} is nullable`, 'Remove nullable from it.', 'Remove +nullable from the field.');
    else if (!listOf(items['required']).includes(name) && !isSet(key['default']))
      yield refused(
        `The key ${name} is optional and has no default`,
        'Add it to required, or give it a default.',
        'Mark the field +required, or give it a default.',
      );
  }
}
