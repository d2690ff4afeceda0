// What the rules share that find a schema which admits values that Go cannot decode.
import type { Schema } from '../../api/schema/index.js';
import { isWrittenByUsers, type ApiField } from './field-rule.js';
import { mayHaveWebhook } from './webhooks.js';

export const BREAKS_LISTS = 'One such object makes every list and watch of the Kind fail in Go clients.';
export const V = '+kubebuilder:validation:';

/** Whether a user can get any value that the schema's keywords admit into storage. */
export function isUnguarded(api: ApiField, inner: Schema): boolean {
  return !hasRule(api, inner) && isWrittenByUsers(api.places()) && !mayHaveWebhook(api);
}

function hasRule({ schema, places, field }: ApiField, inner: Schema): boolean {
  const rulesOf = (each: Schema | undefined): string =>
    JSON.stringify(each?.settingsOf('x-kubernetes-validations').map(({ value }) => value) ?? []);
  if ([schema, inner].some((each) => rulesOf(each) !== '[]')) return true;
  return places().some(({ parent, property }) =>
    rulesOf(parent?.schema).includes(`.${property?.name ?? field.name.name}`),
  );
}

/** A marker on a field reaches neither the values of a map nor past the format of a named type. */
export function whereToAdd({ field }: ApiField, inner: Schema): string {
  const named = inner.namedTypes.at(-1);
  if (named && !inner.wellKnown) return `To the type ${named.declaration.name.name}, add`;
  const type = field.type.kind === 'pointer' ? field.type.element : field.type;
  if (type.kind === 'map') return 'Add a CEL rule on its values, or give them a type with';
  return 'element' in type ? 'With items: after validation:, add' : 'Add';
}
