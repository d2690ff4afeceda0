import assert from 'node:assert/strict';
import { manifestRules } from '../../../server/src/rules/manifests/index.js';
import { isNamedAmong } from '../../../server/src/workspace/requested.js';
import * as cases from '../../fixtures/manifest-cases.js';
import { findingsIn } from '../../support/analysis.js';
import { edited, example } from '../../support/workspace.js';

const { crd, HEAD, TYPES, version, widget } = cases;
const CODES = ['invalid-crd', ...manifestRules.map(({ code }) => code)];
const ours = (files) => findingsIn({ 'v1/types.go': TYPES, ...files }).filter(({ code }) => CODES.includes(code));
const opened = (text, more = {}) => ours({ 'open/a.yaml': text, ...more });
const brief = (findings) => findings.map(({ code, severity, text }) => `${code} ${severity} ${text}`);

describe('custom resources', () => {
  for (const [table, verdict] of [
    [cases.REFUSED, 'invalid-resource error'],
    [cases.PRUNED, 'pruned-field warning'],
  ]) {
    for (const [spec, text, message] of table) {
      it(`${verdict}: ${JSON.stringify(spec)}`, () => {
        const findings = opened(widget(spec));
        assert.deepEqual(brief(findings), [`${verdict} ${text}`]);
        assert.match(findings[0].message, message);
      });
    }
  }

  it('accepts what the API server does', () => {
    for (const spec of cases.ACCEPTED) assert.deepEqual(opened(widget(spec)), [], spec);
  });

  it('leaves alone what it cannot know', () => {
    for (const text of [
      widget('size: ${SIZE}\nmode: "{{ .mode }}"'),
      widget('main:\n  protocol: UDP\n  {{- include "number" . }}'),
      widget('size: [1'),
      widget('size: 0').replace('/v1', '/v2'),
    ])
      assert.deepEqual(opened(text), [], text);
  });

  it('says that it did not check a Kind without a type', () => {
    assert.deepEqual(brief(opened(widget('size: 0').replace('Widget', 'Gizmo'))), ['invalid-resource info Gizmo']);
  });

  it('takes a misspelt required field for one slip', () => {
    assert.deepEqual(brief(opened(widget('main: {numbr: 1}'))), ['pruned-field warning numbr']);
  });

  it('checks metadata, later documents and the items of a List', () => {
    const list = `apiVersion: v1\nkind: List\nitems:\n- ${widget('size: 0').replaceAll('\n', '\n  ')}`;
    const findings = opened(`${HEAD}  lables: {}\n  labels: {a: 1}\nspec: {}\n---\n${list}`);
    assert.deepEqual(
      findings.map(({ text }) => text),
      ['lables', '1', '0'],
    );
  });

  it('asks no field of a Kustomize patch', () => {
    const kustomization = { 'open/kustomization.yaml': 'patches:\n- path: a.yaml\n' };
    assert.deepEqual(brief(opened(widget('main: {}\nsize: 0'), kustomization)), ['invalid-resource error 0']);
  });

  it('holds a Kind without a CRD to its types only', () => {
    const types = { 'v1/types.go': TYPES.replace(/\/\/ \+kubebuilder:(object|resource|subresource).*\n/g, '') };
    assert.deepEqual(brief(opened(widget('size: 0\nmain: {}\ntext: 1'), types)), ['invalid-resource error 1']);
  });

  it("knows both of Calico's groups", () => {
    for (const apiVersion of ['projectcalico.org/v3', 'crd.projectcalico.org/v1']) {
      const text = `apiVersion: ${apiVersion}\nkind: Beacon\nmetadata: {name: a}\nspec: {host: a, protocol: SMTP}\n`;
      assert.deepEqual(brief(opened(text, example)), ['invalid-resource error SMTP']);
    }
  });

  it('does not expand aliases', () => {
    const types = { 'v1/types.go': TYPES.replace('type Note struct {', '$&\n\tMore []Note `json:"more,omitempty"`') };
    const levels = Array.from({ length: 60 }, (_, n) => `  - &n${n + 1} {text: a, more: [*n${n}, *n${n}]}`);
    assert.equal(opened(widget(`note:\n  text: a\n  more:\n  - &n0 {text: 1}\n${levels.join('\n')}`), types).length, 1);
  });

  it('follows a long chain of merges', () => {
    const links = Array.from({ length: 1000 }, (_, n) => `  - &a${n + 1} {<<: *a${n}}`);
    const findings = opened(widget(`raw:\n  a:\n  - &a0 {number: x}\n${links.join('\n')}\nmain: *a1000`));
    assert.deepEqual(brief(findings), ['invalid-resource error x']);
  });

  it('checks only what is open or named', () => {
    assert.deepEqual(ours({ 'a.yaml': widget('size: 0') }), []);
    const named = ['', 'samples', 'x/testdata/a.yaml', 'y/testdata'];
    const paths = ['a.yaml', 'samples/a.yaml', 'samples/testdata/a.yaml', 'x/testdata/a.yaml', 'y/testdata/a.yaml'];
    assert.deepEqual(
      paths.map((path) => isNamedAmong(named, path)),
      [false, true, false, true, true],
    );
  });
});

describe('CRDs', () => {
  it('reports each mistake once', () => {
    for (const [text, underlined] of cases.INVALID_CRDS)
      assert.deepEqual(brief(ours({ 'crd.yaml': text })), [`invalid-crd error ${underlined}`], text);
  });

  it('accepts valid ones, templates, patches and v1beta1', () => {
    const bare = crd({ versions: [version('v1', true, '\n')] });
    for (const text of [
      ...cases.VALID_CRDS,
      crd({ name: '{{ .name }}', versions: [version('v1', '{{ .a }}'), '{{ include "more" . }}\n'] }),
      bare.replace('k8s.io/v1', 'k8s.io/v1beta1'),
      crd().replace(/ {2}group[^]*/, '  conversion: {strategy: Webhook}\n'),
    ])
      assert.deepEqual(opened(text), [], text);
  });

  it('leaves test data and bundles alone unless they are open', () => {
    const [[text]] = cases.INVALID_CRDS;
    const large = `${text}#${'-'.repeat(40_000)}\n`;
    assert.deepEqual(ours({ 'testdata/crd.yaml': text, 'bundle.yaml': large }), []);
    assert.equal(opened(large).length, 1);
  });

  it('reports the first resource beside its CRD', () => {
    const gadget = '---\napiVersion: example.org/v1\nkind: Gadget\n';
    assert.deepEqual(brief(ours({ 'a.yaml': crd() + gadget + gadget })), ['resource-with-its-crd warning Gadget']);
    assert.deepEqual(ours({ 'a.yaml': crd() + gadget.replace('.org', '.net') }), []);
  });
});

describe('roles', () => {
  const role = (kind, groups, resources, verbs = 'get') =>
    `apiVersion: rbac.authorization.k8s.io/v1\nkind: ${kind}\nrules:\n- apiGroups: [${groups}]\n  resources: [${resources}]\n  verbs: [${verbs}]\n`;
  const UNKNOWN = 'rbac-unknown-resource warning';

  for (const [args, ...expected] of [
    [['ClusterRole', 'example.com', 'widget'], `${UNKNOWN} widget`],
    [['ClusterRole', 'example.com', 'Widgets'], `${UNKNOWN} Widgets`],
    [['ClusterRole', 'example.com', 'wd'], `${UNKNOWN} wd`],
    [['ClusterRole', 'example.com', 'widgest/status'], `${UNKNOWN} widgest/status`],
    [['ClusterRole', 'example.com', 'tier.widgts'], `${UNKNOWN} tier.widgts`],
    [['ClusterRole', 'example.com', 'sprockets'], `${UNKNOWN} sprockets`],
    [['ClusterRole', 'example.com', 'sprockets, levers']],
    [['ClusterRole', 'example.com', 'widgets, widgets/finalizers, tier.widgets, "*", "*/status", "{{ .x }}"']],
    [['ClusterRole', 'example.com, apps', 'deployments']],
    [['ClusterRole', 'apiextensions.k8s.io', 'customresourcedefinitions']],
    [['Role', 'example.com', 'widgets'], 'rbac-cluster-scoped warning widgets'],
    [
      ['Role', 'apiextensions.k8s.io', 'customresourcedefinitions'],
      'rbac-cluster-scoped warning customresourcedefinitions',
    ],
    [['Role', 'example.com', 'widgets', 'use']],
    [['Role', 'example.com', '"*"']],
    [['Role', 'example.net', 'widgets']],
  ])
    it(args.join(' | '), () => assert.deepEqual(brief(ours({ 'role.yaml': role(...args) })), expected));

  it('takes a name that several files agree on for a real one', () => {
    const text = role('ClusterRole', 'example.com', 'sprockets');
    assert.deepEqual(ours({ 'a.yaml': text, 'b.yaml': text }), []);
  });

  it('accepts the regular plural of a word that generators inflect differently', () => {
    const types = TYPES.replaceAll('Widget', 'WidgetInformation');
    assert.deepEqual(
      ours({ 'v1/types.go': types, 'a.yaml': role('ClusterRole', 'example.com', 'widgetinformations') }),
      [],
    );
  });

  it('does not repeat plural-mismatch', () => {
    const files = edited(example, ['calico-node-rbac.yaml', '- beacons', '- beacns']);
    assert.deepEqual(
      findingsIn(files).map(({ code }) => code),
      ['plural-mismatch'],
    );
  });
});
