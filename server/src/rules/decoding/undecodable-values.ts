// Schemas that admit what the Go type cannot hold, or refuse what it can.
import type { Schema } from '../../api/schema/index.js';
import { fieldRule, innermostName, innermostSchema, isWrittenByUsers, type ApiField } from './field-rule.js';
import { mayHaveWebhook } from './webhooks.js';

const BREAKS_LISTS = 'One such object makes every list and watch of the Kind fail in Go clients.';
const V = '+kubebuilder:validation:';
const MAX_INT32 = 2 ** 31 - 1;

const RANGES: Record<string, readonly [number, number]> = {
  int8: [-128, 127],
  int16: [-32768, 32767],
  uint8: [0, 255],
  uint16: [0, 65535],
  uint32: [0, 2 ** 32 - 1],
  uint: [0, Infinity],
  uint64: [0, Infinity],
};

/** Such values use the top bit as a matter of course. */
const FULL_RANGE = /Mask|Mark(?![a-z])|ASN|ASNumber/;

function hasRule({ schema, places, field }: ApiField, inner: Schema): boolean {
  const rulesOf = (each: Schema | undefined): string =>
    JSON.stringify(each?.settingsOf('x-kubernetes-validations').map(({ value }) => value) ?? []);
  if ([schema, inner].some((each) => rulesOf(each) !== '[]')) return true;
  return places().some(({ parent, property }) =>
    rulesOf(parent?.schema).includes(`.${property?.name ?? field.name.name}`),
  );
}

/** A marker on a field reaches neither the values of a map nor past the format of a named type. */
function whereToAdd({ field }: ApiField, inner: Schema): string {
  const named = inner.namedTypes.at(-1);
  if (named && !inner.wellKnown) return `To the type ${named.declaration.name.name}, add`;
  const type = field.type.kind === 'pointer' ? field.type.element : field.type;
  if (type.kind === 'map') return 'Add a CEL rule on its values, or give them a type with';
  return 'element' in type ? 'With items: after validation:, add' : 'Add';
}

export const unvalidatedDuration = fieldRule(
  'unvalidated-duration',
  'A metav1.Duration field accepts any string, also one that Go cannot parse.',
  ({ type }) => innermostName(type) === 'Duration',
  (api) => {
    const schema = innermostSchema(api.schema, api.field.type);
    if (!schema.wellKnown?.endsWith('/meta/v1.Duration') || schema.type !== 'string') return undefined;
    if ((['pattern', 'enum', 'format'] as const).some((keyword) => schema.get(keyword) !== undefined)) return undefined;
    if (hasRule(api, schema) || !isWrittenByUsers(api.places()) || mayHaveWebhook(api)) return undefined;
    return {
      severity: 'warning',
      slip: whereToAdd(api, schema),
      message: `The API server accepts any string in ${api.name}, even one that Go cannot parse, such as "1d". ${BREAKS_LISTS} ${whereToAdd(api, schema)} ${V}Type=string and ${V}Pattern=\`^(0|([0-9]+(\\.[0-9]+)?(ns|us|µs|ms|s|m|h))+)$\`.`,
    };
  },
);

export const integerRange = fieldRule(
  'integer-range',
  'The schema of an integer admits values that its Go type cannot hold, or refuses values that it can.',
  ({ type }) => !/^(?:string|bool|int|int32|int64|byte|float\d+|)$/.test(innermostName(type)),
  (api) => {
    const { name, field } = api;
    const schema = innermostSchema(api.schema, field.type);
    if (schema.type !== 'integer' || schema.get('enum') || schema.get('x-kubernetes-int-or-string')) return undefined;
    const goType = innermostName(schema.namedTypes.at(-1)?.declaration.type ?? field.type);
    const [least, most] = RANGES[goType] ?? [];
    if (goType === 'uint8' && field.type.kind === 'slice') return undefined;
    if (least === undefined || most === undefined) return undefined;
    const [minimum = -Infinity, maximum] = [schema.get('minimum'), schema.get('maximum')];
    const isInt32 = schema.get('format') === 'int32';
    if (isInt32 && goType === 'uint32') {
      const isMeant =
        maximum === undefined ? FULL_RANGE.test(`${name} ${innermostName(field.type)}`) : maximum > MAX_INT32;
      if (isMeant)
        return {
          severity: 'warning',
          slip: schema.namedTypes.at(-1)?.declaration.name.name,
          message: `controller-gen gives a uint32 the format int32, so from Kubernetes 1.36 the API server refuses values of ${name} above ${MAX_INT32}. ${whereToAdd(api, schema)} ${V}Format=int64, with a minimum of 0 and a maximum of ${most} or less.`,
        };
    }
    const lacking = [
      ...(minimum < least ? [`${V}Minimum=${least}`] : []),
      ...((maximum ?? (isInt32 ? MAX_INT32 : Infinity)) > most ? [`${V}Maximum=${most}`] : []),
    ];
    if (lacking.length === 0 || hasRule(api, schema) || !isWrittenByUsers(api.places()) || mayHaveWebhook(api))
      return undefined;
    return {
      severity: 'warning',
      message: `The API server accepts ${minimum < least ? least - 1 : most + 1} in ${name}, which Go's ${goType} cannot hold. ${BREAKS_LISTS} ${whereToAdd(api, schema)} ${lacking.join(' and ')}.`,
    };
  },
);
