import assert from 'node:assert/strict';
import { field, struct, widget } from '../fixtures/cel-cases.js';
import { findingsIn } from '../support/analysis.js';
import { caseIn } from '../support/cases.js';
import { edited, goFile } from '../support/workspace.js';

const V = '+kubebuilder:validation:';
const repaired = (name) => ({ ...caseIn('reports', name), ...caseIn('reports', `${name}-good`) });
const serious = (files) => findingsIn(files).filter(({ severity }) => /error|warning/.test(severity));
const withCode = (code, files) => findingsIn(files).filter((finding) => finding.code === code);

/** Each row has a title, a workspace, and a pattern for the one finding of the rule, or none if it must be silent. */
function itReports(code, rows) {
  describe(code, () => {
    for (const [title, files, expected] of rows) {
      it(`${expected ? 'reports' : 'leaves'} ${title}`, () => {
        const found = withCode(code, files()).map(({ severity, message }) => `${severity}: ${message}`);
        assert.equal(found.length, expected ? 1 : 0, found.join('\n'));
        if (expected) assert.match(found[0], expected);
      });
    }
  });
}

describe('a mistake from a public report', () => {
  for (const [name, expected] of [
    ['cel-no-has', 'cel-missing-has api/v1/types.go:7'],
    ['conversion-drops-field', 'conversion-drops-field api/v2/conversion.go:9'],
    ['duration-unvalidated', 'unvalidated-duration api/v1/types.go:8'],
    ['rbac-wrong-group', 'rbac-unknown-resource internal/controller/crate.go:16'],
    ['scheme-not-added', 'missing-from-scheme cmd/main.go:13'],
    ['webhook-path', 'webhook-path internal/webhook/crate.go:17'],
  ]) {
    it(`${name} is reported, and gone once it is repaired`, () => {
      const inGo = serious(caseIn('reports', name)).filter(({ path }) => path.endsWith('.go'));
      assert.deepEqual(
        inGo.map(({ code, path, line }) => `${code} ${path}:${line}`),
        [expected],
      );
      assert.deepEqual(serious(repaired(name)), []);
    });
  }
});

const object = (kind, name, more = '') => `apiVersion: v1\nkind: ${kind}\nmetadata:\n  name: ${name}\n${more}`;
const crd = (name) =>
  `apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nmetadata:\n  annotations:\n    a: b\n  name: ${name}\nspec:\n${'  # filler\n'.repeat(2000)}  group: example.com\n`;
const manifest =
  (path, ...documents) =>
  () => ({ [path]: documents.join('---\n') });

itReports('duplicate-object', [
  [
    'a CRD in a large bundle',
    manifest('manifests/all-crds.yaml', crd('a.example.com'), crd('b.example.com'), crd('a.example.com')),
    /a\.example\.com is in this file twice/,
  ],
  [
    'one in a file with CRLF',
    () => ({ 'a.yaml': `${object('Secret', 'a')}---\n${object('Secret', '"a"')}`.replaceAll('\n', '\r\n') }),
    /Secret a/,
  ],
  ['two Kinds of one name', manifest('a.yaml', object('Secret', 'a'), object('Service', 'a'))],
  ['two namespaces', manifest('a.yaml', object('Secret', 'a'), object('Secret', 'a', '  namespace: b\n'))],
  [
    'the branches of a template',
    manifest('a.yaml', `{{ if .a }}\n${object('Secret', 'a')}{{ else }}\n`, `${object('Secret', 'a')}{{ end }}\n`),
  ],
]);

const CONTROLLER = 'internal/controller/crate.go';
const withLine = (line) => () =>
  edited(repaired('rbac-wrong-group'), [
    CONTROLLER,
    '\nfunc (r *CrateReconciler) Reconcile',
    `\n${line}\n\nfunc (r *CrateReconciler) Reconcile`,
  ]);
const rbac = (groups, resources) => withLine(`// +kubebuilder:rbac:groups=${groups},resources=${resources},verbs=get`);
const literal = (groups, resources) =>
  withLine(
    `var rule = rbacv1.PolicyRule{APIGroups: []string{${groups}}, Resources: []string{${resources}}, Verbs: []string{"get"}}`,
  );
const role = (groups, resources) => () => ({
  'role.yaml': `apiVersion: rbac.authorization.k8s.io/v1\nkind: Role\nmetadata:\n  name: a\nrules:\n- apiGroups: [${groups}]\n  resources: [${resources}]\n  verbs: [get]\n`,
});

itReports('rbac-unknown-resource', [
  ['a group with a version', rbac('apps/v1', 'deployments'), /^warning.*Name the group apps\./],
  ['a shortened group', rbac('rbac', 'roles'), /group rbac\.authorization\.k8s\.io\./],
  ['the end of an own group, as info if it is granted too', rbac('example.test', 'crates'), /^info/],
  ["a Kind's name", rbac('core', 'Secret'), /Write secrets\./],
  ['an own plural to plural-mismatch', rbac('depot.example.test', 'crate')],
  ['a built-in resource in an own group', rbac('depot.example.test', 'secrets'), /Name the core group/],
  ['a misspelt subresource', rbac('""', 'pods/logs'), /Write pods\/log\./],
  ['core in YAML', role('core', 'pods'), /Name the core group/],
  ['the retired group alone', role('extensions', 'ingresses'), /networking\.k8s\.io/],
  ['a misspelt plural in a literal', literal('"networking.k8s.io"', '"networkpolicys"'), /Write networkpolicies/],
  ['core in a marker', rbac('core', 'endpoints;pods/log;services/finalizers')],
  ['the retired group beside the new one', role('extensions, apps', 'deployments')],
  ['a resource of any of the groups', role('"", apps', 'pods, deployments')],
  ["another project's group", role('metrics.k8s.io', 'pods')],
  ['a group that is no constant', literal('group', '"deployments"')],
]);

describe('a generated role', () => {
  it("does not repeat its marker's finding", () => {
    const files = {
      ...rbac('""', 'secrts')(),
      'config/rbac/role.yaml': role('""', 'secrts, configmap')()['role.yaml'],
    };
    assert.deepEqual(
      withCode('rbac-unknown-resource', files).map(({ path, text }) => `${path} ${text}`),
      ['config/rbac/role.yaml configmap', `${CONTROLLER} secrts`],
    );
  });
});

const WEBHOOK = 'internal/webhook/crate.go';
const webhook =
  (...changes) =>
  () =>
    edited(repaired('webhook-path'), ...changes.map((change) => [WEBHOOK, ...change]));

itReports('webhook-unknown-resource', [
  ['the wrong group', webhook(['groups=depot.example.test', 'groups=apps']), /^warning.*Name the group depot/],
  ['a version that the Kind lacks', webhook([',versions=v1,', ',versions=v2,']), /no version "v2".*Write v1\./],
  ['a dropped version beside a served one', webhook([',versions=v1,', ',versions=v1alpha1;v1,'])],
]);

itReports('webhook-path', [
  ["the other handler's path", webhook(['mutating=false', 'mutating=true']), /at \/mutate-depot-example-test-v1-crate/],
  [
    'the core group in the path of a built-in type',
    webhook(
      ['depotv1 "example.test/depot/api/v1"', 'corev1 "k8s.io/api/core/v1"'],
      ['mgr, &depotv1.Crate{})', 'mgr).For(&corev1.Pod{})'],
      ['depot-example-test-v1-crate', 'core-v1-pod'],
      ['groups=depot.example.test,resources=crates', 'groups="",resources=pods'],
    ),
    /at \/validate--v1-pod/,
  ],
  [
    'a path that is registered by hand',
    () => ({ ...caseIn('reports', 'webhook-path'), 'cmd/main.go': 'package main\n\nconst path = "/check-crates"\n' }),
  ],
]);

itReports('webhook-side-effects', [
  [
    'none',
    () => ({ ...webhook(['sideEffects=None,', ''])(), Makefile: 'all:\n\tcontroller-gen webhook paths=./...\n' }),
    /^error.*must state/,
  ],
  ['a value of v1beta1', webhook(['sideEffects=None', 'sideEffects=Some']), /cannot have sideEffects=Some/],
  ['a v1beta1 webhook', webhook(['sideEffects=None', 'webhookVersions=v1beta1'])],
]);

const calling =
  (call, more = {}) =>
  () => ({
    ...edited(
      repaired('scheme-not-added'),
      [CONTROLLER, 'r.List(ctx, &extv1.CustomResourceDefinitionList{})', call],
      [CONTROLLER, '\tctrl "', '\tcorev1 "k8s.io/api/core/v1"\n\tctrl "'],
      [
        CONTROLLER,
        '\nfunc (r *CrateReconciler) Reconcile',
        '// +kubebuilder:rbac:groups=core,resources=secrets,verbs=get\n\nfunc (r *CrateReconciler) Reconcile',
      ],
    ),
    ...more,
  });
const GET = 'r.Get(ctx, req.NamespacedName, &corev1.Secret{})';

itReports('missing-verb', [
  ['a write', calling('r.Client.Create(ctx, &corev1.Secret{})'), /groups="",resources=secrets,verbs=create\./],
  ['a status write', calling('r.Status().Patch(ctx, &corev1.Pod{}, nil)'), /resources=pods\/status,verbs=patch/],
  ['a read through the cache', calling(GET), /needs list and watch on secrets/],
  [
    'a read where the cache is off',
    calling(GET, { 'cmd/cache.go': 'package main\n\nvar cache = client.CacheOptions{DisableFor: nil}\n' }),
  ],
  ['a request to another cluster', calling('r.remote.Create(ctx, &corev1.Secret{})')],
]);

const clusterRole = (...rules) =>
  `apiVersion: rbac.authorization.k8s.io/v1\nkind: ClusterRole\nmetadata:\n  name: {{ .Release.Name }}\nrules:\n${rules.join('')}`;
const grant = (group, resource, verbs) => `- apiGroups: ["${group}"]\n  resources: [${resource}]\n  verbs: ${verbs}\n`;
const OWN = grant('depot.example.test', 'crates', '[list, watch, update]');
const CREATE = 'r.Create(ctx, &corev1.Secret{})';
const chart = (...rules) => ({
  'chart/Chart.yaml': 'name: depot\n',
  'chart/templates/role.yaml': clusterRole(...rules),
});
const marked = (files) => () => edited(calling(CREATE, files)(), [CONTROLLER, 'verbs=get\n', 'verbs=create\n']);
function unmarked(call, more) {
  const files = edited(calling(call, more)(), ['config/rbac/role.yaml']);
  return { ...files, [CONTROLLER]: files[CONTROLLER].replace(/^.*\+kubebuilder:rbac.*\n/gm, '') };
}
const byHand =
  (text, more = {}) =>
  () =>
    unmarked(CREATE, { 'deploy/rbac.yaml': text, ...more });
const BINDING = 'kind: ClusterRoleBinding\nroleRef:\n  kind: ClusterRole\n  name: edit\n';

itReports('missing-verb', [
  ['a chart that lacks what a marker grants', marked(chart(OWN)), /^warning: Create.*No role of the chart chart /],
  ['a chart that has it', marked(chart(OWN, grant('', 'secrets', '[create]')))],
  ['only the marker where both lack it', calling(CREATE, chart(OWN)), /No RBAC marker/],
  ['the chart of a program that only reads the Kind', marked(chart(OWN.replace(', update', '')))],
  ['a chart whose verbs are a template', marked(chart(OWN, grant('', 'secrets', '{{ toJson .Values.verbs }}')))],
  [
    'a chart that has the rule in its values',
    marked({ ...chart(OWN), 'chart/values.yaml': `rules:\n${grant('', 'secrets', '[create]')}` }),
  ],
  [
    'a hand-written role, with CRLF',
    byHand(clusterRole(OWN, grant('', 'secrets', '[get]')).replaceAll('\n', '\r\n')),
    /^warning: Create needs create on secrets\. No role of the repository/,
  ],
  ['a large role that has it', byHand(clusterRole(OWN, '# filler\n'.repeat(3000), grant('', 'secrets', '[create]')))],
  ['a binding to a role of Kubernetes', byHand(clusterRole(OWN), { 'deploy/binding.yaml': BINDING })],
  ["roles that are not the controller's", byHand(clusterRole(grant('', 'pods', '[get]')))],
  [
    'a watch under a condition',
    () =>
      edited(unmarked('nil', { 'deploy/rbac.yaml': clusterRole(OWN) }), [
        CONTROLLER,
        'return ctrl.NewControllerManagedBy(mgr).For(&depotv1.Crate{}).Complete(r)',
        'b := ctrl.NewControllerManagedBy(mgr).For(&depotv1.Crate{})\n\tif on {\n\t\tb = b.Owns(&corev1.Secret{})\n\t}\n\treturn b.Complete(r)',
      ]),
  ],
]);

const CONVERSION = 'api/v2/conversion.go';
const converting = (line) => () =>
  edited(caseIn('reports', 'conversion-drops-field'), [
    CONVERSION,
    '\tdst.Status.Ready = src.Status.Ready\n\treturn',
    `\t${line}\n\treturn`,
  ]);

itReports('conversion-drops-field', [
  ['a whole status', converting('log(src.Name)'), /does not copy Status, which/],
  ['a struct that is converted whole', converting('dst.Status = v1.CrateStatus(src.Status)')],
  ['a struct that is passed on', converting('copyStatus(&src.Status, &dst.Status)')],
  ['an object that is passed on', converting('copyRest(src, dst)')],
  ['a field that a comment names', converting('dst.Status.Ready = src.Status.Ready // Notes are recomputed.')],
]);

const spec =
  (type, tag, markers = [], more = '', files = {}) =>
  () => ({
    ...caseIn('verdicts', 'common'),
    'api/v1/types.go': widget(
      struct('Spec', field('Value', type, tag, ...markers)) + more,
      '+kubebuilder:object:root=true',
    ),
    ...files,
  });

itReports('unvalidated-duration', [
  ['the items of a list', spec('[]metav1.Duration', 'value'), /^warning/],
  ['one with a CEL rule', spec('metav1.Duration', 'value', [`${V}XValidation:rule="duration(self) > duration('0s')"`])],
  [
    'one behind a webhook',
    spec('metav1.Duration', 'value', [], '', {
      'webhook.yaml': 'kind: ValidatingWebhookConfiguration\nresources:\n- widgets\n',
    }),
  ],
]);

describe('a slip in several fields', () => {
  const specOf = (type, ...markers) =>
    struct('Spec', field('A', type, 'a') + field('B', type, 'b') + field('C', type, 'c', ...markers));
  const workspace = (types, ...onKind) => ({
    ...caseIn('verdicts', 'common'),
    'api/v1/types.go': widget(types, '+kubebuilder:object:root=true', ...onKind),
  });
  const severities = (code, files) => withCode(code, files).map(({ severity }) => severity);

  it('is a warning only in a project that checks some duration', () => {
    const code = 'unvalidated-duration';
    assert.deepEqual(severities(code, workspace(specOf('metav1.Duration'))), ['info', 'info', 'info']);
    const checked = specOf('metav1.Duration', `${V}Type=string`, `${V}Pattern=^[0-9]+s$`);
    assert.deepEqual(severities(code, workspace(checked)), ['warning', 'warning']);
  });

  it('is reported once on their type, in its own file', () => {
    const files = { ...workspace(specOf('ASN')), 'api/v1/asn.go': 'package v1\n\ntype ASN uint32\n' };
    assert.deepEqual(
      withCode('integer-range', files).map(({ severity, path, text, related }) => [
        severity,
        path,
        text,
        related.length,
      ]),
      [['warning', 'api/v1/asn.go', 'ASN', 3]],
    );
  });

  it('is not reported in a version that is not served', () => {
    const types = struct(
      'Spec',
      field('A', 'metav1.Duration', 'a') + field('B', 'bool', 'b,omitempty', '+kubebuilder:default=true'),
    );
    const count = (files) =>
      ['unvalidated-duration', 'default-hides-zero'].flatMap((code) => withCode(code, files)).length;
    assert.equal(count(workspace(types)), 2);
    assert.equal(count(workspace(types, '+kubebuilder:unservedversion')), 0);
  });
});

itReports('integer-range', [
  ['a maximum beyond the format', spec('uint32', 'value', [`${V}Minimum=0`, `${V}Maximum=4294967295`]), /Format=int64/],
  [
    'a named type without bounds',
    spec('*Port', 'value', [], 'type Port uint16\n'),
    /^info.* in Port, .*Minimum=0 and .*Maximum=65535/,
  ],
  ['a uint32 with a minimum', spec('uint32', 'value', [`${V}Minimum=1`])],
  ['bytes', spec('[]uint8', 'value')],
]);

const LOCAL_KIND = struct(
  'Local',
  field('metav1.TypeMeta', '', ',inline') +
    field('metav1.ObjectMeta', '', 'metadata') +
    field('Port', 'uint16', 'port'),
);

itReports('integer-range', [
  [
    'a Kind without a CRD, beside one that has',
    () => edited(repaired('duration-unvalidated'), ['v1/types.go', 'type CrateSpec', `${LOCAL_KIND}type CrateSpec`]),
  ],
]);

itReports('pruned-metadata', [
  ['a nested ObjectMeta', spec('metav1.ObjectMeta', 'value'), /^warning/],
  [
    'one that the generator is told to keep',
    spec('metav1.ObjectMeta', 'value', [], '', { Makefile: 'OPTIONS = crd:generateEmbeddedObjectMeta=true\n' }),
  ],
]);

const DEFAULTED = field('Size', 'int32', 'size,omitempty', '+kubebuilder:default=3');

itReports('unreached-default', [
  [
    'an optional struct',
    spec('Part', 'value,omitempty', [], struct('Part', DEFAULTED)),
    /^warning.*no default for size/,
  ],
  ['a pointer', spec('*Part', 'value,omitempty', [], struct('Part', DEFAULTED))],
  ['a required struct', spec('Part', 'value', [], struct('Part', DEFAULTED))],
  [
    'one with a required field',
    spec('Part', 'value,omitempty', [], struct('Part', DEFAULTED + field('Name', 'string', 'name'))),
  ],
]);

itReports('zero-value-sent', [
  ['an optional number with a minimum', spec('int32', 'value', ['+optional', `${V}Minimum=1`]), /^warning.*sends 0/],
  ['a defaulted string', spec('string', 'value', ['+kubebuilder:default=a']), /^info.*is not applied/],
  ['a required field', spec('int32', 'value', [`${V}Minimum=1`])],
]);

const commented =
  (comment, type, tag, ...markers) =>
  () =>
    edited(spec(type, tag, markers)(), ['api/v1/types.go', 'type Spec struct {\n', `$&\t// ${comment}\n`]);

itReports('missing-omitempty', [
  [
    'a list that is called optional',
    commented('Value is an optional list.', '[]string', 'value'),
    /^warning.*requires/,
  ],
  ['one that may be left out', commented('The names. If omitted, all.', '[]string', 'value'), /^warning/],
  ['an optional list', spec('[]string', 'value', ['+optional']), /^info.*sends null/],
  ['a nullable one', spec('[]string', 'value', ['+optional', '+nullable'])],
  ['a required one', spec('[]string', 'value')],
  ['one that is marked as required', commented('Optional: the names.', '[]string', 'value', '+required')],
  ['a value with an optional part', commented('A host; the port is optional.', 'string', 'value')],
]);

const named =
  (name, tag, ...others) =>
  () =>
    edited(spec('string', tag, [], others.join(''))(), ['api/v1/types.go', 'Value string', `${name} string`]);
const other = (name, type, tag) => struct('Other', field(name, type, tag, `${V}MaxLength=9`));

itReports('mistaken-json-name', [
  ['a missing letter', named('FailureThreshold', 'failureTreshold'), /^warning.*one letter off/],
  ['two letters swapped', named('Receiver', 'reciever'), /"receiver" does not reach it/],
  ['a slip in the Go name', named('Treshold', 'threshold', '// The threshold is fixed.\nconst limit = 1\n')],
  ['a plural', named('EnvsFrom', 'envFrom')],
  ['a number', named('HTTP2Streams', 'httpStreams')],
  ['a copied tag', named('MaxSize', 'minSize', other('MinSize', 'string', 'minSize')), /looks copied/],
  ['the name of a field of another type', named('Interval', 'time', other('Time', '[]byte', 'time'))],
  ['a shorter name', named('MaxSize', 'size', other('Size', 'string', 'size'))],
]);

const lone = (text) => () => ({ 'types.go': goFile(text) });

itReports('wrong-target', [
  [
    "a field's validation-gen tag on a type",
    lone('// +k8s:unionMember\ntype Mode string\n'),
    /read on a field, not on a type/,
  ],
  ['+k8s:required on a type', lone('// +k8s:required\ntype Mode string\n'), /validation-gen stops/],
  ['one that goes on both', lone('// +k8s:maxLength=5\ntype Mode string\n')],
]);

itReports('unknown-marker', [
  [
    'a file whose only marker has two spaces before it',
    () => ({ 'a.go': 'package a\n\n//  +genclient:nonNamespace\ntype A struct{}\n' }),
    /nonNamespaced/,
  ],
]);

itReports('stray-oneof-character', [
  ['a bracket in a validate tag', spec('string', 'value" validate:"oneof=Fast Slow)'), /"Slow\)"/],
]);

const count = (name) => () => ({
  'types.go': widget(struct('Spec', field(name, 'int32', 'count,omitempty', '+kubebuilder:default=1'))),
});

itReports('default-hides-zero', [
  ['replicas that cannot be scaled to zero', count('Replicas'), /neither set nor keep 0/],
  ['another number', count('Workers')],
]);
