import assert from 'node:assert/strict';
import { indexOf } from '../../../server/src/layers/index.js';
import { findingsIn, snapshotOf } from '../../support/analysis.js';
import { edited, example, goFile } from '../../support/workspace.js';

const V3 = 'api/pkg/apis/projectcalico/v3';

function kindSource(name, markers = '') {
  const deepCopy = '// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object';
  return `${markers}${deepCopy}
type ${name} struct {
	metav1.TypeMeta   \`json:",inline"\`
	metav1.ObjectMeta \`json:"metadata"\`
}

${deepCopy}
type ${name}List struct {
	metav1.TypeMeta \`json:",inline"\`
	metav1.ListMeta \`json:"metadata"\`
	Items []${name} \`json:"items"\`
}`;
}

function withPackageFile(files, path, source) {
  const header = `package ${path.split('/').at(-2)}\n\nimport metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"\n\n`;
  return { ...files, [path]: goFile(`${header}${source}\n`) };
}

function layersOf(files, name, status) {
  const { checklist } = indexOf(snapshotOf(files)).entries.find(({ kind }) => kind.name === name);
  return checklist.filter((each) => each.status === status).map(({ layer }) => layer.id);
}

function mapFiles(files, change) {
  return Object.fromEntries(Object.entries(files).map(([path, text]) => change(path, text)));
}

const allSites = (files) =>
  indexOf(snapshotOf(files)).entries.flatMap(({ kind, checklist }) =>
    checklist.flatMap(({ layer, sites }) =>
      sites.map(({ file, span }) => `${kind.name} ${layer.id} ${file.lines.positionAt(span.start).line}`),
    ),
  );

describe("Calico's layout", () => {
  const withSluice = withPackageFile(example, `${V3}/sluice.go`, kindSource('Sluice', '// +genclient\n'));

  it('has nothing to say about the example', () => {
    assert.deepEqual(findingsIn(example), []);
  });

  it('asks a type that was just written for every step, but for nothing that depends on another step', () => {
    const missing = layersOf(withSluice, 'Sluice', 'missing');
    for (const layer of [
      'api-scheme',
      'crd-v1-type',
      'backend-model',
      'namespace-helper',
      'apiserver-converter',
      'calicoctl',
    ]) {
      assert.ok(missing.includes(layer), layer);
    }
    for (const layer of ['clientv3-fakes', 'syncer', 'rbac-node', 'validator', 'crd-v1'])
      assert.ok(!missing.includes(layer), layer);
    assert.deepEqual(
      [...new Set(findingsIn(withSluice).map(({ path, text }) => `${path} ${text}`))],
      [`${V3}/sluice.go Sluice`],
    );
  });

  it('asks no CRD of a Kind that a hand-written client serves', () => {
    const client =
      'package resources\n\nfunc NewSluiceClient(c kubernetes.Interface) K8sResourceClient { return &sluiceClient{c} }\n';
    const exempt = layersOf(
      { ...withSluice, 'libcalico-go/lib/backend/k8s/resources/gates.go': client },
      'Sluice',
      'not-needed',
    );
    for (const layer of ['crd-v3', 'crd-v1-type', 'crd-v1-scheme', 'crd-migration', 'rbac-operator'])
      assert.ok(exempt.includes(layer), layer);
  });

  it('asks no CRD of a Kind whose CRD the Makefile deletes', () => {
    const deleting = (name) =>
      edited(withSluice, ['api/Makefile', /$/, `\trm -f config/crd/projectcalico.org_${name}.yaml\n`]);
    assert.ok(layersOf(deleting('sluices'), 'Sluice', 'not-needed').includes('crd-v3'));
    assert.ok(layersOf(deleting('others'), 'Sluice', 'missing').includes('crd-v3'));
  });

  it('asks no client or API server of a Kind that only its internal twin stands for', () => {
    const files = withPackageFile(withSluice, 'libcalico-go/lib/apis/internalapi/sluice.go', kindSource('Sluice'));
    const exempt = layersOf(files, 'Sluice', 'not-needed');
    for (const layer of ['backend-model', 'clientv3-client', 'apiserver-registry', 'calicoctl'])
      assert.ok(exempt.includes(layer), layer);
    assert.ok(layersOf(files, 'Sluice', 'missing').includes('backend-own-key'));
  });

  it('asks nothing of a Kind that is declared only in the internal package', () => {
    const files = withPackageFile(
      example,
      'libcalico-go/lib/apis/internalapi/weir.go',
      kindSource('Weir', '// +genclient\n// +genclient:nonNamespaced\n'),
    );
    assert.deepEqual(findingsIn(files), []);
  });

  it('does not ask for a layer that the repository lacks', () => {
    const apiOnly = Object.fromEntries(Object.entries(example).filter(([path]) => path.startsWith('api/')));
    for (const files of [apiOnly, mapFiles(apiOnly, (path, text) => [path.slice('api/'.length), text])]) {
      assert.deepEqual(findingsIn(files), []);
      assert.ok(layersOf(files, 'Beacon', 'present').includes('generated-lister'));
    }
  });

  it('keeps two checkouts in one workspace apart', () => {
    const broken = edited(example, ['v3/register.go', '\t\t&Beacon{},\n']);
    const files = {
      ...mapFiles(example, (path, text) => [`a/${path}`, text]),
      ...mapFiles(broken, (path, text) => [`b/${path}`, text]),
    };
    assert.deepEqual(
      findingsIn(files).map(({ path, related }) => [path, ...related]),
      [[`b/${V3}/beacon.go`, `b/${V3}/register.go`]],
    );
  });

  const sameSites = {
    'CRLF line ends': (path, text) => [path, text.replaceAll('\n', '\r\n')],
    'a byte order mark in a buffer': (path, text) => [path, `\ufeff${text}`],
    'no final newline': (path, text) => [path, text.trimEnd()],
    'other import aliases': (path, text) => [path, path.endsWith('.go') ? text.replace(/\bapiv3\b/g, 'ünï') : text],
    'no go.mod': (path, text) => [path.replace(/go\.mod$/, 'go.mod.off'), text],
    'other file names': (path, text) => [path.replace(/beacon(?=[^/]*\.go$)/, 'be_other'), text],
  };
  for (const [what, change] of Object.entries(sameSites)) {
    it(`finds the same sites with ${what}`, () => {
      const files = mapFiles(example, change);
      assert.deepEqual(allSites(files).sort(), allSites(example).sort());
      assert.deepEqual(findingsIn(files), []);
    });
  }

  const olderShapes = {
    'a model call with reflect.TypeOf': [
      'model/resource.go',
      'registerResourceInfo[apiv3.Beacon](apiv3.KindBeacon, "beacons")',
      'registerResourceInfo(\napiv3.KindBeacon,\n"Beacons",\nreflect.TypeOf(apiv3.Beacon{}),\n)',
    ],
    'one backend call for each Kind': [
      'k8s/client.go',
      /\t\t\{apiv3.KindBeacon, .*\n([^]*?)\n\treturn c/,
      '$1\n\tc.registerResourceClient(reflect.TypeOf(model.ResourceKey{}), reflect.TypeOf(model.ResourceListOptions{}), apiv3.KindBeacon, resources.NewBeaconClient(r, g))\n\treturn c',
    ],
    'an abbreviated resource client': ['resources/beacon.go', /NewBeaconClient/g, 'NewBcnClient'],
    'new(expression), which the grammar predates': [
      'model/resource.go',
      'func init() {',
      'func init() {\n\t_ = new(1 + 2)',
    ],
    'a flow list in a role': [
      'manifests/calicoctl.yaml',
      /resources:\n\s+- beacons\n\s+- relaypolicies\n\s+- harbors/,
      'resources: ["beacons", harbors, \'relaypolicies\']',
    ],
    'a wildcard in a role': ['manifests/calicoctl.yaml', /- beacons\n\s+- relaypolicies/, '- "*"'],
    'an alias in the export list': ['migrate/export.go', /"beacons"/g, '"bcn"'],
    'a dot import': ['namespace/resource.go', /apiv3(\.)?/g, (_, dot) => (dot ? '' : '.')],
  };
  for (const [what, edit] of Object.entries(olderShapes)) {
    it(`understands ${what}`, () => {
      const renamed = what.includes('abbreviated') ? [['k8s/client.go', 'NewBeaconClient', 'NewBcnClient']] : [];
      assert.deepEqual(findingsIn(edited(example, edit, ...renamed)), []);
    });
  }

  it("does not take another package's type of the same name for the Kind", () => {
    const files = edited(example, ['scheme/scheme.go', '&apiv3.Beacon{}', '&metav1.Beacon{}']);
    assert.deepEqual(
      findingsIn(files).map(({ code, kind }) => [code, kind]),
      [['missing-layer', 'Beacon']],
    );
  });

  describe('with a half-typed file', () => {
    it('says which file it is waiting for, and goes on checking the other layers', () => {
      const files = edited(
        example,
        ['v3/register.go', '&Beacon{},', '&Beacon{'],
        ['calico/converter.go', /\tcase \*v3.Harbor:[^]*?return aapi\w*\n/],
      );
      assert.deepEqual(
        findingsIn(files).map(({ code, kind }) => [code, kind]),
        [
          ['missing-layer', 'Harbor'],
          ['unparsable-file', undefined],
        ],
      );
    });

    it('holds back RBAC findings while a role is not valid YAML', () => {
      const files = edited(example, ['manifests/calicoctl.yaml', '- beacons', '- "beacons']);
      assert.deepEqual(
        findingsIn(files).map(({ code, path }) => [code, path]),
        [['unparsable-file', 'manifests/calicoctl.yaml']],
      );
    });
  });
});
