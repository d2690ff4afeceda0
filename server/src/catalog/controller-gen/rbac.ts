import { define, named, optional, PACKAGE, required } from '../define.js';
import type { MarkerDefinition } from '../types.js';

export const rbacMarkers: readonly MarkerDefinition[] = define(
  { generators: ['rbac'], grammar: 'controller-gen', targets: PACKAGE },
  [
    {
      name: 'kubebuilder:rbac',
      arguments: named(
        optional('groups', 'string-list', 'API groups. The core group is `""` or `core`.', {
          holds: 'api-group',
          form: { pattern: /^[^/]*$/, words: 'a group without its version', isRefused: false },
        }),
        optional('resources', 'string-list', 'Lower-case plurals, each with an optional `/subresource`.', {
          holds: 'resource',
          form: { pattern: /^(?![A-Z][a-z])/, words: 'the lower-case plural', isRefused: false },
        }),
        required('verbs', 'string-list', 'What may be done.', {
          suggestions: ['get', 'list', 'watch', 'create', 'update', 'patch', 'delete', 'deletecollection', '*'],
        }),
        optional('resourceNames', 'string-list', 'Limits the rule to objects with these names.', { since: 'v0.2.8' }),
        optional('urls', 'string-list', 'Paths that are not resources, such as `/metrics`.'),
        optional('namespace', 'string', 'Puts the rule in a Role of this namespace, instead of the ClusterRole.'),
        optional('roleName', 'string', 'Puts the rule in a role of this name.', { since: 'v0.21.0' }),
      ),
      repeatable: true,
      summary: "Adds a rule to the controller's generated role.",
      example: '+kubebuilder:rbac:groups=example.com,resources=widgets,verbs=get;list;watch',
      trap: 'In the doc comment of a function or type it is dropped. Leave a blank line below it.',
    },
  ],
);
