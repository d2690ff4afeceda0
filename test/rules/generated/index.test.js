import assert from 'node:assert/strict';
import { applyRule } from '../../../server/src/rules/diagnose.js';
import { staleCrd } from '../../../server/src/rules/generated/stale-crd.js';
import { staleGeneratedField } from '../../../server/src/rules/generated/stale-generated-field.js';
import { plain, snapshotOf } from '../../support/analysis.js';
import { edited, example } from '../../support/workspace.js';

const HOST = '\tHost string `json:"host"`\n';
const MAXIMUM = '+kubebuilder:validation:Maximum=3600';
const inBeacon = (search, replacement) => ['v3/beacon.go', search, replacement];
const withField = (field) => inBeacon(HOST, `${HOST}\t${field}\n`);
const inCrds = (search, replacement) =>
  ['projectcalico.org_beacons.yaml', 'crd.projectcalico.org_beacons.yaml'].map((file) => [file, search, replacement]);
const findings = (rule, ...edits) => applyRule(rule, snapshotOf(edited(example, ...edits))).map(plain);

function itReports(rule, cases) {
  for (const [edit, text, message] of cases) {
    it(String(message), () => {
      const found = findings(rule, edit);
      assert.deepEqual(
        found.map((each) => `${each.severity} ${each.text}`),
        [`warning ${text}`],
      );
      assert.match(found[0].message, message);
    });
  }
}

describe('stale-crd', () => {
  itReports(staleCrd, [
    [
      withField('Port int32 `json:"port"`'),
      'Port',
      /crd\/projectcalico\.org_beacons\.yaml lacks \.spec\.port, so the API server prunes.* true of 1 other CRD/,
    ],
    [
      inBeacon(HOST, '\n\tNone int `json:"-"`\n'),
      'BeaconSpec',
      /still has \.spec\.host, so the API server still demands/,
    ],
    [
      inBeacon('=3600', '=60'),
      '+kubebuilder:validation:Maximum=60',
      /has maximum 3600 on \.spec\.intervalSeconds, not 60/,
    ],
    [inBeacon(`\t// ${MAXIMUM}\n`), 'IntervalSeconds', /still has maximum 3600/],
    [inBeacon('"host"', '"host,omitempty"'), 'Host', /still requires \.spec\.host, so the API server rejects/],
    [inBeacon('Host string', 'Host []string'), 'Host', /has type "string" on \.spec\.host, not "array", so/],
    [inBeacon('HTTP;HTTPS', 'HTTP'), '+kubebuilder:validation:Enum=ICMP;HTTP', /has enum/],
    [
      inBeacon('{bcn}', 'b'),
      '+kubebuilder:resource:scope=Cluster,shortName=b',
      /has shortNames \["bcn"\], not \["b"\]/,
    ],
    [withField('Ref metav1.Status `json:"ref"`'), 'Ref', /lacks \.spec\.ref/],
  ]);

  const quiet = {
    'a changed comment': [inBeacon('time between', 'pause between')],
    'a misspelt marker': [inBeacon('Maximum=3600', 'maximum=3600')],
    'a marker that does not parse': [inBeacon('=3600', '=')],
    'a half-typed field': [withField('Port')],
    'a half-typed type': [withField('Port in `json:"port"`')],
    'an open brace': [withField('Port struct {')],
    'a type that cannot be read': [inBeacon('Host string', 'Host metav1.StatusReason')],
    'a CRD that cannot be parsed': inCrds('properties:', 'properties: ['),
    'CRLF and flow style': [...inCrds(/\n/g, '\r\n'), ...inCrds(/required:\s+- host/, 'required: [host]')],
  };
  for (const [name, edits] of Object.entries(quiet))
    it(`says nothing about ${name}`, () => assert.deepEqual(findings(staleCrd, ...edits), []));

  it('reports only fields, and gives one notice, where no profile describes the generator', () => {
    const edits = [withField('Port int32 `json:"port"`'), inBeacon('=3600', '=60'), inBeacon('=253', '=25')];
    const found = findings(staleCrd, ...inCrds('v0.18.0', '(devel)'), ...edits);
    assert.deepEqual(
      found.map(({ severity, text }) => `${severity} ${text}`),
      ['warning Port', 'info Beacon'],
    );
    assert.doesNotMatch(found[0].message, /--write/);
  });

  it('gives only the notice where such a generator writes several variants of a CRD', () => {
    const files = edited(example, ...inCrds('v0.18.0', '(devel)'), withField('Port int32 `json:"port"`'));
    for (const path of Object.keys(files).filter((each) => each.endsWith('_beacons.yaml')))
      files[path.replace('.yaml', '-preview.yaml')] = files[path];
    assert.deepEqual(
      applyRule(staleCrd, snapshotOf(files)).map(({ severity }) => severity),
      ['info'],
    );
  });

  it('notices the package of a type that could not be read before', () => {
    const files = edited(
      example,
      inBeacon(/Host string/, 'Host names.Host'),
      inBeacon('package v3', '$&\n\nimport "example.com/api/names"'),
    );
    assert.deepEqual(applyRule(staleCrd, snapshotOf(files)), []);
    const found = applyRule(
      staleCrd,
      snapshotOf({ ...files, 'api/names/host.go': 'package names\n\ntype Host int32\n' }),
    );
    assert.match(found.map(({ message }) => message).join(), /has type "string" on \.spec\.host/);
  });

  it('notices a method in another file that changes a schema', () => {
    assert.deepEqual(findings(staleCrd), []);
    const method = 'package v3\n\nfunc (BeaconSpec) MarshalText() ([]byte, error) { return nil, nil }\n';
    const found = applyRule(staleCrd, snapshotOf({ ...example, 'api/pkg/apis/projectcalico/v3/text.go': method }));
    assert.match(found[0].message, /has type "object" on \.spec, not "string"/);
  });
});

describe('stale-generated-field', () => {
  itReports(staleGeneratedField, [
    [
      withField('Port *int32 `json:"port"`'),
      'Port',
      /deepcopy and OpenAPI schema of BeaconSpec lack Port, so copies share/,
    ],
    [withField('Port int32 `json:"port"`'), 'Port', /generated OpenAPI schema of BeaconSpec lacks Port/],
    [withField('Peers BeaconList `json:"-"`'), 'Peers', /generated deepcopy of BeaconSpec lacks Peers/],
    [inBeacon(/\tIntervalSeconds .*/, ''), 'BeaconSpec', /still have IntervalSeconds, so the package does not compile/],
  ]);

  it('reports a field that an apply configuration lacks', () => {
    const path = 'api/pkg/client/applyconfiguration_generated/projectcalico/v3/beaconspec.go';
    const fields = ['host', 'protocol'].map((name) => `\tF${name} *string \`json:"${name},omitempty"\`\n`).join('');
    const text = `// Code generated by applyconfiguration-gen. DO NOT EDIT.\n\npackage v3\n\ntype BeaconSpecApplyConfiguration struct {\n${fields}}\n`;
    const found = applyRule(staleGeneratedField, snapshotOf({ ...example, [path]: text })).map(plain);
    assert.deepEqual(
      found.map(({ text, related }) => [text, related]),
      [['IntervalSeconds', [path]]],
    );
  });

  for (const field of ['Sum [4]byte `json:"-"`', 'Seen metav1.Status `json:"-"`', 'Port struct {'])
    it(`says nothing about ${field}`, () => assert.deepEqual(findings(staleGeneratedField, withField(field)), []));
});
