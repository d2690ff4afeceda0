import assert from 'node:assert/strict';
import { diagnose } from '../../../server/src/rules/diagnose.js';
import { newSince } from '../../../server/src/rules/new-since.js';
import { TYPES } from '../../fixtures/manifest-cases.js';
import { BASE, findingsIn, plain, snapshotOf } from '../../support/analysis.js';
import { edited, example, goFile } from '../../support/workspace.js';

const base = { 'v1/types.go': TYPES };
const changes = (files, before = base) =>
  findingsIn({ ...files, [BASE]: before }).filter(({ code }) => code === 'breaking-change');
const after = (search, replacement) => changes(edited(base, ['types.go', search, replacement]));
const marked = (field, marker) => [new RegExp(`\t${field} `), `\t// +${marker}\n$&`];

describe('breaking-change', () => {
  it('knows a field that changed both its names by its type and comment', () => {
    const adding = (text) => edited(base, ['types.go', 'type WidgetSpec struct {', `$&\n\t// ${text}\n`]);
    const before = adding('Room is the space inside.\n\tRoom int `json:"room,omitempty"`');
    const told = (comment) =>
      changes(adding(`${comment}\n\tVolume int \`json:"volume,omitempty"\``), before).map(({ message }) => message);
    assert.match(told('Volume is the space inside.').join(), /room .* was renamed to volume.*:removed-room /);
    assert.match(told('Volume is how loud it is.').join(), /lost its field room/);
  });

  for (const [edit, text, message, severity = 'warning'] of [
    [[/\tText {4}.*\n/, ''], 'WidgetSpec', /Widget.spec \(example.com\/v1\) lost its field text/],
    [['"ratio,', '"share,'], 'Ratio', /spec.ratio .* was renamed to share/],
    [['Enabled *bool', 'Enabled *string'], 'Enabled', /from a boolean to a string/],
    [['Main  *Port', 'Main  []Port'], 'Main', /from an object to a list/],
    [['map[string]int', 'map[string]bool'], 'Limits', /limits.\* .* to a boolean/],
    [['Number int', 'Number int32'], 'Number', /gained the format "int32"/],
    [['"mode,omitempty"', '"mode"'], 'Mode', /became required/],
    [['type Note struct {', '$&\n\tBy string `json:"by"`'], 'By', /is new and required/],
    [['On;Off;Auto', 'On;Off'], 'Enum=On;Off', /no longer allows "Auto"/],
    [['On;Off;Auto', 'On;Off;Auto;Eco'], 'Eco', /now allows "Eco"/, 'info'],
    [marked('Text', 'kubebuilder:validation:Enum=a'), 'Enum=a', /gained an Enum/],
    [['default=TCP', 'default=UDP'], 'default=UDP', /default from "TCP" to "UDP"/],
    [marked('Text', 'kubebuilder:default=a'), 'default=a', /default from none/],
    [['\t// +kubebuilder:default=TCP\n', ''], 'Protocol', /from "TCP" to none/],
    [['Maximum=10', 'Maximum=9'], 'Maximum=9', /maximum from 10 to 9/],
    [['Minimum=1', 'Minimum=2'], 'Minimum=2', /minimum from 1 to 2/],
    [marked('Size', 'kubebuilder:validation:ExclusiveMaximum=true'), 'Maximum=10', /to 10 \(exclusive\)/],
    [['MaxLength=4', 'MaxLength=3'], 'MaxLength=3', /maxLength/],
    [['MaxItems=2', 'MaxItems=1'], 'MaxItems=1', /maxItems/],
    [['MinProperties=1', 'MinProperties=2'], 'MinProperties=2', /minProperties/],
    [marked('Text', 'kubebuilder:validation:MinLength=1'), 'MinLength=1', /gained a minLength of 1/],
    [['MultipleOf=2', 'MultipleOf=4'], 'MultipleOf=4', /multipleOf from 2 to 4/],
    [['pL+', 'pL*'], 'pL*$`', /changed its pattern/],
    [[/.*Pattern=.*\n/, ''], 'Name', /lost its pattern/, 'info'],
    [[/.*Enum=On.*\n/, ''], 'Mode', /lost its enum/, 'info'],
    [['\t// +nullable\n', ''], 'Text', /no longer nullable/],
    [[/.*PreserveUnknownFields\n/, ''], 'Open', /no longer keeps unknown/],
    [['\t// +listMapKey=protocol\n', ''], 'listType=map', /list type/],
    [marked('Size', 'kubebuilder:validation:XValidation:rule="self != 5"'), '5"', /CEL rule/, 'info'],
    [['scope=Cluster,', ''], 'shortName=wd', /scope from Cluster to Namespaced/],
    [['shortName=wd', 'shortName=wd,path=things'], 'things', /plural from widgets to things/],
    [[',shortName=wd', ''], 'scope=Cluster', /no longer called wd/],
    [['// +kubebuilder:subresource:status\n', ''], 'Widget', /lost its status subresource/],
    [['type Widget struct', '// +kubebuilder:unservedversion\n$&'], 'unservedversion', /no longer served/],
    [['type Widget struct', 'type Gadget struct'], 'v1', /Widget was removed from example.com\/v1/],
    [['package v1', 'package v2'], 'v2', /example.com\/v1 was removed, with Widget/],
  ]) {
    it(String(message), () => {
      const [found, ...others] = after(...edit);
      assert.deepEqual([found?.severity, others], [severity, []]);
      assert.ok(found.text.endsWith(text), found.text);
      assert.match(found.message, message);
      assert.doesNotMatch(found.message, /new API version/);
      const lines = edited(base, ['types.go', ...edit])[found.path].split('\n');
      const ignore = `${/"(\/\/ \+calico-lsp:ignore=breaking-change:.+)"/.exec(found.message)[1]} // Never released.`;
      const accepted = findingsIn({
        [found.path]: lines.toSpliced(found.line - 1, 0, ignore).join('\n'),
        [BASE]: base,
      });
      assert.deepEqual(
        accepted.filter(({ code, line }) => code === 'breaking-change' || line === found.line),
        [],
      );
    });
  }

  it('accepts compatible changes, and broken files', () => {
    for (const edit of [
      ['type Note struct {', '$&\n\tBy string `json:"by,omitempty"`'],
      ['type Note struct {', '$&\n\t// +kubebuilder:default=me\n\tBy string `json:"by"`'],
      ['type Note struct {', 'type Note struct {\n\tInner `json:",inline"`\n}\n\ntype Inner struct {'],
      ['"text"`', '"text,omitempty"`'],
      ['Enabled *bool', 'IsOn bool'],
      [/\bPort\b/g, 'Socket'],
      ['Main  *Port', 'Main  *other.Port'],
      ['Maximum=10', 'Maximum=11'],
      ['Minimum=1', 'Minimum=0\n\t// +kubebuilder:validation:ExclusiveMinimum=true'],
      ['MultipleOf=2', 'MultipleOf=1'],
      ['On;Off;Auto', 'Auto;On;Off'],
      marked('Text', 'kubebuilder:validation:MinLength=0'),
      ['type Widget struct {', 'type Widget struct { ('],
    ])
      assert.deepEqual(after(...edit), [], String(edit));
    assert.deepEqual(changes({ 'moved/v1/widget.go': TYPES }), []);
    assert.deepEqual(changes(base, {}), []);
  });

  it('reports on the old line when no Go is left', () => {
    assert.deepEqual(
      changes({}).map(({ path, text }) => [path, text]),
      [['v1/types.go', 'Widget']],
    );
  });

  it("reports once for both of Calico's groups", () => {
    assert.equal(changes(edited(example, ['v3/beacon.go', 'Maximum=3600', 'Maximum=60']), example).length, 1);
  });
});

describe('findings that are new since a revision', () => {
  const field = (name) => `\t// +kubebuilder:validation:Maximun=1\n\t${name} int \`json:"${name.toLowerCase()}"\`\n`;
  const file = (...names) => goFile(`type Spec struct {\n${names.map(field).join('')}}`);
  const lines = (files) =>
    newSince(diagnose(snapshotOf({ 'a.go': file('A') })), diagnose(snapshotOf(files))).map((each) => plain(each).line);

  it('leave out those that only moved', () => {
    assert.deepEqual(lines({ 'a.go': `\n\n${file('A')}` }), []);
    assert.deepEqual(lines({ 'other/b.go': file('A') }), []);
  });

  it('leave out a summary of faults of which one was repaired, but not one that has another', () => {
    const drift = (...markers) => {
      const comments = markers.map((marker) => `// +kubebuilder:validation:${marker}\n`).join('');
      const files = edited(example, ['v3/beacon.go', 'type Beacon struct', `${comments}$&`]);
      return diagnose(snapshotOf(files)).filter(({ code }) => code === 'wrapper-drift');
    };
    const [one, two] = [drift('MinProperties=1'), drift('MinProperties=1', 'MaxProperties=9')];
    assert.deepEqual([one.length, newSince(two, one).length, newSince(one, two).length], [1, 0, 1]);
  });

  it('keep a copy of an old mistake, and know which is the copy', () => {
    assert.deepEqual(lines({ 'a.go': file('B', 'A') }), [5]);
    assert.deepEqual(lines({ '0/a.go': `\n${file('A')}`, 'a.go': file('A') }), [6]);
  });
});
