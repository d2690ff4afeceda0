import { define, named, optional, PACKAGE, required } from '../define.js';
import type { MarkerDefinition, ValueDefinition } from '../types.js';

function oneOf(...values: string[]): Partial<ValueDefinition> {
  return { values, anyCase: true };
}

const SERVICE_SINCE = { since: 'v0.17.2' };

export const webhookMarkers: readonly MarkerDefinition[] = define(
  { generators: ['webhook'], grammar: 'controller-gen', targets: PACKAGE },
  [
    {
      name: 'kubebuilder:webhook',
      arguments: named(
        required('name', 'string', 'A unique name in domain form, with at least three parts.', {
          form: { pattern: /\..*\./, words: 'a domain name of three parts or more', isRefused: true },
        }),
        required('mutating', 'boolean', 'Whether the webhook changes objects, or only judges them.'),
        required('failurePolicy', 'string', 'What happens to a request when the call fails.', oneOf('fail', 'ignore')),
        required('groups', 'string-list', 'The API groups to intercept.', { holds: 'api-group' }),
        required('resources', 'string-list', 'The lower-case plurals to intercept.', { holds: 'resource' }),
        required('versions', 'string-list', 'The API versions to intercept.'),
        required(
          'verbs',
          'string-list',
          'The operations to intercept.',
          oneOf('create', 'update', 'delete', 'connect', '*'),
        ),
        required('admissionReviewVersions', 'string-list', 'The request formats that the webhook understands.', {
          suggestions: ['v1', 'v1beta1'],
          since: 'v0.4.1',
          requiredSince: 'v0.7.0',
        }),
        optional('path', 'string', "The path on the webhook's Service.", {
          optionalSince: 'v0.13.0',
          form: { pattern: /^\//, words: 'a path that starts with /', isRefused: true },
        }),
        optional('url', 'string', 'A full address to call, in place of a Service.', { since: 'v0.13.0' }),
        optional('sideEffects', 'string', 'Whether a call changes anything but the object.', {
          ...oneOf('None', 'NoneOnDryRun', 'Some', 'Unknown'),
          since: 'v0.2.9',
        }),
        optional('matchPolicy', 'string', 'Whether requests made through other versions are sent too.', {
          ...oneOf('Exact', 'Equivalent'),
          since: 'v0.2.6',
          optionalSince: 'v0.2.7',
        }),
        optional('timeoutSeconds', 'integer', 'How long the API server waits, from 1 to 30.', { since: 'v0.13.0' }),
        optional('reinvocationPolicy', 'string', 'Whether it is called again after later webhooks make changes.', {
          ...oneOf('Never', 'IfNeeded'),
          since: 'v0.10.0',
        }),
        optional('serviceName', 'string', "The name of the webhook's Service.", SERVICE_SINCE),
        optional('serviceNamespace', 'string', "The namespace of the webhook's Service.", SERVICE_SINCE),
        optional('servicePort', 'integer', "The port of the webhook's Service.", SERVICE_SINCE),
        optional('webhookVersions', 'string-list', 'The API versions of the configuration that is written.', {
          suggestions: ['v1'],
          since: 'v0.4.0',
        }),
        optional('patch', 'string', 'JSON merged into the entry, for settings with no argument.', { since: 'v0.22.0' }),
      ),
      repeatable: true,
      summary: 'Adds an admission webhook to the generated mutating or validating configuration.',
      example:
        '+kubebuilder:webhook:name=widgets.example.com,mutating=false,failurePolicy=fail,groups=example.com,' +
        'resources=widgets,versions=v1,verbs=create;update,admissionReviewVersions=v1,sideEffects=None,path=/widgets',
      trap: 'Though they parse as optional, `sideEffects` and exactly one of `path` and `url` are needed.',
    },
    {
      name: 'kubebuilder:webhookconfiguration',
      since: 'v0.16.3',
      arguments: named(
        required('mutating', 'boolean', 'Whether this is the mutating configuration, or the validating one.'),
        optional('name', 'string', 'The name of the configuration object.'),
      ),
      repeatable: true,
      summary: 'Names the object that holds the generated mutating or validating webhooks.',
      example: '+kubebuilder:webhookconfiguration:mutating=true,name=widget-defaults',
    },
  ],
);
