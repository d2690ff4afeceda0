import { define, FIELD, named, optional, required, TYPE_OR_FIELD, value } from '../define.js';
import type { MarkerDefinition } from '../types.js';

const shared = { generators: ['crd'], grammar: 'controller-gen' } as const;
const sharedWithOpenapi = { ...shared, generators: ['crd', 'openapi-gen'] } as const;

export const LIST_TYPE = value('string', 'How the list is merged.', { values: ['atomic', 'set', 'map'] });
export const LIST_MAP_KEY = value('string', 'The JSON name of a field of the items.', { holds: 'item-field' });
const ATOMICITY = value('string', 'Whether it is replaced whole.', { values: ['atomic', 'granular'] });

const presence = define({ ...sharedWithOpenapi, targets: FIELD, gengo: { grammar: 'gengo-old', targets: FIELD } }, [
  {
    name: 'optional',
    summary: 'Lets the field be left out, even though its JSON tag has no `omitempty`.',
    crd: 'required',
    trap: 'Without `omitempty`, a Go client still sends the zero value, which is validated like any other.',
  },
  {
    name: 'required',
    since: 'v0.16.0',
    summary: 'Makes the field mandatory, even though its JSON tag has `omitempty`.',
    crd: 'required',
    trap: 'It asks only for presence: an empty string or list passes. Beside `+optional` it stops openapi-gen.',
  },
  {
    name: 'default',
    since: 'v0.16.0',
    generators: ['crd', 'openapi-gen', 'defaulter-gen'],
    gengo: { grammar: 'gengo-old', targets: TYPE_OR_FIELD },
    arguments: value('json', 'A JSON value, or `ref(Constant)`.'),
    summary: 'Gives the value that is filled in when the field is absent, written as JSON.',
    crd: 'default',
    example: '+default="Allow"',
    trap: 'controller-gen writes no default for `ref(…)`, and `+kubebuilder:default` wins over this marker.',
  },
]);

const topology = define(
  {
    ...sharedWithOpenapi,
    targets: TYPE_OR_FIELD,
    gengo: { grammar: 'gengo-old', targets: TYPE_OR_FIELD },
    since: 'v0.2.5',
    targetSince: { type: 'v0.9.1' },
  },
  [
    {
      name: 'listType',
      arguments: LIST_TYPE,
      goTypes: ['array'],
      summary:
        'Says how server-side apply merges a list: whole (`atomic`, the default), by value (`set`) or by key (`map`). ' +
        'A set or map may not have duplicates.',
      crd: 'x-kubernetes-list-type',
      example: '+listType=set',
      trap: 'The items of a set must be scalars or atomic. A map needs `+listMapKey`.',
    },
    {
      name: 'listMapKey',
      arguments: LIST_MAP_KEY,
      goTypes: ['array'],
      repeatable: true,
      summary: 'Names a field that identifies the items of a `+listType=map` list. Repeat it for a compound key.',
      crd: 'x-kubernetes-list-map-keys',
      example: '+listMapKey=name',
      trap: 'The API server refuses the CRD unless the key is a scalar that is required or has a default.',
    },
    {
      name: 'mapType',
      arguments: ATOMICITY,
      goTypes: ['map', 'struct'],
      summary: 'Says whether server-side apply tracks a map key by key (`granular`, the default) or as one value.',
      crd: 'x-kubernetes-map-type',
      example: '+mapType=atomic',
    },
    {
      name: 'structType',
      arguments: ATOMICITY,
      goTypes: ['struct', 'map'],
      summary:
        'Says whether server-side apply tracks a struct field by field (`granular`, the default) or as one value.',
      crd: 'x-kubernetes-map-type',
      example: '+structType=atomic',
    },
  ],
);

const others = define({ ...shared, targets: FIELD }, [
  {
    name: 'kubebuilder:validation:Optional',
    targets: ['package', 'field'],
    summary: 'Lets the field be left out. On a package, it does so for every field that is not marked as required.',
    crd: 'required',
    trap: 'It wins over every marker that makes the field required. openapi-gen reads only `+optional`.',
  },
  {
    name: 'kubebuilder:validation:Required',
    targets: ['package', 'field'],
    summary: 'Makes the field mandatory. On a package, it keeps the usual rule: required unless `omitempty`.',
    crd: 'required',
    trap: 'It does nothing on a type. openapi-gen reads only `+required`.',
  },
  {
    name: 'nullable',
    summary: 'Allows `null` as the value. Otherwise the API server drops a null, or puts the default in its place.',
    crd: 'nullable',
    trap: 'The name has no `kubebuilder:validation:` prefix.',
  },
  {
    name: 'kubebuilder:default',
    since: 'v0.2.2',
    arguments: value('any', 'A string, number or boolean, a list `{a,b}` or a map `{key: value}`.'),
    summary: 'Gives the value that the API server fills in when the field is absent.',
    crd: 'default',
    example: '+kubebuilder:default=Allow',
    trap: 'With `omitempty` and no pointer, a Go client cannot send `false`, `0` or `""`: it gets the default instead.',
  },
  {
    name: 'kubebuilder:example',
    since: 'v0.11.3',
    arguments: value('any', 'A value, written like a default.'),
    summary: 'Shows a sample value in the schema. Nothing checks it.',
    crd: 'example',
    example: '+kubebuilder:example="10.0.0.0/16"',
  },
  {
    name: 'kubebuilder:title',
    since: 'v0.18.0',
    targets: TYPE_OR_FIELD,
    targetSince: { type: 'v0.20.0' },
    arguments: value('any', 'A short heading.'),
    summary: 'Gives the schema a heading, for documentation and forms.',
    crd: 'title',
    example: '+kubebuilder:title="Listen address"',
    trap: 'Text that looks like a number or a boolean must be quoted.',
  },
  {
    name: 'kubebuilder:externalDocs',
    since: 'v0.21.0',
    targets: TYPE_OR_FIELD,
    arguments: named(
      required('url', 'string', 'The address of the page.'),
      optional('description', 'string', 'What the page is about.'),
    ),
    summary: 'Links the schema to documentation kept elsewhere.',
    crd: 'externalDocs',
    example: '+kubebuilder:externalDocs:url="https://example.com/widgets"',
  },
  {
    name: 'kubebuilder:pruning:PreserveUnknownFields',
    since: 'v0.2.3',
    targets: TYPE_OR_FIELD,
    targetSince: { type: 'v0.4.1' },
    summary: 'Keeps fields that the schema does not name, which the API server would otherwise drop.',
    crd: 'x-kubernetes-preserve-unknown-fields',
    trap: 'Dropping starts again inside any nested property that has a schema of its own.',
  },
  {
    name: 'kubebuilder:validation:EmbeddedResource',
    since: 'v0.2.3',
    summary: 'Says that the field is a whole Kubernetes object, whose `apiVersion`, `kind` and `metadata` are checked.',
    crd: 'x-kubernetes-embedded-resource',
    trap: 'Its other fields are dropped unless they have a schema or unknown fields are preserved.',
  },
  {
    name: 'kubebuilder:validation:Schemaless',
    since: 'v0.5.0',
    summary: "Derives no schema from the field's Go type, so that only the field's own markers describe it.",
    trap: 'The API server needs a type, so add `Type`, `XIntOrString` or `PreserveUnknownFields`.',
  },
]);

export const crdSchemaMarkers: readonly MarkerDefinition[] = [...presence, ...topology, ...others];
