import type { Schema } from './schema.js';
import type { MarkerSetting } from './keywords.js';
import { isList } from '../../base/json.js';
import type { GoTypeClass } from '../../catalog/types.js';
import type { Scope } from './scope.js';

/** A marker that does not suit the Go type that it is on. */
export interface TypeMismatch {
  readonly setting: MarkerSetting;
  readonly reason:
    /** It describes one value, and is on a list or a map of them. */
    | 'scalar-on-collection'
    | 'wrong-type'
    /** The named type would do, but the generator does not look through the name. */
    | 'unseen-type'
    /** A Type marker that differs from the named type's. */
    | 'conflicting-type'
    | 'fraction';
}

const SCALARS: readonly GoTypeClass[] = ['string', 'number'];

export function typeMismatchesOf(scope: Scope): TypeMismatch[] {
  if (scope.schema.opaque && !scope.schema.isSchemaless) return [];
  const mismatches = scope.settings.flatMap((setting) => {
    const reason = reasonAgainst(scope, setting);
    return reason ? [{ setting, reason }] : [];
  });
  // One Type marker repairs them all.
  const firstUnseen = mismatches.find(({ reason }) => reason === 'unseen-type');
  return mismatches.filter((mismatch) => mismatch.reason !== 'unseen-type' || mismatch === firstUnseen);
}

/** The Go types that the marker is for, or for the `items:` form on a slice, those that its items may have. */
export function neededBy({ origin, onItems }: MarkerSetting, { list }: Scope): readonly GoTypeClass[] | undefined {
  const { definition } = origin.marker;
  return (onItems && list ? definition?.itemsOf : definition)?.goTypes;
}

export function suits(needed: readonly GoTypeClass[], schema: Schema): boolean {
  if (needed.includes('string') && schema.get('x-kubernetes-int-or-string')) return true;
  return needed.some((each) => each === classOf(schema.type));
}

function classOf(type: string | undefined): string | undefined {
  return type === 'integer' ? 'number' : type === 'object' ? 'struct' : type;
}

function reasonAgainst(scope: Scope, setting: MarkerSetting): TypeMismatch['reason'] | undefined {
  const { schema } = scope;
  const { keyword, value, onItems } = setting;
  const needed = neededBy(setting, scope);
  if (onItems && !scope.list) return schema.type === 'array' ? 'unseen-type' : 'wrong-type';
  if (onItems && scope.list?.schema.visibleType !== 'array') return 'wrong-type';
  // An empty Type is the way to take a schema's type away.
  if (keyword === 'type' && value === '') return undefined;
  if (describesOneValue(setting, needed, schema)) return 'scalar-on-collection';
  if (keyword === 'type') return schema.base?.type && schema.base.type !== value ? 'conflicting-type' : undefined;
  if (!needed || keyword === 'enum') return undefined;
  // Alone among them, structType is let through where the generator sees no type.
  if (setting.origin.marker.name === 'structType' && !schema.visibleType) return undefined;
  if (!suits(needed, schema)) return 'wrong-type';
  if (!seesTypeOf(scope, needed)) return 'unseen-type';
  return schema.type === 'integer' && typeof value === 'number' && !Number.isInteger(value) ? 'fraction' : undefined;
}

function describesOneValue(
  { keyword, value }: MarkerSetting,
  needed: readonly GoTypeClass[] | undefined,
  schema: Schema,
): boolean {
  const element = schema.items ?? schema.values;
  if (!element) return false;
  // encoding/json writes a []uint8 as a string.
  if (keyword === 'type') return !schema.base && value !== 'array' && value !== 'object' && element.type !== 'integer';
  if (schema.type !== 'array' && schema.type !== 'object') return false;
  if (keyword === 'enum') return isList(value) && value.every((item) => typeof item !== 'object');
  return keyword === 'format' || !!needed?.every((each) => SCALARS.includes(each));
}

function seesTypeOf({ schema, settings }: Scope, needed: readonly GoTypeClass[]): boolean {
  const isText = needed.includes('string') && settings.some(({ keyword }) => keyword === 'x-kubernetes-int-or-string');
  return isText || needed.some((each) => each === classOf(schema.visibleType));
}

/** The others give a CRD, though not the one that was meant. */
export function stopsGenerator({ reason, setting }: TypeMismatch): boolean {
  return reason !== 'scalar-on-collection' || !['enum', 'format', 'type'].includes(setting.keyword);
}
