import { isRecord, listOf, type Json, type JsonRecord } from '../../base/json.js';

/** The keys and indices that lead to a part of a CRD. */
export type Path = readonly (string | number)[];

/** One reason for which the API server does not create a CRD. */
export interface Refusal {
  /** To the part at fault, or to where a missing part belongs. */
  readonly path: Path;
  /** A clause, such as "The group has no dot". */
  readonly problem: string;
  readonly remedy: string;
  /** The remedy in terms of markers, where it differs. */
  readonly goRemedy?: string;
  /** In place of all three, where another checker has the words. */
  readonly message?: string;
  /** It depends on the cluster's release. */
  readonly isDoubtful?: boolean;
}

/** Set on a schema that may have more keywords or properties than are in sight. Nothing is said to be missing from it. */
export const PARTIAL = 'x-partial';

/** The value of `PARTIAL` where all keywords are in sight. */
export const IN_PROPERTIES = 'properties';

export function refusal(path: Path, problem: string, remedy: string, goRemedy?: string): Refusal {
  return { path, problem, remedy, goRemedy };
}

/** The refusals of a part, as those of what holds it. */
export function below(path: Path, refusals: Iterable<Refusal>): Refusal[] {
  return [...refusals].map((each) => ({ ...each, path: [...path, ...each.path] }));
}

export function messageOf({ problem, remedy, goRemedy, message }: Refusal, isInGo: boolean): string {
  return message ?? `${problem}, so the API server refuses the CRD. ${(isInGo && goRemedy) || remedy}`;
}

/** The server cannot tell null from a key that is left out. */
export function isSet(value: Json | undefined): value is NonNullable<Json> {
  return value !== undefined && value !== null;
}

/** Whether it is neither left out nor the zero value of its Go type. */
export function isNonZero(value: Json | undefined): boolean {
  return typeof value === 'object' && value !== null ? Object.keys(value).length > 0 : !!value;
}

export function textOf(value: Json | undefined): string {
  return typeof value === 'string' ? value : '';
}

/** The objects in a list, each with its index. */
export function recordsIn(list: Json | undefined): [number, JsonRecord][] {
  return [...listOf(list).entries()].filter((entry): entry is [number, JsonRecord] => isRecord(entry[1]));
}

/** The schemas in `properties`, each with its name. */
export function propertiesIn({ properties }: JsonRecord): [string, JsonRecord][] {
  const entries = isRecord(properties) ? Object.entries(properties) : [];
  return entries.map(([name, schema]) => [name, isRecord(schema) ? schema : {}]);
}
