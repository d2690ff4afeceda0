import assert from 'node:assert/strict';
import { FELIX_CONFIG, PARAMETERS } from '../../fixtures/felix-config.js';
import { API, CONFIG, felix, PARITY_TEST } from '../../fixtures/felix.js';
import { gates, TYPES } from '../../fixtures/gates.js';
import { withFieldRenamed } from '../../support/rename.js';
import { edited, example, pathOf } from '../../support/workspace.js';

/** The lines that differ, trimmed, by path. */
function changedLines(before, after) {
  const changed = Object.entries(after).filter(([path, text]) => text !== before[path]);
  const linesOf = (text) => text.split('\n').map((line) => line.trim().replace(/\s+/g, ' '));
  return Object.fromEntries(
    changed.map(([path, text]) => [path, linesOf(text).filter((line) => !linesOf(before[path]).includes(line))]),
  );
}

describe('renaming a field', () => {
  it('changes every layer and every use, and no field of another type', async () => {
    const { after, left } = await withFieldRenamed(gates, 'Port.Number', 'PortID');
    assert.deepEqual(changedLines(gates, after), {
      'README.md': ['portId: 6'],
      [TYPES]: [
        '// +kubebuilder:printcolumn:name=Port,type=integer,JSONPath=".spec.main.portId"',
        '// +kubebuilder:selectablefield:JSONPath=".spec.main.portId"',
        '// +kubebuilder:subresource:scale:specpath=.spec.main.portId,statuspath=.status.count',
        '// +kubebuilder:validation:XValidation:rule="self.ports.all(p, p.portId != self.number)",fieldPath=".main.portId"',
        '// +kubebuilder:default={portId: 80}',
        '// +listMapKey=portId',
        'Ports []Port `json:"ports" patchMergeKey:"portId"`',
        '// +kubebuilder:validation:ExactlyOneOf=portId;name',
        "// PortID is the port's number.",
        'PortID int `json:"portId,omitempty" protobuf:"varint,1,opt,name=portId"`',
        'Last int `json:"last,omitempty" validate:"omitempty,gtefield=PortID"`',
      ],
      'api/v2/gate_types.go': ['PortID int `json:"portId"`'],
      'client/gates/v1/port.go': [
        'PortID *int `json:"portId,omitempty"`',
        'func (b *PortApplyConfiguration) WithPortID(value int) *PortApplyConfiguration {',
        'b.PortID = &value',
      ],
      'run/run.go': [
        'ports := []api.Port{{PortID: 1}}',
        'new(apply.PortApplyConfiguration).WithPortID(2)',
        's = socket{Number: port.PortID}',
        'return ports[0].PortID + gate.Spec.Backup.PortID + gate.Spec.Number + s.Number + other.Get().Number',
      ],
      'run/run_test.go': ['PortID: row{Number: 1}.Number,'],
      'run/run_windows.go': ['func number(port v1.Port) int { return port.PortID }'],
      'samples/gate.yaml': ['main: { "portId": 2 }', '- portId: 3', 'portId: 4'],
    });
    assert.deepEqual(left, []);
  });

  for (const [how, save] of Object.entries({
    'line feeds': (text) => text,
    CRLF: (text) => text.replaceAll('\n', '\r\n'),
  })) {
    it(`is undone by renaming back, with ${how}`, async () => {
      const files = Object.fromEntries(Object.entries(gates).map(([path, text]) => [path, save(text)]));
      const { after } = await withFieldRenamed(files, 'Gate.Main.Number', 'ListeningPort');
      assert.match(after['run/run_test.go'], /Name: {10}"http"/);
      assert.match(after['README.md'], /listeningPort: 6/);
      assert.deepEqual((await withFieldRenamed(after, 'v2.Listener.ListeningPort', 'Number')).after, files);
    });
  }

  for (const [from, to, jsonName] of [
    ['TCPMode', 'IPv6Mode', 'ipv6Mode'],
    ['TCPMode', 'CIDRs', 'cidrs'],
    ['TCPMode', 'TCPMTU', 'tcpMTU'],
    ['TCPMode', 'BGPPeerID', 'bgpPeerId'],
    ['Legacy', 'Former', 'old'],
  ]) {
    it(`gives ${from}, as ${to}, the JSON name ${jsonName}`, async () => {
      const { after } = await withFieldRenamed(gates, `GateSpec.${from}`, to);
      assert.match(after[TYPES], new RegExp(`\\t${to} +string \`json:"${jsonName}"`));
    });
  }

  it('keeps the separator of a JSON name, and escapes it in CEL', async () => {
    const { after } = await withFieldRenamed(gates, 'Port.Number', 'PortID', { jsonName: 'port-id' });
    assert.match(after[TYPES], /p\.port__dash__id != self\.number\)",fieldPath="\.main\.port-id"/);
    const again = await withFieldRenamed(after, 'Port.PortID', 'ListenOn');
    assert.match(again.after[TYPES], /p\.listen__dash__on != /);
  });

  it('changes only one of the two names on request', async () => {
    const goOnly = await withFieldRenamed(gates, 'Port.Number', 'PortID', { jsonName: 'number' });
    assert.equal(goOnly.after['samples/gate.yaml'], gates['samples/gate.yaml']);
    assert.match(goOnly.text, /The JSON name stays number, so stored objects are not affected/);
    const jsonOnly = await withFieldRenamed(gates, 'Port.Number', 'Number', { jsonName: 'port' });
    assert.deepEqual(Object.keys(changedLines(gates, jsonOnly.after)).sort(), [
      'README.md',
      TYPES,
      'api/v2/gate_types.go',
      'client/gates/v1/port.go',
      'samples/gate.yaml',
    ]);
  });

  it("keeps the field's entry in openapi-gen's known violations", async () => {
    const listOf = (name) =>
      [`v1,GateSpec,${name}`, 'v2,GateSpec,Legacy', 'v1,GateSpec,LegacyMode']
        .map((entry) => `API rule violation: names_match,example.com/gates/api/${entry}\n`)
        .join('');
    const { after } = await withFieldRenamed(
      { ...gates, 'hack/known.list': listOf('Legacy') },
      'GateSpec.Legacy',
      'Former',
    );
    assert.equal(after['hack/known.list'], listOf('Former'));
  });

  it('resolves the uses in a very long function by the names in scope there', async () => {
    const filler = '\tif true {\n\t\tport := struct{ Name string }{Name: "}"}\n\t\t_ = port\n\t}\n'.repeat(80);
    const body = [
      'type row struct{ api.Port }',
      'rows := []row{{}, {}}',
      'func() {',
      '\tport := struct{ Number int }{}',
      '\t_ = port.Number',
      '}()',
      '_ = []api.Port{{Name: "a"}, {Number: rows[0].Number + port.Number}}',
    ];
    const head = `package run\n\n${/import \([^)]*\)/.exec(gates['run/run.go'])[0]}\n\nfunc long(port api.Port) {\n`;
    const files = { ...gates, 'run/long.go': `${head}${filler}\t${body.join('\n\t')}\n${filler}}\n` };
    const { after, left } = await withFieldRenamed(files, 'Port.Number', 'PortID');
    assert.deepEqual(changedLines(files, after)['run/long.go'], [
      '_ = []api.Port{{Name: "a"}, {PortID: rows[0].PortID + port.PortID}}',
    ]);
    assert.match(after['run/long.go'], /_ = port\.Number/);
    assert.deepEqual(left, []);
  });

  it('lists what it cannot resolve, and leaves it', async () => {
    const more = {
      'run/more.go': `package run\n\nimport (\n\t"example.com/gates/api/v1"\n\t"example.org/other"\n)\n\nvar n = other.First([]v1.Port{}).Number\nvar f = value.FieldByName("Number")\n`,
      'hack/show.sh': "kubectl get gates -o jsonpath='{.spec.main.number}' # a number\n",
    };
    const { after, left, summary } = await withFieldRenamed({ ...gates, ...more }, 'Port.Number', 'PortID');
    assert.deepEqual(left.sort(), [
      'doubt hack/show.sh: number',
      'doubt run/more.go: Number',
      'unresolved run/more.go: Number',
    ]);
    assert.equal(after['run/more.go'], more['run/more.go']);
    assert.ok(summary.isPartial);
  });

  const converted = `package run\n\nimport "example.com/gates/api/v1"\n\ntype wire struct {\n\tNumber int\n\tName   string\n\tLast   int\n}\n\nfunc wireOf(port v1.Port) wire { return wire(port) }\n`;
  for (const [cause, path, name, options, more] of [
    [/Port has that name already, at api\/v1\/gate_types.go/, 'Port.Number', 'Last', { jsonName: 'x' }],
    [/Backup has that name already/, 'Port.Number', 'Weight', { jsonName: 'x' }],
    [/Gate has \.spec\.backup\.weight already/, 'Port.Number', 'Other', { jsonName: 'Weight' }],
    [/cannot name a field/, 'Port.Number', 'number'],
    [/has that name already/, 'Port.Number', 'Number'],
    [/YAML does not read on as a word/, 'Port.Number', 'On'],
    [/cannot be a JSON name/, 'Port.Number', 'Other', { jsonName: 'a"b' }],
    [/is not a field\. The nearest is Number/, 'Port.Numbr', 'Other'],
    [/No Kind uses a type named Socket/, 'Socket.Number', 'Other'],
    [/is embedded/, 'Backup.Port', 'Other'],
    [/run\/wire.go:11 converts between/, 'Port.Number', 'Other', {}, { 'run/wire.go': converted }],
    [/has a syntax error/, 'Port.Number', 'Other', {}, { [TYPES]: `${gates[TYPES]}\nfunc (\n` }],
    [
      /is ambiguous\. Write one of: api\/v1\.GateSpec\.Main, api\/v2\.GateSpec\.Main/,
      'GateSpec.Main',
      'Other',
      {},
      { 'api/v2/doc.go': '// +groupName=doors.example.com\npackage v2\n' },
    ],
  ]) {
    it(`refuses: ${cause.source}`, () =>
      assert.rejects(withFieldRenamed({ ...gates, ...more }, path, name, options), cause));
  }

  it("keeps Felix's parity test true for a field with a confignamev1 tag", async () => {
    const kept = changedLines(felix, (await withFieldRenamed(felix, 'Beacon.Patience', 'Deadline')).after);
    assert.deepEqual([kept[PARITY_TEST], kept[CONFIG]], [['"PatienceSecs": "Deadline",'], undefined]);

    const alike = edited(felix, [API, 'json:"loud,omitempty"', '$& confignamev1:"Loud"']);
    const { after } = await withFieldRenamed(alike, 'Beacon.Loud', 'Chatty');
    assert.match(after[API], /Chatty \*bool `json:"chatty,omitempty" confignamev1:"Chatty"`/);
    assert.deepEqual(changedLines(alike, after)[CONFIG], ['Chatty bool `config:"bool;false"`']);
  });

  it("follows Calico's columns and Felix's parameter, and runs the generators", async () => {
    const files = {
      ...example,
      [FELIX_CONFIG]: PARAMETERS,
      'felix/fv/probe_test.go': `package fv\n\nvar env = []string{"FELIX_INTERVALSECONDS", "FELIX_IntervalSeconds", "FELIX_INTERVALSECONDSMAX", "IntervalSeconds"}\n`,
      'felix/config/use.go': 'package config\n\nfunc (c *Config) Interval() int { return c.IntervalSeconds }\n',
      'typha/pkg/config/names.go': 'package config\n\nvar name = "IntervalSeconds"\n',
      'docker/env': 'FELIX_INTERVALSECONDS=5\n',
      'docker/felix.cfg': '[global]\nIntervalSeconds = 5\n',
    };
    const { after, left, text } = await withFieldRenamed(files, 'Beacon.IntervalSeconds', 'PeriodSeconds');
    const changed = changedLines(files, after);
    assert.deepEqual(changed[FELIX_CONFIG], ['PeriodSeconds int `config:"int;30"`']);
    assert.match(
      after['felix/fv/probe_test.go'],
      /"FELIX_PERIODSECONDS", "FELIX_PeriodSeconds", "FELIX_INTERVALSECONDSMAX", "PeriodSeconds"/,
    );
    assert.match(after['felix/config/use.go'], /c\.PeriodSeconds/);
    assert.deepEqual(changed['docker/felix.cfg'], ['PeriodSeconds = 5']);
    assert.deepEqual(left, ['doubt typha/pkg/config/names.go: IntervalSeconds']);
    assert.match(text, /FELIX_INTERVALSECONDS is no longer read/);
    const remaining = Object.keys(after).filter((path) => /\bintervalSeconds\b/i.test(after[path]));
    assert.deepEqual(remaining, ['typha/pkg/config/names.go']);
    assert.match(after[pathOf(example, 'crd/projectcalico.org_beacons.yaml')], /host:[^]*periodSeconds:[^]*protocol:/);
    assert.deepEqual((await withFieldRenamed(after, 'Beacon.PeriodSeconds', 'IntervalSeconds')).after, files);

    const goOnly = await withFieldRenamed(files, 'Beacon.IntervalSeconds', 'Period', { jsonName: 'intervalSeconds' });
    assert.equal(goOnly.after['docker/env'], 'FELIX_PERIOD=5\n');
    assert.deepEqual(goOnly.left, left);

    const host = await withFieldRenamed(example, 'BeaconSpec.Host', 'Target');
    assert.match(host.after[pathOf(example, 'resourcemgr/beacon.go')], /\{\{\.Spec\.Target\}\}/);
  });
});
