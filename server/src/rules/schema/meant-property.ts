import type { Property, Schema } from '../../api/schema/index.js';
import { nearestTo } from '../markers/nearest.js';
import { listed } from './wording.js';

/** What to say of a name that is no property. It is `certain` where only the case differs, or the Go name was written. */
export function meantProperty(schema: Schema, name: string): { advice: string; certain?: Property; likely?: string } {
  const properties = [...(schema.properties?.values() ?? [])];
  const [certain, other] = properties.filter(
    (each) => each.name.toLowerCase() === name.toLowerCase() || each.declared?.field.name.name === name,
  );
  if (certain && !other) return { advice: `Write ${certain.name}.`, certain, likely: certain.name };
  const names = properties.map((each) => each.name);
  const nearest = nearestTo(name, names);
  if (nearest && nearest.distance <= name.length / 3)
    return { advice: `The nearest is ${nearest.word}.`, likely: nearest.word };
  return { advice: names.length > 0 ? `Choose from ${listed(names)}.` : 'Name a field that exists.' };
}
