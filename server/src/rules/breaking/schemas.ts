import { nameLocation } from '../../go/package.js';
import type { Members, Property, Schema } from '../../api/schema/index.js';
import { memoize } from '../../base/memoize.js';
import type { Location } from '../../workspace/source-file.js';
import { changeId, REFUSED, type Change } from './change.js';
import { constraintChanges, typeChange } from './constraints.js';

export interface PlacedChange extends Change {
  /** Such as `.spec.ports[*].name`. */
  readonly path: string;
  readonly at: Location;
}

/** `type List []List` has no struct at which a walk could know that it has been there. */
const MAX_DEPTH = 100;

/** The changes between two versions of a Kind's schema. A struct that is used in several places is compared once. */
export function schemaChanges(oldRoot: Schema, newRoot: Schema, kindName: Location): PlacedChange[] {
  const changes: PlacedChange[] = [];
  const comparedWith = memoize<Members, Set<Members>>(() => new Set());

  const compare = (before: Schema, after: Schema, path: string, field: Location, depth: number): void => {
    if (before.opaque !== after.opaque || depth > MAX_DEPTH) return;
    const retyped = after.opaque ? undefined : typeChange(before, after);
    for (const change of retyped ? [retyped] : constraintChanges(before, after))
      changes.push({ ...change, path, at: change.at ?? field });
    if (retyped) return;
    if (before.items && after.items) compare(before.items, after.items, `${path}[*]`, field, depth + 1);
    if (before.values && after.values) compare(before.values, after.values, `${path}.*`, field, depth + 1);
    const [old, now] = [before.members, after.members];
    if (!old || !now || comparedWith(old).has(now)) return;
    comparedWith(old).add(now);

    const struct = after.namedTypes.at(-1);
    const holder = struct ? nameLocation(struct) : field;
    const placeOf = ({ declared }: Property): Location =>
      declared ? { file: declared.file, span: declared.field.name } : holder;
    const gained = new Set([...now.properties.values()].filter(({ name }) => !old.properties.has(name)));
    for (const property of old.properties.values()) {
      const own = `${path}.${property.name}`;
      const kept = now.properties.get(property.name);
      const renamed = kept ? undefined : [...gained].find((each) => goNameOf(each) === goNameOf(property));
      if (kept) {
        if (mustBeWritten(kept) && !property.required && own !== '.metadata')
          changes.push({ ...NOW_REQUIRED, what: 'became required', path: own, at: placeOf(kept) });
        compare(property.schema, kept.schema, own, placeOf(kept), depth + 1);
      } else if (renamed) {
        gained.delete(renamed);
        changes.push({
          ...DROPPED,
          id: changeId('renamed', renamed.name),
          what: `was renamed to ${renamed.name}`,
          remedy: 'Keep the JSON name.',
          path: own,
          at: placeOf(renamed),
        });
      } else if (now.complete) {
        changes.push({
          ...DROPPED,
          id: changeId('removed', property.name),
          what: `lost its field ${property.name}`,
          path,
          at: holder,
        });
      }
    }
    for (const property of old.complete ? [...gained].filter(mustBeWritten) : [])
      changes.push({
        ...NOW_REQUIRED,
        what: 'is new and required',
        path: `${path}.${property.name}`,
        at: placeOf(property),
      });
  };

  compare(oldRoot, newRoot, '', kindName, 0);
  return changes;
}

const NOW_REQUIRED = { id: 'required', effect: REFUSED, remedy: 'Make it optional, or give it a default.' };
const DROPPED = { effect: 'the values that users have set are dropped', remedy: 'Keep the field, and deprecate it.' };

function goNameOf({ declared, name }: Property): string {
  return declared?.field.name.name ?? name;
}

function hasDefault({ schema }: Property): boolean {
  return schema.get('default') !== undefined;
}

function mustBeWritten(property: Property): boolean {
  return property.required && !hasDefault(property);
}
