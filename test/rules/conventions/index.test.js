import assert from 'node:assert/strict';
import { conventionRules } from '../../../server/src/rules/conventions/index.js';
import { diagnose } from '../../../server/src/rules/diagnose.js';
import { fixAll } from '../../../server/src/rules/fix.js';
import { fixOf } from '../../../server/src/rules/rule.js';
import { BASE, findingsIn, plain, snapshotOf } from '../../support/analysis.js';
import { calicoLsp, jsonOf } from '../../support/cli.js';
import { caseAt, CASES, LINTERS, SOURCE, titleOf } from '../../support/convention-cases.js';
import { git } from '../../support/git.js';
import { gofmt } from '../../support/scaffold.js';
import { example, goFile, onDisk, writeFiles } from '../../support/workspace.js';

const SETTINGS = '.calico-lsp.yaml';
const PRESET = { [SETTINGS]: 'preset: conventions\n' };
const breachesIn = (files) => diagnose(snapshotOf(files), conventionRules);
const codesIn = (files) => [...new Set(breachesIn(files).map(({ code }) => code))].sort();

const COUNT = '\t// +kubebuilder:validation:Minimum=0\n\tCount int `json:"count,omitempty"`\n';
const struct = (fields, name = 'Spec') => goFile(`type ${name} struct {\n${fields}}`);

describe('the conventions', () => {
  describe('on one field', () => {
    let found;
    before(() => (found = findingsIn({ 'types.go': SOURCE, ...PRESET }).filter(({ code }) => code in LINTERS)));

    CASES.forEach((each, index) =>
      it(`${titleOf(each)}: ${each[2] || 'none'}`, () => {
        const codes = found.flatMap(({ line, code }) => (caseAt(line) === index ? code : []));
        assert.equal([...new Set(codes)].sort().join(' '), each[2]);
      }),
    );

    it('are all compared with the linter, and all broken by a case', () => {
      assert.deepEqual(conventionRules.map(({ code }) => code).sort(), Object.keys(LINTERS));
      assert.deepEqual([...new Set(found.map(({ code }) => code))].sort(), Object.keys(LINTERS));
    });
  });

  it('are off by default, and each can be turned on or off', () => {
    const codesWith = (settings) => codesIn({ 'types.go': struct(COUNT), [SETTINGS]: settings });
    assert.deepEqual(codesWith(''), []);
    assert.deepEqual(codesWith('preset: default'), []);
    assert.deepEqual(codesWith('preset: conventions'), ['comment-start', 'integer-type', 'presence-marker']);
    assert.deepEqual(codesWith('rules: {integer-type: info}'), ['integer-type']);
    assert.deepEqual(codesWith('preset: conventions\nrules: {comment-start: off}'), [
      'integer-type',
      'presence-marker',
    ]);
  });

  it('run when --rule names them, and a preset that does not exist is refused', () => {
    const root = onDisk({ 'types.go': struct(COUNT) });
    assert.match(calicoLsp(['check', '--root', root, '--rule', 'integer-type']).stdout, /Count holds a Go int/);
    writeFiles(root, { [SETTINGS]: 'preset: strict\n' });
    const { status, stderr } = calicoLsp(['check', '--root', root]);
    assert.equal(status, 2);
    assert.match(stderr, /A preset is one of default, conventions/);
  });

  it('leave alone a type that writes its own JSON, and one that is out of sight', () => {
    const fields = `${COUNT.replace(' int ', ' Port ')}\n\tOther other.Thing \`json:"other"\`\n`;
    const port = 'type Port uint16\n\nfunc (p Port) MarshalJSON() ([]byte, error) { return nil, nil }\n';
    assert.deepEqual(codesIn({ 'types.go': struct(fields) + port, ...PRESET }), ['comment-start', 'presence-marker']);
  });

  it('ask nothing of the presence of a struct in a CRD', () => {
    const inCrd = SOURCE.replace('// +genclient', '// +kubebuilder:object:root=true').replace(/.*protobuf-gen.*\n/, '');
    assert.ok(!codesIn({ 'types.go': inCrd, ...PRESET }).includes('struct-presence'));
  });

  describe('with a base', () => {
    const SIZE = `\n${COUNT.replace('Count', 'Size').replace('count', 'size')}`;
    const before = { 'v1/types.go': struct(COUNT) };
    const reported = (files) =>
      breachesIn({ ...files, ...PRESET, [BASE]: before })
        .filter(({ code }) => code === 'integer-type')
        .map(({ file, message }) => `${file.directory} ${message.split(' ')[0]}`);

    it('apply to a new field, and not to an old one that changed', () => {
      assert.deepEqual(reported({ 'v1/types.go': struct(COUNT.replace('Count int', 'Total uint') + SIZE) }), [
        'v1 Size',
      ]);
    });

    it('follow a struct that was renamed or moved', () => {
      assert.deepEqual(reported({ 'v1/other.go': struct(COUNT + SIZE, 'Renamed') }), ['v1 Size']);
      assert.deepEqual(reported({ 'api/v1/types.go': struct(COUNT + SIZE) }), ['api/v1 Size']);
    });

    it('apply to the whole of a new version, though it copies the old one', () => {
      const root = onDisk({ ...before, ...PRESET });
      for (const args of [['init'], ['add', '.'], ['commit', '-m', 'Base']]) git(root, ...args);
      writeFiles(root, { 'v2/types.go': struct(COUNT) });
      const output = JSON.stringify(jsonOf('check', root, '--base', 'HEAD'));
      assert.match(output, /v2\/types\.go/);
      assert.doesNotMatch(output, /v1\/types\.go/);
    });
  });

  describe('have fixes that', () => {
    const titlesIn = (files, wanted) =>
      breachesIn({ ...files, ...PRESET }).flatMap((each) => (each.code === wanted ? [fixOf(each)?.title] : []));
    const fixed = (files, unsafe) =>
      fixAll(snapshotOf({ ...files, ...PRESET }), gofmt, {
        unsafe,
        findingsIn: (each) => diagnose(each, conventionRules),
      });

    it('keep a file formatted, with either line ending', () => {
      const textOf = (source) => fixed({ 'types.go': source }, true).snapshot.file('types.go').text;
      const after = textOf(SOURCE);
      assert.notEqual(after, SOURCE);
      assert.equal(gofmt(after), after);
      assert.equal(textOf(SOURCE.replaceAll('\n', '\r\n')), after.replaceAll('\n', '\r\n'));
    });

    it('leave every generated file as it is, if they are safe', () => {
      const { count, snapshot } = fixed(example, false);
      const others = (each) =>
        diagnose(each)
          .map(plain)
          .filter(({ code }) => !(code in LINTERS));
      assert.notEqual(count, 0);
      assert.deepEqual(others(snapshot), others(snapshotOf(example)));
    });

    it('put no comment between aligned fields', () => {
      const aligned = `${COUNT.replace(' int ', ' int    ')}\tName  string \`json:"name"\`\n`;
      assert.deepEqual(titlesIn({ 'types.go': struct(aligned) }, 'presence-marker'), ['Add +optional', undefined]);
    });

    it('make no pointer of a field that code uses', () => {
      const files = { 'types.go': struct(`\t// +optional\n${COUNT}`) };
      const use = { 'use.go': 'package v1\n\nfunc next(s Spec) int { return s.Count + 1 }\n' };
      assert.deepEqual(titlesIn(files, 'optional-field'), ['Make it a pointer']);
      assert.deepEqual(titlesIn({ ...files, ...use }, 'optional-field'), [undefined]);
    });
  });
});
