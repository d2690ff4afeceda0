import { isList, isRecord, type Json, type JsonRecord } from '../../../base/json.js';
import { UNREAD_JSON } from '../../schema/stored.js';
import { elementOf, fieldOf, fieldsOf, type CelType } from '../types.js';
import { durationIn, timestampIn } from './time.js';
import { attempt, Boxed, PartialObject, Stop, UnorderedList, UNREAD, type Budget, type Value } from './values.js';

const BASE64 = /^[A-Za-z\d+/]*={0,2}$/;

/** A value as a rule sees it. One that does not suit its type is unread. */
export function fromJson(json: Json, type: CelType, budget: Budget): Value {
  budget.spend(1);
  const { kind, schema } = type;
  if (json === UNREAD_JSON) return UNREAD;
  if (json === null) return schema?.get('nullable') ? null : UNREAD;
  if (isList(json)) {
    if (kind !== 'list') return UNREAD;
    const items = json.map((item) => fromJson(item, elementOf(type), budget));
    return /^(set|map)$/.test(schema?.get('x-kubernetes-list-type') ?? '') ? UnorderedList.from(items) : items;
  }
  if (isRecord(json)) {
    if (kind !== 'map') return kind === 'object' ? objectOf(json, type, budget) : UNREAD;
    return new Map(Object.entries(json).map(([key, value]) => [key, fromJson(value, elementOf(type), budget)]));
  }
  if (typeof json === 'boolean') return kind === 'bool' ? json : UNREAD;
  if (typeof json === 'string') return textAs(json, type);
  if (kind === 'double') return json;
  return (kind === 'int' || kind === 'dyn') && Number.isSafeInteger(json) ? BigInt(json) : UNREAD;
}

function objectOf(record: JsonRecord, type: CelType, budget: Budget): Value {
  const object = type.schema?.members?.complete === false ? new PartialObject() : new Map<Value, Value>();
  const others = new Set(Object.keys(record));
  for (const [celName, { name, schema }] of fieldsOf(type)) {
    const value = others.delete(name) ? record[name] : undefined;
    const field = value !== undefined && value !== null && fieldOf(type, celName);
    if (field) object.set(celName, fromJson(value, field, budget));
    // A type that is out of sight may have a default.
    else if (schema.opaque) object.set(celName, UNREAD);
    else if (value === null) others.add(name);
  }
  // No rule can name these, but they count when two objects are compared.
  for (const name of others) object.set(`?${name}`, UNREAD);
  return object;
}

function textAs(text: string, { kind, schema }: CelType): Value {
  if (kind === 'string' || kind === 'dyn') return text;
  if (kind === 'bytes')
    return BASE64.test(text) ? new Boxed(kind, Buffer.from(text, 'base64').toString('latin1')) : UNREAD;
  if (kind !== 'duration' && kind !== 'timestamp') return UNREAD;
  // A schema's formats allow more spellings than CEL's functions do.
  const time = attempt(() =>
    kind === 'duration' ? durationIn(text) : timestampIn(schema?.get('format') === 'date' ? `${text}T00:00:00Z` : text),
  );
  return time instanceof Stop ? UNREAD : time;
}
