import { ANYWHERE, define, TYPE, value, type Entry } from './define.js';
import type { MarkerDefinition } from './types.js';

const REST = value('raw', 'Arguments in the old form.', { optional: true });

function retired(name: string, example: string, purpose: string): Entry {
  return {
    name,
    targets: ANYWHERE,
    isPrefix: true,
    summary: `In Kubebuilder v1 this ${purpose}. Nothing reads it now.`,
    example: `+${name}${example}`,
  };
}

/** Markers of Kubebuilder v1, and of client-gen before its tags had a prefix. */
export const legacyMarkers: readonly MarkerDefinition[] = define(
  { generators: [], grammar: 'legacy', targets: TYPE, arguments: REST },
  [
    {
      name: 'resource:path',
      summary: 'In Kubebuilder v1 this made the type a resource and set its plural. Nothing reads it now.',
      example: '+resource:path=widgets',
      replacedBy: 'kubebuilder:resource',
      rewrittenAs: 'kubebuilder:resource:path',
    },
    {
      name: 'kubebuilder:singular',
      summary: "In Kubebuilder v1 this set the resource's singular name. Nothing reads it now.",
      example: '+kubebuilder:singular=widget',
      replacedBy: 'kubebuilder:resource',
      rewrittenAs: 'kubebuilder:resource:singular',
    },
    {
      name: 'kubebuilder:categories',
      summary: "In Kubebuilder v1 this set the resource's categories, separated by commas. Nothing reads it now.",
      example: '+kubebuilder:categories=all,network',
      replacedBy: 'kubebuilder:resource',
    },
    {
      name: 'subresource:status',
      summary: 'An early spelling of the marker for the status subresource. Nothing reads it now.',
      replacedBy: 'kubebuilder:subresource:status',
      rewrittenAs: 'kubebuilder:subresource:status',
    },
    {
      ...retired('printcolumn', ':name=Phase,type=string,JSONPath=.status.phase', 'added a column to `kubectl get`'),
      targets: TYPE,
      replacedBy: 'kubebuilder:printcolumn',
      rewrittenAs: 'kubebuilder:printcolumn',
    },
    {
      ...retired('rbac', ':groups=apps,resources=deployments,verbs=get', "added a rule to the controller's role"),
      replacedBy: 'kubebuilder:rbac',
      rewrittenAs: 'kubebuilder:rbac',
    },
    ...['kubebuilder:', ''].flatMap((prefix) => [
      retired(`${prefix}controller`, ':group=example,version=v1,kind=Widget', 'tied a controller to its Kind'),
      retired(`${prefix}informers`, ':group=apps,version=v1,kind=Deployment', 'started an informer'),
    ]),
    retired('kubebuilder:doc', ':note=Text', 'added a note to the reference documentation'),
    {
      name: 'nonNamespaced',
      summary: 'The old spelling of the tag for a cluster-scoped client. With a value it stops client-gen.',
      replacedBy: 'genclient:nonNamespaced',
    },
    {
      name: 'readonly',
      summary: 'The old spelling of the tag for a read-only client. With a value it stops client-gen.',
      replacedBy: 'genclient:readonly',
    },
  ],
);
