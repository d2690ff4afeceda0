import { compilePattern } from '../../api/patterns.js';
import { jsonTagOf, type Schema } from '../../api/schema/index.js';

/** Whether the schema accepts what Go sends for the zero value. Undefined where that cannot be told. */
export function acceptsZero(schema: Schema, outer: readonly Schema['members'][] = []): boolean | undefined {
  if (schema.opaque || schema.wellKnown) return undefined;
  const isListed = (zero: unknown): boolean =>
    schema.settingsOf('enum').every(({ value }) => value.some((each) => each === zero));
  switch (schema.type) {
    case 'boolean':
      return isListed(false);
    case 'string':
      return isListed('') && !schema.get('minLength') && matchesEmpty(schema.get('pattern'));
    case 'integer':
    case 'number': {
      const [minimum = -Infinity, maximum = Infinity] = [schema.get('minimum'), schema.get('maximum')];
      const isAbove = schema.get('exclusiveMinimum') ? 0 > minimum : 0 >= minimum;
      return isListed(0) && isAbove && (schema.get('exclusiveMaximum') ? 0 < maximum : 0 <= maximum);
    }
    default:
      return acceptsEmptyStruct(schema, outer);
  }
}

function matchesEmpty(pattern: string | undefined): boolean | undefined {
  return pattern === undefined || compilePattern(pattern).test?.('');
}

function acceptsEmptyStruct(schema: Schema, outer: readonly Schema['members'][]): boolean | undefined {
  const { members } = schema;
  if (!members?.complete || outer.includes(members)) return undefined;
  let sent = 0;
  for (const { required, declared, schema: part } of members.properties.values()) {
    const tag = declared && jsonTagOf(declared.field);
    if (!tag) return undefined;
    const isStruct = declared.field.type.kind !== 'pointer' && part.members !== undefined;
    const isSent = !tag.omitZero && (!tag.omitEmpty || isStruct);
    const isNull = declared.field.type.kind === 'pointer' || part.items !== undefined || part.values !== undefined;
    if (!isSent || isNull ? required : acceptsZero(part, [...outer, members]) === false) return false;
    if (isSent && !isNull) sent++;
  }
  if (sent < (schema.get('minProperties') ?? 0)) return false;
  // A CEL rule may well refuse it.
  return schema.settingsOf('x-kubernetes-validations').length === 0 || undefined;
}
