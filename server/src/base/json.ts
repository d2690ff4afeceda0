export type Json = string | number | boolean | null | readonly Json[] | JsonRecord;

export interface JsonRecord {
  readonly [key: string]: Json;
}

export function isList(value: Json | undefined): value is readonly Json[] {
  return Array.isArray(value);
}

export function isRecord(value: Json | undefined): value is JsonRecord {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function recordAt(value: Json | undefined, ...path: string[]): JsonRecord | undefined {
  for (const key of path) value = isRecord(value) && Object.hasOwn(value, key) ? value[key] : undefined;
  return isRecord(value) ? value : undefined;
}

export function listOf(value: Json | undefined): readonly Json[] {
  return isList(value) ? value : [];
}

/** Without the entries that Go's `omitempty` leaves out. An empty record stays, as a pointer to one does. */
export function withoutEmpty(record: Readonly<Record<string, Json | undefined>>): JsonRecord {
  const entries = Object.entries(record).filter(([, value]) => (isList(value) ? value.length > 0 : value));
  return Object.fromEntries(entries) as JsonRecord;
}

const MAX_VALUE_LENGTH = 60;

/** For a message. */
export function shown(value: Json): string {
  const text = JSON.stringify(value);
  return text.length > MAX_VALUE_LENGTH ? `${text.slice(0, MAX_VALUE_LENGTH)}…` : text;
}
