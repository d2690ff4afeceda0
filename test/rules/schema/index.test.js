import assert from 'node:assert/strict';
import { findingsIn } from '../../support/analysis.js';
import { assertFixes, withFix } from '../../support/fixes.js';
import { invalid, sourceOf, valid } from '../../support/schema-cases.js';
import { pinned, schemaFindingsIn } from '../../support/schema.js';
import { edited, example, goFile } from '../../support/workspace.js';

const summary = (files) => schemaFindingsIn(files).map(({ code, severity, text }) => [code, severity, text]);
const filesOf = (source, version = 'v0.18.0') => ({ 'types.go': sourceOf(source), ...pinned(version) });
const titleOf = ({ markers, fields }) => (markers ?? fields).replace(/\s+/g, ' ');
const withCrlf = (text) => text.replaceAll('\n', '\r\n');
const lone = (declarations) => ({ 'types.go': goFile(declarations) });

describe('the schema rules', () => {
  for (const [code, cases] of Object.entries(invalid)) {
    for (const [source, severity, text, fixed, version] of cases) {
      it(`${code}: ${titleOf(source)}`, () => {
        const files = filesOf(source, version);
        const findings = schemaFindingsIn(files);
        assert.deepEqual(
          findings.map((each) => [each.code, each.severity, each.text]),
          [[code, severity, text]],
        );
        if (!fixed) return assert.equal(findings[0].fix?.title, undefined);
        const after = assertFixes(files, findings[0])['types.go'];
        assert.ok(after.includes(fixed));
        const [onCrlf] = schemaFindingsIn({ ...files, 'types.go': withCrlf(files['types.go']) });
        assert.equal(withFix({}, onCrlf.fix)['types.go'], withCrlf(after));
      });
    }
  }

  for (const [source, version] of valid)
    it(`accepts ${titleOf(source)}`, () => assert.deepEqual(summary(filesOf(source, version)), []));

  it('only warns about a type that no Kind uses, and names the Kind of one that is used', () => {
    const [source] = invalid['unique-items'][0];
    const [used] = schemaFindingsIn(filesOf(source));
    const [unused] = schemaFindingsIn(lone(`type Spec struct {\n${source.fields}}`));
    assert.deepEqual(
      [used.severity, used.kind, unused.severity, unused.kind],
      ['error', 'Widget', 'warning', undefined],
    );
  });

  it('follows a type into another package, and does not judge it when that is out of sight', () => {
    const files = {
      'go.mod': 'module example.com/m\n',
      'v1/types.go':
        'package v1\n\nimport "example.com/m/net"\n\ntype Spec struct {\n\t// +listType=set\n\tPorts []net.Port `json:"ports"`\n}\n',
      'net/port.go': 'package net\n\ntype Port struct {\n\tNumber int `json:"number"`\n}\n',
    };
    assert.deepEqual(summary(files), [['list-type', 'warning', '+listType=set']]);
    assert.deepEqual(summary(edited(files, ['port.go'])), []);
  });

  it('takes the types that Calico patches for scalars, and its pointer items for nullable', () => {
    const spec = (type) => ({
      'go.mod': 'module github.com/projectcalico/api\n',
      'pkg/lib/numorstring/port.go': 'package numorstring\n\ntype Port struct {\n\tMin int `json:"min"`\n}\n',
      'v3/types.go': `package v3\n\nimport "github.com/projectcalico/api/pkg/lib/numorstring"\n\ntype Spec struct {\n\t// +listType=set\n\tPorts ${type} \`json:"ports"\`\n}\n`,
    });
    assert.deepEqual(summary(spec('[]numorstring.Port')), []);
    assert.match(schemaFindingsIn(spec('[]*int'))[0].message, /nullable/);
  });

  it('leaves alone the list markers of a package that only gengo reads', () => {
    const declarations =
      'type Item struct{}\n\ntype Spec struct {\n\t// +listType=set\n\tItems []Item `json:"items"`\n}';
    assert.equal(schemaFindingsIn(lone(declarations)).length, 1);
    assert.deepEqual(summary({ ...lone(declarations), 'doc.go': '// +k8s:openapi-gen=true\npackage v1\n' }), []);
  });

  it('leaves a declaration with a miswritten marker to the marker rules', () => {
    for (const marker of [
      'kubebuilder:validation:Enum=A,B',
      "kubebuilder:validation:Enum='A'",
      'listType=map // why',
    ]) {
      const field = `\t// +${marker}\n\t// +kubebuilder:default=A\n\tMode string \`json:"mode"\`\n`;
      assert.deepEqual(summary(lone(`type Spec struct {\n${field}}`)), []);
    }
  });

  it('does not call a field missing from a struct that is half typed', () => {
    const [source] = invalid['json-path'][0];
    assert.deepEqual(summary(filesOf({ ...source, fields: `${source.fields}\tReplica \n` })), []);
  });

  it('reads a default as an early release does', () => {
    const [source] = invalid['invalid-default'].find(([, , text]) => text === '{}');
    const declarations = source.declarations
      .replace('\tName', '\t// +kubebuilder:validation:Required\n\tName')
      .replace('"name"', '"name,omitempty"');
    assert.deepEqual(summary(filesOf(source, 'v0.13.0')), []);
    assert.deepEqual(summary(filesOf({ ...source, declarations }, 'v0.15.0')), []);
    assert.equal(summary(filesOf({ ...source, declarations }, 'v0.16.0')).length, 1);
  });

  it('matches a default against a pattern in linear time', () => {
    const markers = `\t// +kubebuilder:validation:Pattern=^(a+)+$\n\t// +kubebuilder:default=${'a'.repeat(200)}b\n`;
    assert.equal(
      schemaFindingsIn(lone(`type Spec struct {\n${markers}\tName string \`json:"name"\`\n}`))[0].code,
      'invalid-default',
    );
  });

  describe('wrapper-drift', () => {
    const driftIn = (files) => findingsIn(files).filter(({ code }) => code === 'wrapper-drift');
    const rule = (text, message = 'no') =>
      `// +kubebuilder:validation:XValidation:rule="${text}",message="${message}"\n$&`;
    const marked = (v3, v1) =>
      edited(
        example,
        ['apis/projectcalico/v3/harbor.go', 'type Harbor struct', v3],
        ...(v1 ? [['harbor_types.go', 'type Harbor struct', v1]] : []),
      );

    it('is reported on the wrapper, and points at the marker that it lacks', () => {
      const [finding, ...others] = driftIn(marked(rule('has(self.spec)')));
      assert.deepEqual([finding.code, finding.kind, finding.text, others], ['wrapper-drift', 'Harbor', 'Harbor', []]);
      assert.match(finding.path, /harbor_types\.go$/);
      assert.deepEqual(finding.related, ['api/pkg/apis/projectcalico/v3/harbor.go']);
    });

    it('ignores spacing, messages and print columns', () => {
      assert.deepEqual(driftIn(marked(rule('has(self.spec)'), rule('has( self.spec )', 'other'))), []);
      assert.deepEqual(driftIn(marked('// +kubebuilder:printcolumn:name=K,type=string,JSONPath=.kind\n$&')), []);
    });
  });
});
