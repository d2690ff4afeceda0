import type { Members, Property, Schema } from '../../api/schema/index.js';
import { memoize } from '../../base/memoize.js';
import { nameLocation } from '../../go/package.js';
import type { Project } from '../../go/project.js';
import { docLinesAbove } from '../../syntax/go/comments.js';
import type { Location } from '../../workspace/source-file.js';
import { listed, shown } from '../schema/wording.js';
import { breaks, changeId, HARMLESS, REFUSED, RESTATED, type Change } from './change.js';
import { allowedBy, constraintChanges, typeChange, typeNameOf } from './constraints.js';
import { goTypeOf, type Side } from './domain.js';
import { isRequiredByValidator, validateTagOf } from './validated.js';

export interface PlacedChange extends Change {
  /** Such as `.spec.ports[*].name`. Empty for the Kind itself. */
  readonly path: string;
  /** The marker, type or field that was edited. */
  readonly at: Location;
  /** The field that it takes effect on or, if that is gone, its struct. */
  readonly owner: Location;
}

/** `type List []List` has no struct at which a walk could know that it has been there. */
const MAX_DEPTH = 100;
/** Structs that share structs can have more paths than anyone could list. */
const MAX_REPEATED = 200;

const NOW_REQUIRED = {
  ...REFUSED,
  id: 'required',
  aspect: 'required',
  remedy: 'Make it optional, or give it a default.',
};
const DROPPED = breaks('the values that users have set are dropped', 'Keep the field, and deprecate it.');

/** The changes between two versions of a Kind's schema. A struct that is used in several places is compared once. */
export function schemaChanges(
  oldProject: Project,
  oldRoot: Schema,
  newRoot: Schema,
  kindName: Location,
): PlacedChange[] {
  const comparedWith = memoize<Members, Map<Members, PlacedChange[]>>(() => new Map());

  const ownChanges = (before: Side, after: Schema): Change[] => {
    const retyped = after.opaque ? undefined : typeChange(before.schema, after);
    return retyped ? [retyped] : [...constraintChanges(oldProject, before, after)];
  };

  /** The innermost named type that has the change by itself, so that all its fields share one finding. */
  const typeWith = (id: string, before?: Schema, after?: Schema): Location | undefined => {
    if (!before || !after || !ownChanges({ schema: before, depth: 0 }, after).some((each) => each.id === id))
      return undefined;
    const { declared } = after;
    const isSameType = declared && declared.declaration.name.name === before.declared?.declaration.name.name;
    return typeWith(id, before.base, after.base) ?? (isSameType ? nameLocation(declared) : undefined);
  };

  const compare = (before: Side, after: Side, owner: Location, depth: number): PlacedChange[] => {
    const [old, now] = [before.schema, after.schema];
    if (old.opaque !== now.opaque || depth > MAX_DEPTH) return [];
    const own = ownChanges(before, now);
    const isRetyped = own.some(({ category }) => category === 'type');
    const changes = [...own, ...(isRetyped ? [] : goChanges(before, after))].map((change) => ({
      ...change,
      path: '',
      owner,
      at: change.at ?? typeWith(change.id, old.base, now.base) ?? owner,
    }));
    if (isRetyped) return changes;
    const within = (step: string, oldPart?: Schema, part?: Schema): PlacedChange[] =>
      oldPart && part ? below(step, compare(partOf(before, oldPart), partOf(after, part), owner, depth + 1)) : [];
    return [
      ...changes,
      ...within('[*]', old.items, now.items),
      ...within('.*', old.values, now.values),
      ...structChanges(old, now, owner, depth),
    ];
  };

  const structChanges = (before: Schema, after: Schema, field: Location, depth: number): PlacedChange[] => {
    const [old, now] = [before.members, after.members];
    if (!old || !now) return [];
    const known = comparedWith(old).get(now);
    if (known) return known.length > MAX_REPEATED ? [] : known;
    comparedWith(old).set(now, []);
    const changes = [...memberChanges(old, now, structPlaceOf(after) ?? field, depth)];
    comparedWith(old).set(now, changes);
    return changes;
  };

  function* memberChanges(old: Members, now: Members, holder: Location, depth: number): Generator<PlacedChange> {
    const placed = (change: Change, name: string, at: Location): PlacedChange => ({
      ...change,
      path: `.${name}`,
      at,
      owner: at,
    });
    const placeOf = ({ declared }: Property): Location =>
      declared ? { file: declared.file, span: declared.field.name } : holder;
    const gained = new Set([...now.properties.values()].filter(({ name }) => !old.properties.has(name)));
    for (const property of old.properties.values()) {
      const { name } = property;
      const kept = now.properties.get(name);
      const candidates = kept ? [] : [...gained];
      const alike = candidates.filter((each) => isDescribedAlike(each, property));
      const renamed =
        candidates.find((each) => goNameOf(each) === goNameOf(property)) ?? (alike.length === 1 ? alike[0] : undefined);
      const gone = { ...DROPPED, aspect: `field ${name}` };
      if (kept) {
        const presence = depth === 0 && name === 'metadata' ? undefined : presenceChange(oldProject, property, kept);
        if (presence) yield placed(presence, name, placeOf(kept));
        if (goNameOf(kept) !== goNameOf(property)) yield placed(goRename(property, kept), name, placeOf(kept));
        yield* below(`.${name}`, compare(sideOf(property), sideOf(kept), placeOf(kept), depth + 1));
      } else if (renamed) {
        gained.delete(renamed);
        const id =
          goNameOf(renamed) === goNameOf(property) ? changeId('renamed', renamed.name) : changeId('removed', name);
        const what = `was renamed to ${renamed.name}`;
        const change = { ...gone, category: 'renamed', id, what, remedy: 'Keep the JSON name.' } as const;
        yield { ...placed(change, name, placeOf(renamed)), owner: holder };
      } else if (now.complete) {
        const change = { ...gone, category: 'removed', id: changeId('removed', name), what: 'was removed' } as const;
        yield { ...placed(change, name, inlineHolderOf(name, old, now) ?? holder), owner: holder };
      }
    }
    for (const property of old.complete ? gained : [])
      yield placed(addition(property), property.name, placeOf(property));
  }

  return compare({ schema: oldRoot, depth: 0 }, { schema: newRoot, depth: 0 }, kindName, 0);
}

function below(step: string, changes: readonly PlacedChange[]): PlacedChange[] {
  return changes.map((change) => ({ ...change, path: step + change.path }));
}

function sideOf({ schema, declared }: Property): Side {
  return { schema, declared, depth: 0 };
}

function partOf(side: Side, schema: Schema): Side {
  return { ...side, schema, depth: side.depth + 1 };
}

function structPlaceOf(schema: Schema): Location | undefined {
  const struct = schema.namedTypes.at(-1);
  return struct && nameLocation(struct);
}

/** The inline struct that a removed field was in, if that is still there. */
function inlineHolderOf(name: string, old: Members, now: Members): Location | undefined {
  const before = old.inlined.find(({ schema }) => schema.properties?.has(name));
  const after = before && now.inlined.find((each) => goNameOf(each) === goNameOf(before));
  if (!before?.schema.members || !after?.schema.members) return undefined;
  return inlineHolderOf(name, before.schema.members, after.schema.members) ?? structPlaceOf(after.schema);
}

function addition(property: Property): Change {
  const { schema, name } = property;
  const [values, fallback] = [allowedBy(schema), schema.get('default')];
  const facts = [
    !schema.opaque && typeNameOf(schema),
    values && `allows ${listed(values)}`,
    fallback !== undefined && `default ${shown(fallback)}`,
  ].filter(Boolean);
  const details = facts.length > 0 ? ` (${facts.join('; ')})` : '';
  return mustBeWritten(property)
    ? { ...NOW_REQUIRED, category: 'added', what: `is new and required${details}` }
    : { ...HARMLESS, id: changeId('added', name), category: 'added', aspect: 'added', what: `was added${details}` };
}

function presenceChange(oldProject: Project, before: Property, after: Property): Change | undefined {
  if (before.required === after.required) return undefined;
  const change = { id: 'required', aspect: 'required', category: 'validation', what: 'became required' } as const;
  if (!after.required) return { ...change, ...HARMLESS, id: 'optional', what: 'became optional' };
  if (!mustBeWritten(after)) return { ...change, ...HARMLESS };
  return { ...change, ...(isRequiredByValidator(oldProject, sideOf(before)) ? RESTATED : NOW_REQUIRED) };
}

function goRename(before: Property, after: Property): Change {
  const what = `changed its Go name from ${goNameOf(before)} to ${goNameOf(after)}`;
  return { ...HARMLESS, id: 'go-name', aspect: 'go-name', category: 'renamed', what };
}

/** What a reviewer wants to know although no CRD shows it. */
function* goChanges(before: Side, after: Side): Generator<Change> {
  const [old, now] = after.schema.type === 'integer' ? [goTypeOf(before), goTypeOf(after)] : [];
  if (old && now && old !== now)
    yield { ...HARMLESS, id: 'go-type', aspect: 'go-type', category: 'type', what: `changed from ${old} to ${now}` };
  const [oldTag, tag] = [before, after].map((side) => validateTagOf(side) ?? '');
  if (oldTag === tag || after.depth > 0) return;
  const name = (text = ''): string => (text ? shown(text) : 'none');
  const what = `changed its validate tag from ${name(oldTag)} to ${name(tag)}`;
  yield { ...HARMLESS, id: 'validate', aspect: 'validate', category: 'validation', what };
}

function goNameOf({ declared, name }: Property): string {
  return declared?.field.name.name ?? name;
}

/** The same Go type, and a comment that differs only in the field's names, show a field that has changed both. */
function isDescribedAlike(a: Property, b: Property): boolean {
  const portraitOf = (property: Property): string | undefined => {
    if (!property.declared) return undefined;
    const { file, field } = property.declared;
    const words = docLinesAbove(file.go, field.start)
      .filter((line) => !/^\s*\+/.test(line))
      .flatMap((line) => line.match(/[\p{L}\d]+/gu) ?? [])
      .filter((word) => word !== property.name && word !== field.name.name);
    return words.length > 1 ? [file.text.slice(field.type.start, field.type.end), ...words].join(' ') : undefined;
  };
  const portrait = portraitOf(a);
  return portrait !== undefined && portrait === portraitOf(b);
}

function mustBeWritten({ required, schema }: Property): boolean {
  return required && schema.get('default') === undefined;
}
