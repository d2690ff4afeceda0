import { listOf, recordAt, type JsonRecord } from '../../base/json.js';
import { memoizeWeakly } from '../../base/memoize.js';
import { accumulates, type Keyword, type Setting } from '../schema/keywords.js';
import { Schema } from '../schema/schema.js';
import { PARTIAL, propertiesIn } from './refusal.js';

const NESTED = new Set(['properties', 'required', 'items', 'additionalProperties', 'allOf', 'oneOf', 'not', PARTIAL]);

/** A schema as a CRD has it, in the form in which CEL and defaults are checked. Its branches are left out. */
export const schemaOfJson = memoizeWeakly((json: JsonRecord): Schema => {
  const settings = Object.entries(json)
    .filter(([keyword, value]) => !NESTED.has(keyword) && value !== null)
    .flatMap(([keyword, value]) =>
      (accumulates(keyword as Keyword) ? listOf(value) : [value]).map((each) => ({ keyword, value: each }) as Setting),
    );
  const [items, values] = [recordAt(json, 'items'), recordAt(json, 'additionalProperties')];
  const properties = (): [string, { name: string; required: boolean; schema: Schema }][] =>
    propertiesIn(json).map(([name, each]) => [
      name,
      { name, required: listOf(json['required']).includes(name), schema: schemaOfJson(each) },
    ]);
  const complete = !json[PARTIAL] && json['additionalProperties'] !== true;
  return new Schema({
    settings,
    opaque: !!json[PARTIAL],
    items: items && (() => schemaOfJson(items)),
    values: values && (() => schemaOfJson(values)),
    members:
      json['type'] === 'object' && !values
        ? () => ({ properties: new Map(properties()), inlined: [], complete })
        : undefined,
  });
});
