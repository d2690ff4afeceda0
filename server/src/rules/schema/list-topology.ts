import type { Schema } from '../../api/schema/index.js';
import { isClosed } from '../../api/schema/json-path.js';
import type { MarkerSetting } from '../../api/schema/keywords.js';
import { generatorHas } from '../../api/schema/releases.js';
import { typeInWords } from '../../api/schema/validate.js';
import { linesAbove } from '../../refactor/comment-edits.js';
import { rewriting } from '../markers/marker-rule.js';
import { meantProperty } from './meant-property.js';
import type { Scope } from '../../api/schema/scope.js';
import { schemaRule, stated, type ScopeFinding } from './scopes.js';

const REFUSED = 'so the API server refuses the CRD';

export function isScalar(schema: Schema): boolean {
  return !schema.opaque && schema.type !== 'object' && schema.type !== 'array';
}

export const listType = schemaRule('list-type', 'A listType does not suit the items of the list.', (scope) => {
  const setting = stated(scope, 'x-kubernetes-list-type');
  const problem = setting && problemWithItems(scope, setting.value);
  return problem ? { span: setting.origin.marker, severity: 'error', message: problem } : undefined;
});

function problemWithItems({ schema, name, settings }: Scope, type: string): string | undefined {
  const { items } = schema;
  if (!items || (type !== 'set' && type !== 'map')) return undefined;
  const hasKeys = schema.get('x-kubernetes-list-map-keys') !== undefined;
  if (type === 'map' && !items.opaque && items.type !== 'object')
    return `listType=map needs structs, but each item of ${name} is ${typeInWords(items)}, ${REFUSED}. Use listType=set or listType=atomic.`;
  if (type === 'map' && !hasKeys)
    return `listType=map has no key here, ${REFUSED}. Add +listMapKey with the JSON name of the field that tells the items apart.`;
  if (items.get('nullable'))
    return `The items of ${name} are nullable, which those of a ${type} may not be, ${REFUSED}. Use a slice of values instead of pointers.`;
  if (type === 'map' || items.opaque || items.members?.complete === false) return undefined;
  if (settings.some(({ keyword }) => keyword === 'x-kubernetes-list-map-keys')) return undefined;
  const isGranular =
    items.type === 'object'
      ? items.get('x-kubernetes-map-type') !== 'atomic'
      : (items.get('x-kubernetes-list-type') ?? 'atomic') !== 'atomic';
  if (!isGranular) return undefined;
  return `listType=set needs scalar or atomic items, and those of ${name} are neither, ${REFUSED}. Use listType=map with a key or listType=atomic, or mark the item type atomic.`;
}

export const listMapKey = schemaRule('list-map-key', 'A listMapKey cannot identify the items of its list.', (scope) => {
  const keys = scope.settings.filter(({ keyword }) => keyword === 'x-kubernetes-list-map-keys');
  const [first] = keys;
  if (!first || !scope.schema.items) return undefined;
  const type = stated(scope, 'x-kubernetes-list-type')?.value;
  if (type === 'map') return keys.map((key) => problemWithKey(scope, key, keys)).find(Boolean);
  if (type !== undefined && type !== 'set' && type !== 'atomic') return undefined;
  const { marker } = first.origin;
  const isSound = !type && scope.schema.items.members && !keys.some((key) => problemWithKey(scope, key, keys));
  const edits = [linesAbove(scope.file, marker.start, ['// +listType=map'])];
  return {
    span: marker,
    severity: 'error',
    message:
      'listMapKey needs +listType=map on the same declaration, or controller-gen fails. Add that, or remove the key.',
    fix: isSound && !scope.schema.items.get('nullable') ? { title: 'Add +listType=map', edits } : undefined,
  };
});

function problemWithKey(scope: Scope, key: MarkerSetting, keys: readonly MarkerSetting[]): ScopeFinding | undefined {
  const { items } = scope.schema;
  const { marker } = key.origin;
  const name = key.value as string;
  const span = marker.value ?? marker;
  const error = (message: string): ScopeFinding => ({ span, severity: 'error', message });
  if (keys.find(({ value }) => value === name) !== key && !generatorHas(scope.file, 'dropsRepeatedListKeys'))
    return error(`The key ${name} is given twice, ${REFUSED}. Remove one.`);
  const property = items?.properties?.get(name);
  if (!property) {
    if (items?.type !== 'object' || !isClosed(items)) return undefined;
    const { advice, certain } = meantProperty(items, name);
    const isUsable = certain?.required && isScalar(certain.schema) && !keys.some(({ value }) => value === certain.name);
    const text = certain?.name ?? '';
    return {
      ...error(`The items of ${scope.name} have no field with the JSON name "${name}", ${REFUSED}. ${advice}`),
      fix: isUsable ? rewriting(marker, scope.markers, `Change to ${text}`, { ...span, text }) : undefined,
    };
  }
  const { schema, required, declared } = property;
  const related = declared && [{ file: declared.file, span: declared.field.name, message: 'The key field.' }];
  if (!schema.opaque && !isScalar(schema))
    return {
      ...error(`The key ${name} is ${typeInWords(schema)}, not a scalar, ${REFUSED}. Choose another field.`),
      related,
    };
  if (schema.get('nullable'))
    return { ...error(`The key ${name} is nullable, ${REFUSED}. Remove +nullable from the field.`), related };
  if (required || schema.get('default') !== undefined) return undefined;
  return {
    ...error(
      `The key ${name} is optional and has no default, ${REFUSED}. Mark the field +required, or give it a default.`,
    ),
    related,
  };
}
