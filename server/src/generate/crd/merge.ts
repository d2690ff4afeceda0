// Merges CRDs as data. What a later step or a person added to a CRD is kept, unless the types are shown to have given it.
import { isDeepStrictEqual } from 'node:util';
import { UNREAD } from '../../api/crd/document.js';
import { RULES } from '../../api/crd/flatten.js';
import { isList, isRecord, listOf, recordAt, type Json, type JsonRecord } from '../../base/json.js';

type Value = Json | undefined;

/** A place in a CRD. */
class Place {
  constructor(
    readonly path = '',
    readonly key = '',
    /** Its key is the name of a field, and no keyword. */
    readonly isField = false,
  ) {}

  below(key: string): Place {
    return new Place(this.path ? `${this.path}.${key}` : key, key, this.is('properties'));
  }

  is(keyword: string): boolean {
    return this.key === keyword && !this.isField;
  }
}

const valueAt = (value: Value, key: string): Value =>
  isRecord(value) && Object.hasOwn(value, key) ? value[key] : undefined;
const among = (list: Value, item: Json): boolean => listOf(list).some((each) => isDeepStrictEqual(each, item));
const nameOf = (version: Json): string => valueAt(version, 'name') as string;
const byName = (list: Value): JsonRecord => Object.fromEntries(listOf(list).map((each) => [nameOf(each), each]));

function mapKeys(records: readonly Value[], valueOf: (key: string) => Value): JsonRecord {
  const keys = new Set(records.flatMap((each) => Object.keys(recordAt(each) ?? {})));
  const entries = [...keys].map((key) => [key, valueOf(key)] as const);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined)) as JsonRecord;
}

/** New versions go where the generator puts them. */
function versionsOf(current: Value, merged: JsonRecord): Json {
  const names = listOf(current).map(nameOf);
  for (const name of Object.keys(merged))
    if (!names.includes(name)) names.splice(names.findLastIndex((each) => each < name) + 1, 0, name);
  return names.flatMap((name) => merged[name] ?? []);
}

/** The path of the first difference. Formatters may change the white space of a description. */
export function firstDifference(ours: Value, theirs: Value, path = ''): string | undefined {
  if (ours === theirs) return undefined;
  if (typeof ours === 'string' && typeof theirs === 'string' && path.endsWith('description'))
    return ours.trim().replace(/\s+/g, ' ') === theirs.trim().replace(/\s+/g, ' ') ? undefined : path;
  const [left, right] = [ours, theirs].map((each) =>
    recordAt(isList(each) ? Object.fromEntries(each.entries()) : each),
  );
  if (!left || !right) return path;
  for (const key of Object.keys({ ...left, ...right })) {
    const found = firstDifference(left[key], right[key], path ? `${path}.${key}` : key);
    if (found !== undefined) return found;
  }
  return undefined;
}

export function isAlike(ours: Value, theirs: Value, key = ''): boolean {
  return firstDifference(ours, theirs, key) === undefined;
}

/** `wanted`, with the white space that `current` has in its descriptions. */
export function overwritten(current: Value, wanted: Json, key = ''): Json {
  if (current !== undefined && isAlike(current, wanted, key)) return current;
  if (isList(wanted)) return wanted.map((each, index) => overwritten(listOf(current)[index], each));
  if (!isRecord(wanted)) return wanted;
  return mapKeys([wanted], (each) => overwritten(valueAt(current, each), wanted[each] ?? null, each));
}

/** One place in the four documents of a merge. */
export interface Sides {
  /** What the types gave at the baseline, and what they give now. */
  readonly before: Value;
  readonly after: Value;
  /** The file at the baseline, and now. */
  readonly committed: Value;
  readonly current: Value;
}

/** Carries the change from `before` to `after` into the current document. */
export class Carrier {
  /** The paths at which both the types and a later step have had their say. */
  readonly conflicts: string[] = [];

  constructor(private readonly isHandWritten: boolean) {}

  carry(sides: Sides, place = new Place()): Value {
    const { before, after, committed, current } = sides;
    const isEdited = !isDeepStrictEqual(committed, current);
    if (isDeepStrictEqual(before, after) && (!isEdited || this.isHandWritten)) return current;
    if (place.is('versions') && isList(current)) {
      const merged = this.record({ ...this.map(sides, byName) }, place);
      return versionsOf(current, merged);
    }
    // What a later step removed stays removed.
    if (current === undefined) return before === undefined ? after : this.missing(sides, place);
    if (place.isField && after === undefined)
      return before !== undefined || (committed === undefined && !this.isHandWritten) ? undefined : current;
    if (before === undefined && isEdited && this.isHandWritten && !place.is('required') && !place.is('properties'))
      return current;
    if (valueAt(before, UNREAD) !== valueAt(after, UNREAD) && isRecord(after))
      // A type that is not on disk can be filled in only by the real generator, which has run if the part has changed.
      return isEdited && valueAt(after, UNREAD) ? current : after;
    if (isRecord(current) && (isRecord(after) || place.is('properties'))) {
      const merged = this.record(sides, place);
      return after === undefined && Object.keys(merged).length === 0 ? undefined : merged;
    }
    return this.leaf(sides, place);
  }

  private missing({ before, after, committed }: Sides, place: Place): Value {
    // An earlier write removed it, and the types have it again.
    if (committed !== undefined) return after === undefined || !isDeepStrictEqual(before, after) ? after : committed;
    const added = place.is('required') ? listOf(after).filter((each) => !among(before, each)) : [];
    return added.length > 0 ? added : undefined;
  }

  private map(sides: Sides, part: (value: Value) => Value): Sides {
    const { before, after, committed, current } = sides;
    return { before: part(before), after: part(after), committed: part(committed), current: part(current) };
  }

  private record(sides: Sides, place: Place): JsonRecord {
    return mapKeys([sides.current, sides.after], (key) => {
      const inner = this.map(sides, (value) => valueAt(value, key));
      return key === UNREAD ? undefined : this.carry(inner, place.below(key));
    });
  }

  private leaf({ before, after, committed, current }: Sides, place: Place): Value {
    const [isChanged, { key }] = [!isDeepStrictEqual(before, after), place];
    if (isChanged && isAlike(before, current, key)) return after;
    if (isAlike(after, current, key)) return current;
    if (isList(current) && ![before, after].some((each) => each !== undefined && !isList(each)))
      return isChanged ? mergedList(before, after, current, place) : current;
    // The generator's value used to pass through untouched, so this one is from an earlier write.
    if (after !== undefined && isAlike(before, committed, key) && !place.is('description')) return after;
    if (!isChanged) return current;
    if (place.is('description')) {
      const isEarlierWrite = isAlike(before, committed, key);
      return !this.isHandWritten && (before === undefined || isEarlierWrite) ? after : current;
    }
    this.conflicts.push(place.path);
    return current;
  }
}

function mergedList(before: Value, after: Value, current: readonly Json[], place: Place): Value {
  const merged = current.filter((item) => among(after, item) || !among(before, item));
  for (const [index, item] of listOf(after).entries()) {
    if (among(before, item) || among(merged, item)) continue;
    const isEarlier = (each: Json): boolean =>
      place.is('required') ? (each as string) < (item as string) : among(listOf(after).slice(0, index), each);
    merged.splice(merged.findLastIndex(isEarlier) + 1, 0, item);
  }
  return merged.length > 0 ? merged : undefined;
}

/** What may be done about a difference that no commit explains. A keyword is never removed: a patch may have added it. */
export interface Leave {
  readonly addsFields: boolean;
  readonly removesFields: boolean;
  readonly setsKeywords: boolean;
}

/** The current document with as much of the derived one as may be taken. */
export function completed(current: Value, derived: Value, leave: Leave, place = new Place()): Value {
  if (derived === undefined) return place.isField && leave.removesFields ? undefined : current;
  // The API server knows these itself.
  if (/openAPIV3Schema\.properties\.(apiVersion|kind|metadata)$/.test(place.path) && !current) return undefined;
  if (current === undefined) return (place.isField ? leave.addsFields : leave.setsKeywords) ? derived : undefined;
  if (isAlike(current, derived, place.key)) return current;
  if (place.is('versions') && isList(current))
    return versionsOf(
      current,
      recordAt(completed(byName(current), byName(derived), leave, new Place(place.path))) ?? {},
    );
  if (!isRecord(current) || !isRecord(derived)) {
    if (!leave.setsKeywords) return current;
    const wouldLose = place.is('required') || (place.is(RULES) && listOf(current).length > listOf(derived).length);
    return wouldLose ? mergedList(undefined, derived, listOf(current), place) : derived;
  }
  if (!place.is('properties') && current['type'] !== derived['type']) return leave.setsKeywords ? derived : current;
  const merged = mapKeys([current, derived], (key) =>
    completed(valueAt(current, key), valueAt(derived, key), leave, place.below(key)),
  );
  if (place.is('properties') || !isRecord(merged['properties'])) return merged;
  // A field comes and goes with its entry in `required`.
  const has = (schema: JsonRecord, name: Json): boolean => valueAt(schema['properties'], name as string) !== undefined;
  const gone = listOf(merged['required']).filter((name) => has(current, name) && !has(merged, name));
  const added = listOf(derived['required']).filter((name) => !has(current, name) && has(merged, name));
  const required = mergedList(gone, added, listOf(merged['required']), place.below('required'));
  return gone.length + added.length > 0
    ? mapKeys([merged, { required: [] }], (key) => (key === 'required' ? required : merged[key]))
    : merged;
}
