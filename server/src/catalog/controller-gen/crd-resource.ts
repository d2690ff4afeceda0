import { define, named, optional, PACKAGE, required, TYPE, value } from '../define.js';
import type { MarkerDefinition } from '../types.js';

const shared = { generators: ['crd'], grammar: 'controller-gen' } as const;
const LABEL = {
  form: { pattern: /^[a-z]([a-z\d-]*[a-z\d])?$/, words: 'lower-case letters, digits and hyphens', isRefused: true },
};
const PATH = { holds: 'json-path' } as const;

const onKind = define({ ...shared, targets: TYPE, goTypes: ['struct'] }, [
  {
    name: 'kubebuilder:resource',
    generators: ['crd', 'applyconfiguration'],
    arguments: named(
      optional('scope', 'string', 'Whether objects live in a namespace, as they do by default.', {
        values: ['Namespaced', 'Cluster'],
      }),
      optional('path', 'string', 'The lower-case plural, used in URLs and in the name of the CRD.', LABEL),
      optional('singular', 'string', 'The lower-case singular, which is the Kind by default.', LABEL),
      optional('shortName', 'string-list', 'Abbreviations that kubectl accepts.', LABEL),
      optional('categories', 'string-list', 'Groups of resources, such as `all`, that kubectl lists together.', LABEL),
    ),
    summary: "Sets the resource's scope and the names that it goes by.",
    crd: 'spec.names',
    example: '+kubebuilder:resource:scope=Cluster,shortName={wdg}',
    trap: 'Write one marker only: a second resets the scope, short names and categories of the first.',
  },
  {
    name: 'kubebuilder:subresource:status',
    summary: 'Gives `status` its own endpoint. Writes to the object then leave the status alone, and the reverse.',
    crd: 'spec.versions[].subresources.status',
    trap: 'Controllers must then call `UpdateStatus`, and need RBAC for the `/status` subresource.',
  },
  {
    name: 'kubebuilder:subresource:scale',
    arguments: named(
      required('specpath', 'string', 'The field under `.spec` with the wanted number of replicas.', PATH),
      required('statuspath', 'string', 'The field under `.status` with the present number of replicas.', PATH),
      optional('selectorpath', 'string', 'The string field with the label selector, which autoscaling needs.', PATH),
    ),
    summary: 'Adds the `/scale` endpoint, used by `kubectl scale` and by autoscalers.',
    crd: 'spec.versions[].subresources.scale',
    example: '+kubebuilder:subresource:scale:specpath=.spec.replicas,statuspath=.status.replicas',
    trap: 'The argument names are all lower case.',
  },
  {
    name: 'kubebuilder:printcolumn',
    arguments: named(
      required('name', 'string', 'The heading of the column.'),
      required('type', 'string', 'How the cells are shown. A date is shown as an age.', {
        values: ['string', 'integer', 'number', 'boolean', 'date'],
      }),
      required('JSONPath', 'string', 'The field to show, in JSON names from the root of the object.', PATH),
      optional('description', 'string', 'What the column means.'),
      optional('format', 'string', 'A refinement of the type.', {
        values: ['int32', 'int64', 'float', 'double', 'byte', 'date', 'date-time', 'password'],
      }),
      optional('priority', 'integer', 'Above 0, the column appears only with `-o wide`.'),
    ),
    repeatable: true,
    summary: 'Adds a column to the table that `kubectl get` prints.',
    crd: 'spec.versions[].additionalPrinterColumns',
    example: '+kubebuilder:printcolumn:name="Phase",type=string,JSONPath=".status.phase"',
    trap: 'A path that names no field gives an empty column. The first column added removes the default Age column.',
  },
  {
    name: 'kubebuilder:selectablefield',
    since: 'v0.16.4',
    arguments: named(required('JSONPath', 'string', 'A string, integer or boolean field, outside any list.', PATH)),
    repeatable: true,
    summary: 'Lets clients filter on a field with `--field-selector`.',
    crd: 'spec.versions[].selectableFields',
    example: '+kubebuilder:selectablefield:JSONPath=".spec.node"',
    trap: 'A version may have at most eight, and none under `.metadata`.',
  },
  {
    name: 'kubebuilder:storageversion',
    summary: 'Makes this the version in which objects are stored.',
    crd: 'spec.versions[].storage',
    trap: 'A Kind with several versions needs it on exactly one.',
  },
  {
    name: 'kubebuilder:skipversion',
    summary: 'Leaves this version of the Kind out of the CRD.',
    crd: 'spec.versions',
  },
  {
    name: 'kubebuilder:unservedversion',
    since: 'v0.2.8',
    summary: 'Keeps this version in the CRD, but stops the API server from answering for it.',
    crd: 'spec.versions[].served',
    trap: 'At least one version must still be served.',
  },
  {
    name: 'kubebuilder:deprecatedversion',
    since: 'v0.6.0',
    arguments: named(optional('warning', 'string', "Text to send in place of the API server's own warning.")),
    summary: 'Makes the API server warn every client that uses this version.',
    crd: 'spec.versions[].deprecated',
    example: '+kubebuilder:deprecatedversion:warning="use v2"',
  },
  {
    name: 'kubebuilder:metadata',
    since: 'v0.11.0',
    arguments: named(
      optional('annotations', 'string-list', 'Annotations, each as `"key=value"`.'),
      optional('labels', 'string-list', 'Labels, each as `"key=value"`.'),
    ),
    repeatable: true,
    summary: 'Puts labels or annotations on the CRD itself, not on the objects made from it.',
    crd: 'metadata',
    example: '+kubebuilder:metadata:labels="tier=network"',
    trap: 'An item with no `=` stops the generator.',
  },
]);

const onPackage = define({ ...shared, targets: PACKAGE }, [
  {
    name: 'groupName',
    generators: ['crd', 'client-gen', 'lister-gen', 'informer-gen', 'applyconfiguration-gen', 'register-gen'],
    gengo: { grammar: 'gengo-raw', targets: PACKAGE },
    arguments: value('string', 'The API group. It is empty for the core group.', {
      optional: true,
      optionalSince: 'v0.16.0',
      holds: 'api-group',
    }),
    summary: "Names the API group of the package's Kinds.",
    crd: 'spec.group',
    example: '+groupName=example.com',
    trap: 'gengo looks for it only in `doc.go`, and keeps any quotes as part of the name.',
  },
  {
    name: 'versionName',
    arguments: value('string', 'The API version.'),
    summary: "Names the API version of the package's Kinds, when it is not the name of the package.",
    crd: 'spec.versions[].name',
    example: '+versionName=v1beta1',
  },
  {
    name: 'kubebuilder:skip',
    since: 'v0.2.2',
    summary: 'Makes no CRDs from this package, as suits an internal version.',
  },
]);

export const crdResourceMarkers: readonly MarkerDefinition[] = [...onKind, ...onPackage];
