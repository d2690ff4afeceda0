import type { GeneratorProfile } from '../generator-profile.js';
import type { Keywords } from './keywords.js';
import { plain, Schema } from './schema.js';

const META = 'k8s.io/apimachinery/pkg/apis/meta/v1';
const APIEXTENSIONS = 'k8s.io/apiextensions-apiserver/pkg/apis/apiextensions';

export const OBJECT_META = `${META}.ObjectMeta`;

const INT_OR_STRING = { 'x-kubernetes-int-or-string': true, anyOf: [{ type: 'integer' }, { type: 'string' }] };
const DECIMAL = String.raw`(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))`;
const DNS_LABEL = '[a-z0-9]([-a-z0-9]*[a-z0-9])?';

function text(keywords: Partial<Keywords> = {}): Schema {
  return plain({ type: 'string', ...keywords });
}

function listOf(items: Schema, keywords: Partial<Keywords> = {}): Schema {
  return plain({ type: 'array', ...keywords }, { items: () => items });
}

function struct(fields: Record<string, Schema>, required: string[] = [], keywords: Partial<Keywords> = {}): Schema {
  const properties = new Map(
    Object.entries(fields).map(([name, schema]) => [name, { name, schema, required: required.includes(name) }]),
  );
  return plain({ type: 'object', ...keywords }, { members: () => ({ properties, inlined: [], complete: true }) });
}

const time = text({ format: 'date-time' });
const int64 = plain({ type: 'integer', format: 'int64' });
const stringMap = plain({ type: 'object' }, { values: () => text() });
const anyJson = plain({ 'x-kubernetes-preserve-unknown-fields': true });
const atomic = { 'x-kubernetes-list-type': 'atomic' };

const selectorRequirement = struct({ key: text(), operator: text(), values: listOf(text(), atomic) }, [
  'key',
  'operator',
]);

const condition = struct(
  {
    type: text({
      maxLength: 316,
      pattern: String.raw`^(${DNS_LABEL}(\.${DNS_LABEL})*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$`,
    }),
    status: text({ enum: ['True', 'False', 'Unknown'] }),
    observedGeneration: plain({ type: 'integer', format: 'int64', minimum: 0 }),
    lastTransitionTime: time,
    reason: text({ minLength: 1, maxLength: 1024, pattern: '^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$' }),
    message: text({ maxLength: 32768 }),
  },
  ['type', 'status', 'lastTransitionTime', 'reason', 'message'],
);

/** Those that the generator overrides, and those whose declarations have been stable for years. */
const SCHEMAS: Record<string, Schema> = {
  [OBJECT_META]: plain({ type: 'object' }),
  [`${META}.TypeMeta`]: struct({ apiVersion: text(), kind: text() }),
  [`${META}.Time`]: time,
  [`${META}.MicroTime`]: time,
  [`${META}.Duration`]: text(),
  [`${META}.Condition`]: condition,
  [`${META}.ConditionStatus`]: text(),
  [`${META}.LabelSelectorRequirement`]: selectorRequirement,
  [`${META}.LabelSelector`]: struct(
    { matchLabels: stringMap, matchExpressions: listOf(selectorRequirement, atomic) },
    [],
    { 'x-kubernetes-map-type': 'atomic' },
  ),
  [`${META}/unstructured.Unstructured`]: plain({ type: 'object' }),
  'k8s.io/apimachinery/pkg/api/resource.Quantity': plain({
    ...INT_OR_STRING,
    pattern: `^${DECIMAL}(([KMGTPE]i)|[numkMGTPE]|([eE]${DECIMAL}))?$`,
  }),
  'k8s.io/apimachinery/pkg/runtime.RawExtension': plain({
    type: 'object',
    'x-kubernetes-preserve-unknown-fields': true,
  }),
  'k8s.io/apimachinery/pkg/types.UID': text(),
  'k8s.io/apimachinery/pkg/util/intstr.IntOrString': plain(INT_OR_STRING),
  [`${APIEXTENSIONS}/v1.JSON`]: anyJson,
  [`${APIEXTENSIONS}/v1beta1.JSON`]: anyJson,
  'time.Duration': int64,
};

/** Maps of the standard library. Their descriptions are not known, so they still count as unread. */
export function standardMapSchema(name: string, visibleType: () => string | undefined): Schema | undefined {
  if (name !== 'net/url.Values' && name !== 'net/http.Header') return undefined;
  return new Schema({
    base: plain({ type: 'object' }, { values: () => listOf(text()) }),
    unresolved: name,
    visibleType,
  });
}

const byName = new Map(Object.entries(SCHEMAS).map(([name, base]) => [name, new Schema({ base, wellKnown: name })]));

const STAND_INS = /\/v1\.(TypeMeta|Condition|ConditionStatus|LabelSelector|LabelSelectorRequirement)$|\/types\.UID$/;

/** Whether a well-known schema is the generator's own, and no stand-in for a declaration that it would read. */
export function isFixedByGenerator(name: string): boolean {
  return !STAND_INS.test(name);
}

/** By import path, a dot and the type's name. */
export function wellKnownSchema(name: string): Schema | undefined {
  return byName.get(name);
}

/** What a patched generator gives the types that it takes for an integer or a string. */
export function patchedSchema(name: string, { intOrString, intOrStringPattern }: GeneratorProfile): Schema | undefined {
  if (!intOrString.includes(name)) return undefined;
  return plain({ ...INT_OR_STRING, ...(intOrStringPattern && { pattern: intOrStringPattern }) }, { wellKnown: name });
}

/** The `metadata` of a stored object. A CRD says only that it is an object, but a JSONPath can look inside. */
export const STORED_METADATA = struct({
  name: text(),
  generateName: text(),
  namespace: text(),
  selfLink: text(),
  uid: text(),
  resourceVersion: text(),
  generation: int64,
  creationTimestamp: time,
  deletionTimestamp: time,
  deletionGracePeriodSeconds: int64,
  labels: stringMap,
  annotations: stringMap,
  ownerReferences: listOf(plain({ type: 'object' })),
  finalizers: listOf(text()),
  managedFields: listOf(plain({ type: 'object' })),
});
