// Defaults and optional fields that do not work as they read.
import { isInDependency } from '../../api/dependencies.js';
import { jsonTagOf, type Json } from '../../api/schema/index.js';
import { ownViolationOf } from '../../api/schema/validate.js';
import { inWords } from '../rule.js';
import { shown } from '../schema/wording.js';
import { fieldRule, isWrittenByUsers } from './field-rule.js';
import { mayHaveWebhook } from './webhooks.js';

const SCALAR = /^(?:string|bool|u?int\d*|float\d+)$/;
const ZEROS: Record<string, Json> = { string: '', integer: 0, number: 0, boolean: false };

export const unreachedDefault = fieldRule(
  'unreached-default',
  'The defaults inside a struct are not applied when the struct itself is left out.',
  // A nil pointer says that the whole is absent, which is then meant.
  ({ type, embedded }) => type.kind === 'name' && !embedded && !SCALAR.test(type.name),
  (api) => {
    const { name, schema, places } = api;
    const properties = [...(schema.properties?.values() ?? [])];
    const defaulted = properties.filter((each) => each.declared && !isZero(each.schema.get('default')));
    if (defaulted.length === 0 || schema.get('default') !== undefined) return undefined;
    // Another project's spec is passed on to that project's API, which applies the defaults.
    if (schema.namedTypes.some(({ file }) => isInDependency(file))) return undefined;
    // Its defaults matter only to those who turn it on.
    if (properties.some((each) => /^enabled?$/.test(each.name) && !each.schema.get('default'))) return undefined;
    // The empty object would not be a valid default.
    if (
      properties.some((each) => each.required && each.schema.get('default') === undefined) ||
      schema.get('minProperties')
    )
      return undefined;
    const optional = places().filter(({ property }) => property && !property.required);
    if (!isWrittenByUsers(optional) || mayHaveWebhook(api)) return undefined;
    const names = defaulted.map((each) => each.name);
    const listed = inWords(names.length > 3 ? [...names.slice(0, 2), `${names.length - 2} more`] : names);
    return {
      // Few objects are written without any spec.
      severity: optional.every(({ path }) => path === '.spec') ? 'info' : 'warning',
      message: `An object that leaves ${name} out gets no default for ${listed}, and Go code then reads zero values. Add +kubebuilder:default={} to this field.`,
    };
  },
);

function isZero(value: Json | undefined): boolean {
  return !value || (typeof value === 'object' && Object.keys(value).length === 0);
}

export const zeroValueSent = fieldRule(
  'zero-value-sent',
  'An optional field lacks omitempty, so a Go client sends a zero value that is refused or keeps the default away.',
  (field) => field.type.kind === 'name' && !field.embedded && !/omit(?:empty|zero)/.test(field.tag?.value ?? ''),
  (api) => {
    const { name, field, schema, places } = api;
    const zero = ZEROS[schema.type ?? ''];
    if (zero === undefined || schema.opaque || schema.wellKnown || jsonTagOf(field)?.inline) return undefined;
    if (schema.namedTypes.some(({ declaration }) => declaration.type.kind !== 'name')) return undefined;
    const fallback = schema.get('default');
    const isRefused = ownViolationOf(schema, zero) !== undefined;
    // For a number or a boolean, leaving omitempty off is the usual way to let Go code set the zero value.
    if (!isRefused && !(zero === '' && fallback)) return undefined;
    if (fallback === undefined && places().every(({ property }) => property?.required)) return undefined;
    if (mayHaveWebhook(api)) return undefined;
    const outcome = isRefused
      ? 'which the API server refuses'
      : `so the default ${shown(fallback ?? '')} is not applied`;
    return {
      severity: isRefused && fallback === undefined ? 'warning' : 'info',
      message: `A Go client that does not set ${name} sends ${shown(zero)}, ${outcome}. Add omitempty to the json tag.`,
    };
  },
);
