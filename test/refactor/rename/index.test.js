import assert from 'node:assert/strict';
import { leftoverLines, summaryOf } from '../../../server/src/refactor/rename/summary.js';
import { summaryLines } from '../../../server/src/refactor/summary.js';
import { wordsOf } from '../../../server/src/refactor/spelling.js';
import { findingsIn } from '../../support/analysis.js';
import { renamed } from '../../support/rename.js';
import { edited, example, goFile, layoutExamples, pathOf } from '../../support/workspace.js';

const API = 'example.com/api/pkg/apis/projectcalico/v3';
const CLIENT = 'example.com/calico/libcalico-go/lib/clientv3';
const REGISTRY = 'apiserver/pkg/registry/projectcalico';
const PATCH = 'api/patches/0001-informer-plurals.patch';

const go = (imports, code) =>
  `package user\n\nimport (\n${imports.map((each) => `\t${each}\n`).join('')})\n\n${code}\n`;
const withApi = (code) => go([`api "${API}"`], code);
const withClients = (code) => go([`"${CLIENT}"`, '"k8s.io/client-go/kubernetes"'], code);

/** In each text, «old|new» must change, and nothing else may. */
const CASES = {
  'user/references.go': withApi(
    'var _ = map[string]any{api.Kind«Beacon|Signal»: []*api.«Beacon|Signal»List{}}\n\n' +
      'func generic() { use[api.«Beacon|Signal»](new(1+2), api.New«Beacon|Signal»()) }',
  ),
  'user/namesake.go': go(['api "k8s.io/api/lights/v1"'], 'var other api.Beacon\n\ntype Beacon struct{ Beacon int }'),
  'user/shadowed.go': withApi('func shadowed(api Beacon, b api.«Beacon|Signal») int { return api.Beacon }'),
  'dot/dot.go': go(
    [`. "${API}"`],
    'type holder struct{ Beacon «Beacon|Signal» }\n\nvar h = holder{Beacon: «Beacon|Signal»{}}\n\n' +
      'func local() {\n\t_ = Kind«Beacon|Signal»\n\tKindBeacon := h.Beacon\n\t_ = KindBeacon\n}',
  ),
  'user/embedded.go': withApi(
    'type wrapped struct {\n\t*api.«Beacon|Signal»\n}\n\nvar all = []wrapped{{«Beacon|Signal»: nil}}\n\n' +
      'func inner(w wrapped, b Beacon) { use(w.«Beacon|Signal», b.Beacon) }',
  ),
  'user/operands.go': withApi(
    'type carrier struct{ api.«Beacon|Signal» }\n\ntype many []carrier\n\nvar split = api.\n\t«Beacon|Signal»{}\n\n' +
      'func operands(x any, p *many) {\n\tuse((*p)[0].«Beacon|Signal», new(carrier).«Beacon|Signal», many{{«Beacon|Signal»: split}})\n' +
      '\ttype local struct{ api.«Beacon|Signal»Spec }\n\tuse(local{}.«Beacon|Signal»Spec)\n' +
      '\tswitch v := x.(type) {\n\tcase carrier:\n\t\tuse(v.«Beacon|Signal»)\n\tcase Beacon:\n\t\tuse(v.Beacon)\n\t}\n}',
  ),
  'user/aliased.go': go(
    [`"${CLIENT}"`],
    'type handed = clientv3.«Beacon|Signal»Interface\n\ntype getter interface{ «Beacons|Signals»() handed }\n\n' +
      'func value(c getter) { use(c.«Beacons|Signals») }',
  ),
  'user/accessors.go': withClients(
    'type cache struct{ client clientv3.Interface }\n\nfunc (c cache) Beacons() []string { return nil }\n\n' +
      'func calls(caches []cache, k kubernetes.Interface) {\n\tfor _, c := range caches {\n\t\tc.Beacons()\n' +
      '\t\tc.client.\n\t\t\t// A sentence.\n\t\t\t«Beacons|Signals»()\n\t\tuse(c.client.«Beacons|Signals»)\n\t}\n' +
      '\tlights := k.LightsV1()\n\tlights.Beacons()\n}',
  ),
  'user/generic.go': go(
    [`"${CLIENT}"`, '"github.com/samber/lo"', '"sync/atomic"'],
    'func held(c clientv3.Interface, p *atomic.Pointer[Client]) {\n' +
      '\tlo.Must(c, nil).«Beacons|Signals»()\n\tp.Load().«Beacons|Signals»()\n}',
  ),
  'user/unaliased.go': go(
    [`"example.com/calico/${REGISTRY}/«beacon|signal»"`],
    'var empty = «beacon|signal».EmptyObject()\n\nfunc hidden(beacon Beacon) { use(beacon.Beacon) }',
  ),
  'user/strings.go': withApi(
    [
      'var ours = Rule{APIGroups: []string{api.Group}, Resources: []string{"«beacons|signals»/status"}}',
      'var theirs = Rule{APIGroups: []string{"lights.k8s.io"}, Resources: []string{"beacons"}}',
      'var meta = TypeMeta{Kind: "«Beacon|Signal»", APIVersion: "projectcalico.org/v3"}',
      'var alien = TypeMeta{Kind: "Beacon", APIVersion: "lights.k8s.io/v1"}',
      'var key = "/calico/resources/v3/projectcalico.org/«beacons|signals»/"',
      'var kept = []string{"projectcalico.org/beacon", "/calico/v1/beacons", "a Beacon failed"}',
      'var manifest = "kind: «Beacon|Signal»\\napiVersion: projectcalico.org/v3\\n"',
      '// +kubebuilder:rbac:groups=projectcalico.org,resources=harbors;«beacons|signals»,verbs=get',
      '// +kubebuilder:rbac:groups=lights.k8s.io,resources=beacons,verbs=get',
    ].join('\n\n'),
  ),
  'deploy/mixed.yaml': [
    'kind: «Beacon|Signal»\napiVersion: projectcalico.org/v3\nspec:\n  beacons: Beacon\n---',
    'kind: Beacon\napiVersion: lights.k8s.io/v1\n---',
    'rules:\n- resources:\n  - beacons\n  apiGroups: [lights.k8s.io]',
    '- apiGroups:\n  - crd.projectcalico.org\n  resources:\n{{- if .Values.all }}\n  - «beacons|signals»\n{{- end }}',
    '  - tier.«beacons|signals»\n- {apiGroups: ["projectcalico.org"], resources: ["harbors", "«beacons|signals»"]}',
    '- resourceNames: [«beacons|signals».projectcalico.org, beacons.lights.k8s.io, my-beacons.projectcalico.org]\r\n',
  ].join('\n'),
  'hack/test.py':
    "VERSION = 'projectcalico.org/v3'\na = {'apiVersion': VERSION,\n     'kind': '«Beacon|Signal»'}\ncalicoctl(\"get «beacon|signal» -o yaml\")\n",
  '.ci/paths.txt': `/${REGISTRY}/«beacon|signal»/*.go\nkube-controllers/beacon\n`,
  'proto/api.proto': 'enum Kind {\n  Beacon = 1;\n}\n',
};

const sideOf = (text, side) => text.replace(/«(.*?)\|(.*?)»/g, side);

describe('rename', () => {
  describe('site by site', () => {
    const before = Object.entries(CASES).map(([path, text]) => [path, sideOf(text, '$1')]);
    let after;
    for (const [path, text] of Object.entries(CASES)) {
      it(path, () => {
        after ??= renamed({ ...example, ...Object.fromEntries(before) }, 'Beacon', 'Signal').after;
        assert.equal(after[path], sideOf(text, '$2'));
      });
    }
  });

  for (const [name, newName] of [
    ['Beacon', 'IPProxy'],
    ['Harbor', 'Dock'],
    ['RelayPolicy', 'Route'],
  ]) {
    it(`takes ${name} to ${newName} with no finding, and back byte for byte`, () => {
      const { after } = renamed(example, name, newName);
      assert.deepEqual(findingsIn(after), findingsIn(example));
      assert.deepEqual(
        Object.keys(after).filter(
          (path) => path.includes(name.toLowerCase()) && !/controllers|model|syncers/.test(path),
        ),
        [],
      );
      assert.deepEqual(renamed(after, newName, name).after, { ...example });
    });
  }

  it('realigns what it edits, and keeps line ends and code that was not formatted', () => {
    const table = (key, gap) =>
      `var t = map[string]int{\n\tapi.Kind${key}: 1,\n\t"x": ${gap}2,\n}\n\nvar  untidy = api.${key}{}`;
    const crlf = (code) => withApi(code).replaceAll('\n', '\r\n');
    const { after } = renamed({ ...example, 'user/a.go': crlf(table('Beacon', ' '.repeat(11))) }, 'Beacon', 'Buoy');
    assert.equal(after['user/a.go'], crlf(table('Buoy', ' '.repeat(9))));
  });

  it('realigns after a key that is itself a literal', () => {
    const table = (name, gap) =>
      withApi(`var t = map[any]int{\n\tapi.${name}Spec{A: 1, B: 2}: 1,\n\tapi.HarborSpec{A: 1, B: 20}: ${gap}2,\n}`);
    const before = table('Beacon', '').replace('}: 1', '}:  1');
    const { after } = renamed({ ...example, 'user/a.go': before }, 'Beacon', 'Lighthouse');
    assert.equal(after['user/a.go'], table('Lighthouse', '   '));
  });

  it('makes the generators agree on the plural', () => {
    const markersOf = ({ after }, file) => after[pathOf(after, file)].match(/\+(resourceName|kubebuilder:resource).*/g);
    const irregular = renamed(example, 'Beacon', 'Person');
    assert.deepEqual(markersOf(irregular, 'apis/projectcalico/v3/person.go'), [
      '+kubebuilder:resource:scope=Cluster,shortName={bcn},path=persons',
    ]);
    assert.deepEqual(markersOf(irregular, 'person_types.go'), ['+kubebuilder:resource:scope=Cluster,path=persons']);
    const chosen = renamed(example, 'Beacon', 'Person', { plural: 'people' });
    assert.equal(markersOf(chosen, 'apis/projectcalico/v3/person.go')[0], '+resourceName=people');
    assert.deepEqual(findingsIn(chosen.after), findingsIn(example));
    assert.match(
      summaryLines(summaryOf(chosen)).join('\n'),
      /would not restore[^]*\+resourceName=people is added[^]*gains a hunk/,
    );
    assert.match(renamed(chosen.after, 'Person', 'Beacon').oneWay.join(), /the plural people, unless/);
  });

  it('adds and drops hunks of the informer patch', () => {
    const { after } = renamed(example, 'Beacon', 'Proxy');
    assert.match(
      after[PATCH],
      /v3\/proxy\.go\n@@.*\n.*\n func NewTypedProxyInformer.*\n-.*"proxys"}\n\+.*"proxies"}\n/,
    );
    assert.doesNotMatch(renamed(after, 'RelayPolicy', 'Route').after[PATCH], /relay|route/i);
  });

  it('renames files and names that abbreviate the Kind, and says so', () => {
    const { 'libcalico-go/lib/clientv3/relaypolicy.go': client, ...rest } = example;
    const files = { ...rest, 'libcalico-go/lib/clientv3/policy.go': `${client}\nconst relayPoliTimeout = 1\n` };
    const { after, oneWay } = renamed(files, 'RelayPolicy', 'Route');
    assert.match(after['libcalico-go/lib/clientv3/route.go'], /const routeTimeout/);
    assert.equal(oneWay.length, 2);
  });

  it("renames a layer's own constant for the Kind", () => {
    const files = edited(example, ['migration/resources.go', /$/, '\nconst KindBeacon = "Beacon"\n']);
    const { after } = renamed(files, 'Beacon', 'Signal');
    assert.match(after[pathOf(after, 'migration/resources.go')], /const KindSignal = "Signal"/);
  });

  it('keeps an exception that a comment makes for the Kind', () => {
    const files = edited(
      example,
      ['migration/resources.go', /\t*migrators\.New\[\w+\.Beacon,.*\n/],
      ['migration/resources.go', /^(?=func )/m, '// Beacon is left out.\n'],
    );
    assert.deepEqual(findingsIn(renamed(files, 'Beacon', 'Signal').after), findingsIn(example));
  });

  it('lists what it cannot decide, with its place', () => {
    const mixed = 'rules:\n- apiGroups: [lights.k8s.io, projectcalico.org]\n  resources: [beacons]\n';
    const files = {
      ...example,
      'a.yaml': mixed,
      'b.yaml': 'kind: Beacon\napiVersion: lights.k8s.io/v1\n',
      'notes.md': '\nA Beacon.',
    };
    const { after, left, leftovers } = renamed(files, 'Beacon', 'Signal');
    assert.equal(after['a.yaml'], mixed);
    assert.deepEqual(
      left.filter((each) => / (\w+\.yaml|notes\.md)/.test(each)),
      ['doubt a.yaml: beacons', 'text notes.md: Beacon'],
    );
    assert.ok(left.includes('shortName api/pkg/apis/projectcalico/v3/beacon.go: bcn'));
    assert.match(leftoverLines(leftovers).join('\n'), /a\.yaml:3: resources: \[beacons\]\n[^]*notes\.md:2\n/);
  });

  for (const [name, newName] of [
    ['Oven', 'Kiln'],
    ['FlowerBed', 'HerbPatch'],
    ['Atlas', 'Album'],
  ]) {
    it(`takes ${name} to ${newName} in its own layout with no finding, and back byte for byte`, () => {
      const { after } = renamed(layoutExamples, name, newName);
      assert.deepEqual(findingsIn(after), findingsIn(layoutExamples));
      const old = new RegExp(wordsOf(name).join('_?'), 'i');
      assert.deepEqual(
        Object.entries(after)
          .flat()
          .join('\n')
          .split('\n')
          .filter((line) => old.test(line)),
        [],
      );
      assert.deepEqual(renamed(after, newName, name).after, { ...layoutExamples });
    });
  }

  it("may take the name of a Kind in another of the project's groups", () => {
    const dairy = Object.entries(layoutExamples)
      .filter(([path]) => path.startsWith('kubebuilder/api/v1/'))
      .map(([path, text]) => [
        path.replace('/v1/', '/dairy/v1/'),
        text.replaceAll('bakery.', 'dairy.').replaceAll('Oven', 'Churn'),
      ]);
    const { after } = renamed({ ...layoutExamples, ...Object.fromEntries(dairy) }, 'Oven', 'Churn');
    assert.match(after['kubebuilder/api/v1/churn_types.go'], /type Churn struct/);
    assert.throws(() => renamed(layoutExamples, 'Oven', 'Pantry'), /There is a Kind Pantry already/);
  });

  it("follows Kubebuilder's doc comment into the CRD", () => {
    const sentence = '«Pantry|Larder» is the Schema for the «pantries|larders» API';
    const documented = (side) => [
      sideOf(`// ${sentence}\ntype «Pantry|Larder» struct`, side),
      sideOf(`description: ${sentence}\n`, side),
    ];
    const [comment, description] = documented('$1');
    const files = edited(
      layoutExamples,
      ['pantry_types.go', /\/\/ .*\ntype Pantry struct/, comment],
      ['bakery.example.com_pantries.yaml', /(?<=openAPIV3Schema:\n +)description: .*\n/, description],
    );
    const texts = Object.values(renamed(files, 'Pantry', 'Larder').after).join();
    for (const text of documented('$2')) assert.ok(texts.includes(text), text);
  });

  it('renames every version of a Kind in a layout that it does not know', () => {
    const types = (name) =>
      goFile(
        `// +kubebuilder:object:root=true\ntype ${name} struct {\n\tmetav1.TypeMeta\n\tmetav1.ObjectMeta\n}\n\ntype ${name}List struct{}`,
      );
    const tree = (name) => ({
      'go.mod': 'module example.com/op\n',
      [`api/v1/${name.toLowerCase()}_types.go`]: types(name),
      [`api/v2/${name.toLowerCase()}_types.go`]: types(name).replace('package v1', 'package v2'),
      'main.go': go(['v2 "example.com/op/api/v2"'], `type WidgetReconciler struct{ last v2.${name} }`),
      'sample.yaml': `apiVersion: example.com/v1\nkind: ${name}\n`,
    });
    assert.deepEqual(renamed(tree('Widget'), 'Widget', 'Gadget').after, tree('Gadget'));
  });

  describe('refuses', () => {
    const adding = (path, text) => ({ ...example, [path]: text });
    const appending = (ending, text) => edited(example, [ending, /$/, text]);
    const REFUSALS = [
      [example, 'signal', /not a valid Kind name/],
      [example, 'S'.repeat(60), /must fit in 63/],
      [example, 'Signal', /not a valid plural/, 'Signals'],
      [example, 'Beacon', /has that name already/],
      [example, 'Harbor', /There is a Kind Harbor already/],
      [example, 'HarborList', /clash with the Kind Harbor/],
      [example, 'Signal', /both would have the name "harbors"/, 'harbors'],
      [example, 'HarborSpec', /harbor\.go:\d+ declares that name/],
      [example, 'Option', /imports a package under that name/],
      [appending('model/resource.go', '\nconst KindPod = "Pod"\n'), 'Pod', /Kind Pod already, at .*resource\.go/],
      [example, 'Func', /Go reserves/],
      [
        appending('fake_client.go', '\nfunc (f *FakeCalicoClient) Signals() {}\n'),
        'Signal',
        /gives its type that member/,
      ],
      [appending('clientv3/client.go', '\nfunc f(signals int) { _ = beacons{} }\n'), 'Signal', /a local name hides it/],
      [adding(`${REGISTRY}/signal/notes.md`, ''), 'Signal', /cannot be moved to .*signal, which exists/],
      [
        adding('user/a.go', withApi('var b api.Beacon\n\nfunc f() { if }')),
        'Signal',
        /user\/a\.go:9 must change, but cannot be parsed/,
      ],
      [
        appending('manifests/calicoctl.yaml', '  - [\n'),
        'Signal',
        /calicoctl\.yaml:\d+ must change, but cannot be parsed/,
      ],
    ];
    for (const [files, newName, message, plural] of REFUSALS)
      it(message.source, () => assert.throws(() => renamed(files, 'Beacon', newName, { plural }), message));
  });
});
