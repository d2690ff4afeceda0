import { jsonTagOf, placesOf, schemasOf, type Json, type Schema } from '../../api/schema/index.js';
import { violationOf } from '../../api/schema/validate.js';
import type { Scope } from '../../api/schema/scope.js';
import { isUnservedVersion } from '../../api/type-markers.js';
import { schemaRule, stated } from './scopes.js';
import { shown } from './wording.js';

export const defaultHidesZero = schemaRule(
  'default-hides-zero',
  'A Go client cannot send the zero value of a field, because it is omitted and then defaulted.',
  (scope) => {
    const setting = stated(scope, 'default');
    const zero = setting && hiddenZero(scope, setting.value);
    if (!setting || zero === undefined || violationOf(scope.schema, setting.value)) return undefined;
    const places = placesOf(scope.project, scope.file, scope.node);
    if (places.length > 0 && places.every(({ kind }) => isUnservedVersion(kind))) return undefined;
    return {
      span: setting.origin.marker,
      severity: 'warning',
      message: `A Go client leaves ${scope.name} out when it is ${shown(zero)}, and the API server then sets it to ${shown(setting.value)}, so Go code can neither set nor keep ${shown(zero)}. Make the field a pointer.`,
    };
  },
);

/** The zero value that a default would put out of a Go client's reach. */
export function hiddenZero({ project, field, schema }: Scope, fallback: Json): Json | undefined {
  const tag = field && jsonTagOf(field);
  if (!(tag?.omitEmpty || tag?.omitZero) || field?.type.kind !== 'name' || schema.opaque || schema.wellKnown)
    return undefined;
  if (schema.namedTypes.some((type) => schemasOf(project).marshalsItself(type))) return undefined;
  const zero = meaningfulZero(schema, field.name.name);
  return zero === undefined || zero === fallback || violationOf(schema, zero) ? undefined : zero;
}

/** Most numbers, and all ports, use 0 for "not set", so it counts only where a marker allows it, or for replicas and retries. */
function meaningfulZero(schema: Schema, name: string): Json | undefined {
  if (schema.type === 'boolean') return false;
  const isNumber = (schema.type === 'integer' || schema.type === 'number') && !name.endsWith('Port');
  const isCount = /(?<!Max)Replicas$|Retries$/.test(name);
  return isNumber && (isCount || schema.get('minimum') === 0 || schema.get('enum')?.includes(0)) ? 0 : undefined;
}
