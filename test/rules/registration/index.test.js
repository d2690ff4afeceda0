import assert from 'node:assert/strict';
import { findingsIn } from '../../support/analysis.js';
import { edited, example } from '../../support/workspace.js';

const DEEP_COPY = '// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object\n';
const LIST_DOC = '\n// BeaconList is';
const onList = (marker) => ['v3/beacon.go', LIST_DOC, `// +kubebuilder:resource:${marker}\n${LIST_DOC}`];
const passThrough = 'model.ResourceListOptions{Kind: apiv3.KindRelayPolicy},';

/** What is done to the example, and the one finding that follows: severity, code, Kind, underlined text, message. */
const mistakes = [
  [['v3/register.go', '\t\t&BeaconList{},\n'], 'error missing-layer Beacon Beacon', /API scheme .* without its List/],
  [
    ['scheme/scheme.go', /.*&apiv3.Beacon(List)?\{\},\n/g],
    'error missing-layer Beacon Beacon',
    /not registered in the CRD v1 scheme/,
  ],
  [['v1/beacon_types.go'], 'error missing-layer Beacon Beacon', /no CRD v1 wrapper/],
  [['resourcemgr/beacon.go'], 'warning missing-layer Beacon Beacon', /no calicoctl resource manager/],
  [
    ['clientv3/interface.go', /\tBeacons?Client\n/],
    'error missing-layer Beacon Beacon',
    /no accessor in clientv3.Interface/,
  ],
  [
    ['listers_generated/projectcalico/v3/beacon.go'],
    'warning stale-generated Beacon Beacon',
    /lister.*make -C api gen-files/,
  ],
  [
    ['crd.projectcalico.org_beacons.yaml'],
    'warning stale-generated Beacon Beacon',
    /v1 CRD.*make -C libcalico-go gen-crds/,
  ],
  [
    ['manifests/apiserver.yaml', /.*harbors\/status\n/],
    'warning missing-rbac Harbor Harbor',
    /update on harbors\/status/,
  ],
  [
    ['calico-node-rbac.yaml', /.*- watch\n/g],
    ['warning missing-rbac Beacon Beacon', 'warning missing-rbac RelayPolicy RelayPolicy'],
    /Grant watch on/,
  ],
  [
    ['felixsyncerv1.go', /\t\t\{\n.*KindRelayPolicy.*\n\t\t\},\n/],
    'warning syncer-missing-kind RelayPolicy RelayPolicy',
    /expected by felix/,
  ],

  [
    ['v3/beacon.go', 'scope=Cluster,', 'scope=Cluster,path=beacon,'],
    'warning plural-mismatch Beacon beacon',
    /is "beacon" here .* "beacons" elsewhere/,
  ],
  [
    ['storage_interface.go', 'projectcalico.org/beacons', 'projectcalico.org/lights'],
    'error plural-mismatch Beacon "projectcalico.org/lights"',
    /"lights"/,
  ],
  [
    ['storage_calico.go', 'storage["beacons"]', 'storage["Beacons"]'],
    'error plural-mismatch Beacon "Beacons"',
    /storage map/,
  ],
  [
    ['resources/beacon.go', /(resource: +)BeaconResourceName/, '$1HarborResourceName'],
    'error plural-mismatch Beacon HarborResourceName',
    /"harbors"/,
  ],
  [
    ['manifests/calicoctl.yaml', 'relaypolicies', 'relaypolicys'],
    'warning plural-mismatch RelayPolicy relaypolicys',
    /Change it to "relaypolicies"/,
  ],

  [['v3/beacon.go', 'scope=Cluster', 'scope=Namespaced'], 'warning scope-mismatch Beacon Namespaced', /API type/],
  [
    ['v1/beacon_types.go', /.*kubebuilder:resource.*\n/],
    'error scope-mismatch Beacon Beacon',
    /defaults to scope Namespaced.*scope=Cluster/,
  ],
  [
    ['crd/projectcalico.org_beacons.yaml', 'scope: Cluster', 'scope: Namespaced'],
    'warning scope-mismatch Beacon Namespaced',
    /v3 CRD/,
  ],
  [
    ['namespace/resource.go', 'case ', 'case apiv3.KindBeacon, '],
    'error scope-mismatch Beacon apiv3.KindBeacon',
    /Namespace helper/,
  ],
  [
    ['resources/relaypolicy.go', /.*namespaced: .*\n/],
    'error scope-mismatch RelayPolicy customResourceClient',
    /resource client/,
  ],
  [
    ['clientv3/relaypolicy.go', 'Get(ctx context.Context, namespace, ', 'Get(ctx context.Context, '],
    'error scope-mismatch RelayPolicy Get',
    /typed client/,
  ],
  [['beacon/strategy.go', /(NamespaceScoped[^]*?)false/, '$1true'], 'error scope-mismatch Beacon true', /strategy/],
  [
    ['beacon/storage.go', 'NoNamespaceKeyFunc', 'NamespaceKeyFunc'],
    'error scope-mismatch Beacon registry.NamespaceKeyFunc',
    /registry/,
  ],
  [['beacon_storage.go', /(isNamespaced: +)false/, '$1true'], 'error scope-mismatch Beacon true', /adapter/],
  [['resourcemgr/beacon.go', 'false,', 'true,'], 'warning scope-mismatch Beacon true', /calicoctl/],
  [
    ['v3/relaypolicy.go', '// +genclient\n', '// +genclient\n// +genclient:nonNamespaced\n'],
    'warning scope-mismatch RelayPolicy +genclient:nonNamespaced',
    /has scope Cluster/,
  ],

  [
    onList('shortName=lamp'),
    'warning resource-marker-on-list Beacon +kubebuilder:resource:shortName=lamp',
    /does not get shortName lamp/,
  ],
  [onList('scope=Cluster'), 'hint resource-marker-on-list Beacon +kubebuilder:resource:scope=Cluster', /does no harm/],
  [['v3/beacon.go', DEEP_COPY], 'error missing-deepcopy Beacon BeaconList', /DeepCopyObject/],
  [
    ['v3/beacon.go', '// +genclient\n// +genclient:nonNamespaced\n', '// +genclient\n'],
    'warning missing-non-namespaced Beacon Beacon',
    /take a namespace/,
  ],
  [['v3/beacon.go', '// +genclient:nonNamespaced\n'], 'hint missing-non-namespaced Beacon BeaconList', /convention/],
  [['v3/relaypolicy.go', '// +genclient\n'], 'warning missing-genclient RelayPolicy RelayPolicy', /no typed client/],
  [
    ['v3/beacon.go', '\tSpec BeaconSpec', '\tStatus HarborStatus `json:"status"`\n\tSpec BeaconSpec'],
    'warning status-plumbing Beacon Beacon',
    /subresource:status.*UpdateStatus.*StatusREST/,
  ],

  [
    ['v3/beacon.go', /(Kind: +)KindBeacon,/, '$1KindHarbor,'],
    'warning wrong-kind Beacon KindHarbor',
    /Constructor.*belongs to Harbor/,
  ],
  [
    ['v3/beacon.go', /(Kind: +)KindBeacon,/, '$1KindBeaconList,'],
    'warning wrong-kind Beacon KindBeaconList',
    /where its constant is expected/,
  ],
  [['v3/beacon.go', 'Items []Beacon', 'Items []Harbor'], 'warning wrong-kind Beacon []Harbor', /items of Harbor/],
  [
    ['resources/beacon.go', 'BeaconList]', 'HarborList]'],
    'warning wrong-kind Beacon apiv3.HarborList',
    /resource client/,
  ],
  [
    ['k8s/client.go', 'resources.NewBeaconClient', 'resources.NewHarborClient'],
    'warning wrong-kind Beacon resources.NewHarborClient',
    /backend registration/,
  ],
  [
    ['calico/converter.go', 'BeaconConverter{}', 'HarborConverter{}'],
    'warning wrong-kind Beacon HarborConverter',
    /converter/,
  ],
  [
    ['storage_interface.go', 'NewBeaconStorage', 'NewHarborStorage'],
    'warning wrong-kind Beacon NewHarborStorage',
    /storage switch/,
  ],
  [
    ['resourcemgr/beacon.go', 'api.KindBeaconList', 'api.KindHarborList'],
    'warning wrong-kind Beacon api.KindHarborList',
    /calicoctl/,
  ],
  [['v3/beacon.go', '= "Beacon"', '= "Harbor"'], 'error kind-constant-value Beacon "Harbor"', /Set it to "Beacon"/],
  [['v3/register.go', '&Harbor{},', '&Harbor{},\n&Beacon{},'], 'info duplicate-registration Beacon Beacon', /twice/],
  [
    ['resourcemgr/beacon.go', '.Spec.Host', 'if .Spec.Hots}}x{{end'],
    'warning calicoctl-column Beacon "{{if .Spec.Hots}}x{{end}}"',
    /\.Spec\.Hots/,
  ],
  [['resourcemgr/beacon.go', '"HOST"}', '"PORT"}'], 'warning calicoctl-column Beacon "PORT"', /no template/],
  [
    ['felixsyncerv1.go', passThrough, `${passThrough}\nUpdateProcessor: updateprocessors.NewBeaconUpdateProcessor(),`],
    'warning needless-update-processor RelayPolicy updateprocessors.NewBeaconUpdateProcessor()',
    /legacy model/,
  ],
  [
    ['v3/beacon.go', '\t// Protocol is', '\tLabel string `json:"label" validate:"max=9"`\n\n\t// Protocol is'],
    'hint go-only-validation Beacon Label',
    /only a validate tag/,
  ],
];

const nearMisses = {
  'a storage route in an if before the switch': [
    'calico/storage_interface.go',
    /\tswitch (.*) \{\n\tcase ("projectcalico.org\/beacons"):\n(.*\n)/,
    '\tif $1 == $2 {\n$3\t}\n\tswitch $1 {\n',
  ],
  'one Kind that is granted in the v3 group too': [
    'manifests/calicoctl.yaml',
    /^rules:\n/m,
    'rules:\n  - apiGroups: [crd.projectcalico.org, projectcalico.org]\n    resources: [beacons]\n    verbs: [get]\n',
  ],
  'a plural in mixed case in the model': ['model/resource.go', '"beacons"', '"Beacons"'],
  'a resource of another group that is spelled alike': [
    'manifests/calicoctl.yaml',
    /^rules:\n/m,
    'rules:\n  - apiGroups: [other.io]\n    resources: [beaconz]\n    verbs: [get]\n',
  ],
  "a foreign Kind that is registered with a Kind's type": [
    'model/resource.go',
    'func init() {',
    'func init() {\n\tregisterResourceInfo[apiv3.Beacon]("KubernetesBeacon", "kubernetesbeacons")',
  ],
  'a column that reads a promoted or an unseen field': [
    'resourcemgr/beacon.go',
    '.Spec.Host}}',
    '.Name}}{{.ObjectMeta.Labels.app}}{{join .Spec.Host \\".No\\"}}',
  ],
  'a column that moves the dot': ['resourcemgr/beacon.go', '{{.Spec.Host}}', '{{with .Spec}}{{.Host}}{{end}}'],
  'a Kind field of something other than a ResourceKey': [
    'calc/calc_graph.go',
    /$/,
    '\nfunc isHarbor(id PolicyID) bool { return id.Kind == v3.KindHarbor }\n',
  ],
  'a mock with only one accessor': [
    'daemon/daemon_test.go',
    /$/,
    '\nfunc (n narrow) Beacons() clientv3.BeaconInterface { return nil }\n',
  ],
  'a validate tag that a marker repeats': ['v3/beacon.go', '`json:"host"`', '`json:"host" validate:"max=253"`'],
  'a Kind that the comment on the migrators excepts': [
    'migration/resources.go',
    /\nfunc NewMigrators([^]*?)\n[^\n]*New\[\w+\.Beacon,.*/,
    '\n// Beacon is recreated instead.\nfunc NewMigrators$1',
  ],
};

describe('the registration rules', () => {
  for (const [edit, expected, message] of mistakes) {
    it(`${expected} (${edit[0]})`, () => {
      // A new field rightly leaves the generated files stale, too.
      const findings = findingsIn(edited(example, edit)).filter(
        ({ code }) => !/^stale-(crd|generated-field)$/.test(code),
      );
      assert.deepEqual(
        findings.map(({ severity, code, kind, text }) => `${severity} ${code} ${kind} ${text}`),
        [expected].flat(),
      );
      assert.match(findings[0].message, message);
    });
  }

  for (const [what, edit] of Object.entries(nearMisses)) {
    it(`leave alone ${what}`, () => assert.deepEqual(findingsIn(edited(example, edit)), []));
  }

  it('take a legacy resource beside the right one for no misspelt plural', () => {
    const edit = ['manifests/calicoctl.yaml', /( +)- beacons\n/, '$&$1- beacon\n$1- globalconfigs\n'];
    assert.deepEqual(
      findingsIn(edited(example, edit)).map(({ code }) => code),
      ['rbac-unknown-resource', 'rbac-unknown-resource'],
    );
  });

  it('point to the file to change', () => {
    const [{ related }] = findingsIn(edited(example, ['model/resource.go', /.*KindBeacon.*\n/]));
    assert.deepEqual(related, ['libcalico-go/lib/backend/model/resource.go']);
  });
});
