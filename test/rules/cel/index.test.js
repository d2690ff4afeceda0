import assert from 'node:assert/strict';
import { celRules } from '../../../server/src/rules/cel/index.js';
import { judgeRule } from '../../../server/src/rules/cel/judge.js';
import { plain as plainSchema } from '../../../server/src/api/schema/schema.js';
import { applyRule } from '../../../server/src/rules/diagnose.js';
import { comments, field, INVALID, rule, struct, VALID, widget } from '../../fixtures/cel-cases.js';
import { plain, snapshotOf } from '../../support/analysis.js';
import { goFile } from '../../support/workspace.js';

const V = '+kubebuilder:validation:';
const UNIQUE = rule('self.all(a, self.exists_one(b, a == b))');
/** The tables say which CRDs the API server refuses. What a rule then does to objects is in cel-evaluation.test.js. */
const ON_THE_CRD = celRules.filter(({ code }) => code !== 'cel-missing-has');

function findingsOn(source) {
  const snapshot = snapshotOf(typeof source === 'string' ? { 'types.go': source } : source);
  return ON_THE_CRD.flatMap((each) => applyRule(each, snapshot)).map(plain);
}

function fixed(source) {
  const { edits } = findingsOn(source)[0].fix;
  return edits.reduceRight(
    (text, { span, newText }) => text.slice(0, span.start) + newText + text.slice(span.end),
    source,
  );
}

const titleOf = (source) => /XValidation:(.*)/.exec(source)[1].slice(0, 90);
const onText = (marker) => goFile(struct('Spec', field('Text', 'string', 'text'), marker));

describe('the CEL rules', () => {
  for (const [code, cases] of Object.entries(INVALID)) {
    for (const [source, text, words, severity = 'error'] of cases) {
      it(`${code}: ${titleOf(source)}`, () => {
        const findings = findingsOn(source);
        assert.deepEqual(
          findings.map((finding) => [finding.code, finding.severity, finding.text]),
          [[code, severity, text]],
        );
        assert.ok(findings[0].message.includes(words), findings[0].message);
      });
    }
  }

  for (const source of VALID) it(`accept ${titleOf(source)}`, () => assert.deepEqual(findingsOn(source), []));

  describe('are silent on what is out of sight:', () => {
    const foreign = (declarations) => `package v1\n\nimport other "example.com/other"\n\n${declarations}`;
    const cases = {
      'the fields of a foreign type': foreign(struct('Spec', field('A', 'other.A', 'a', rule('self.b.c > 0')))),
      'the fields of a foreign inline struct': foreign(
        struct('Spec', field('other.A', '', ',inline'), rule('self.b', ',fieldPath=".b"')),
      ),
      'how many foreign items fit in a request': foreign(struct('Spec', field('A', '[]other.A', 'a', UNIQUE))),
      'nested metadata': goFile(struct('Spec', field('M', 'metav1.ObjectMeta', 'm', rule('has(self.labels)')))),
      'the bounds of a list that no Kind uses': goFile(`${comments([UNIQUE])}type Names []string`),
      'the struct that inlines one that no Kind uses': goFile(
        struct('Outer', field('Inner', '', ',inline') + field('On', 'bool', 'on')) +
          struct('Inner', '', rule('self.on')),
      ),
      'a marker that does not parse': onText(`${V}XValidation:rule="self.a ==",mesage="a"`),
      'a marker that attaches to nothing': goFile(`// ${rule('self.a ==')}\nfunc f() {}`),
    };
    for (const [name, source] of Object.entries(cases)) it(name, () => assert.deepEqual(findingsOn(source), []));
  });

  describe('take the Kubernetes release', () => {
    const withRelease = (text, version, more = {}) =>
      findingsOn({
        'go.mod': `module example.com/m\n\nrequire k8s.io/apimachinery ${version}\n`,
        'types.go': widget(struct('Spec', field('Names', '[]string', 'names', rule(text)))),
        ...more,
      }).map(({ code, severity, text }) => `${code} ${severity} ${text}`);

    it('from go.mod', () => {
      assert.deepEqual(withRelease('self[?0].hasValue() && isIP(self[0])', 'v0.30.2'), ['cel-too-new warning isIP']);
      assert.deepEqual(withRelease('self.all(i, x, true)', 'v0.32.0'), ['cel-too-new warning all']);
      for (const version of ['v0.31.0', 'v0.0.0-20240101000000-0123456789ab'])
        assert.deepEqual(withRelease('isIP(self[0])', version), []);
    });

    it('from the setting first', () => {
      const settings = { '.calico-lsp.yaml': 'kubernetes: 1.28\n' };
      assert.deepEqual(withRelease('self.size() > [1][?0].value()', 'v0.37.0', settings), [
        'cel-too-new warning value',
      ]);
    });

    it('and only warn about what depends on it', () => {
      assert.deepEqual(withRelease('self.shuffle()', 'v0.99.0'), ['cel-unknown-function warning shuffle']);
      assert.deepEqual(withRelease('self.all(x, isIP(x))', 'v0.31.0'), ['cel-cost warning "self.all(x, isIP(x))"']);
    });
  });

  it('judge a rule that no marker spells out', () => {
    const text = plainSchema({ type: 'string' });
    const list = plainSchema({ type: 'array' }, { items: () => text });
    const { faults } = judgeRule(
      text,
      { rule: "self.matches('^a+$') && self == oldSelf", messageExpression: 'size(self)', fieldPath: '.a' },
      { collections: [{ schema: list, name: 'names' }] },
    );
    assert.deepEqual(
      faults.map(({ code, part }) => `${code} ${part}`),
      ['cel-old-self rule', 'cel-cost rule', 'cel-type-mismatch messageExpression', 'cel-unknown-field fieldPath'],
    );
  });

  it('name the Kind, and point to what to bound in another file', () => {
    const [finding, ...others] = findingsOn({
      'types.go': widget(struct('Spec', field('Hooks', '[]Hook', 'hooks', rule('self.all(a, a.tool.contains("x"))')))),
      'hook.go': goFile(struct('Hook', field('Tool', 'string', 'tool'))),
    });
    assert.deepEqual([finding.kind, finding.related, others], ['Widget', ['types.go', 'hook.go'], []]);
  });

  it('only warn about the fields and the cost of a type that no Kind uses', () => {
    const source = goFile(struct('Spec', field('Names', '[]string', 'names', UNIQUE), rule('self.absent')));
    assert.deepEqual(
      findingsOn(source).map(({ code, severity }) => `${code} ${severity}`),
      ['cel-unknown-field warning', 'cel-cost warning'],
    );
  });

  it('report a field that has no type, and so is hidden from CEL', () => {
    const imports = 'import ext "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"';
    const spec = struct('Spec', field('Values', '[]ext.JSON', 'values'), rule('has(self.values)'));
    assert.match(findingsOn(`package v1\n\n${imports}\n\n${spec}`)[0].message, /hides it from CEL/);
  });

  it('report a rule once, however often its type is used', () => {
    const uses = field('A', '[]Item', 'a') + field('B', '[]Item', 'b');
    const source = widget(struct('Spec', uses) + struct('Item', '', rule('self.x == oldSelf')));
    assert.deepEqual(
      findingsOn(source).map(({ code }) => code),
      ['cel-unknown-field', 'cel-old-self'],
    );
  });

  it('repair what gofmt made of empty strings, in either quoting', () => {
    const broken = "self.text != ” && self.text != '”' || ” == self.text";
    const repaired = `self.text != "" && self.text != '”' || "" == self.text`;
    for (const quoted of [rule, (text) => `${V}XValidation:rule=\`${text}\``]) {
      assert.equal(fixed(onText(quoted(broken))), onText(quoted(repaired)));
      assert.deepEqual(findingsOn(onText(quoted(repaired))), []);
    }
  });

  it('put the JSON name in place of the Go name', () => {
    assert.equal(fixed(onText(rule('"a" != self.Text'))), onText(rule('"a" != self.text')));
  });

  it('offer no fix that is a guess', () => {
    for (const text of ['self.text != ”a”', 'self.txet != ""', 'self.text =='])
      assert.equal(findingsOn(onText(rule(text)))[0].fix, undefined);
  });

  it('give at most one finding at each keystroke of a rule', () => {
    const text = `self.text.split(",").all(i, x, {?'a': [x][?0]}.a != r'\\' ? has(self.text) : !false)`;
    for (let length = 0; length < text.length; length++)
      assert.ok(findingsOn(onText(rule(text.slice(0, length)))).length <= 1, text.slice(0, length));
  });

  it('survive huge rules and types that hold themselves', () => {
    const huge = ['('.repeat(1900), `${'true && '.repeat(990)}true`, `self${'.a'.repeat(990)}`, 'a?b:'.repeat(9000)];
    for (const text of huge) assert.ok(findingsOn(onText(rule(text))).length <= 1);
    const loops = struct('Spec', field('A', 'Loop', 'a', UNIQUE) + field('B', '[]Self', 'b', UNIQUE));
    assert.doesNotThrow(() =>
      findingsOn(widget(`${loops}${struct('Self', field('S', '*Self', 's'))}type Loop []Loop`)),
    );
  });
});
