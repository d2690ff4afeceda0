import assert from 'node:assert/strict';
import { field, rule, struct, widget } from '../../fixtures/cel-cases.js';
import { ACCEPTED, INVALID_DEFAULTS, REFUSED, resource, TYPES, VALID_DEFAULTS } from '../../fixtures/cel-resources.js';
import { findingsIn } from '../../support/analysis.js';

const V = '+kubebuilder:validation:';
const withCode = (code, files) => findingsIn(files).filter((finding) => finding.code === code);
const onResource = (text, types = TYPES, path = 'open/a.yaml') =>
  withCode('invalid-resource', { 'v1/types.go': types, [path]: text });
const titleOf = (text) => text.slice(text.indexOf('name:')).replace(/\s+/g, ' ');
const ruleIn = (source) => /XValidation:(.*)/.exec(source)[1];

describe('CEL rules on a custom resource', () => {
  for (const [text, underlined, words] of REFUSED) {
    it(`refuse ${titleOf(text)}`, () => {
      const findings = onResource(text);
      assert.deepEqual(
        findings.map(({ severity, text, related }) => [severity, text, related]),
        [['error', underlined, ['v1/types.go']]],
      );
      assert.ok(findings[0].message.includes(words), findings[0].message);
    });
  }

  for (const text of ACCEPTED) it(`accept ${titleOf(text)}`, () => assert.deepEqual(onResource(text), []));

  it('say nothing of what a placeholder, a template or a patch may change', () => {
    assert.deepEqual(onResource(resource('{tunnel: Always, overlay: "${MODE}", range: "$(RANGE)"}')), []);
    assert.deepEqual(onResource(`${resource('{most: 3}')}{{ include "more" . }}\n`), []);
    assert.deepEqual(onResource(resource('{most: 3}'), TYPES, 'open/patch.yaml'), []);
  });

  it('leave a value of the wrong type to the schema', () => {
    assert.deepEqual(
      onResource(resource('{most: a, ports: [{number: b}]}')).map(({ text }) => text),
      ['a', 'b'],
    );
  });

  it('include those that the generator composes', () => {
    const types = TYPES.replace('type Spec struct', `// ${V}AtMostOneOf=owner;range\ntype Spec struct`);
    const [{ message, related }] = onResource(resource('{owner: b, range: 10.0.0.0/8}'), types);
    assert.match(message, /at most one of the fields/);
    assert.deepEqual(related, ['v1/types.go']);
  });

  it('say so where they cannot be evaluated, and call nothing invalid', () => {
    const costly = 'self.all(a, self.all(b, self.all(c, self.all(d, false || a == d))))';
    const zoned = "timestamp(size(self)).getHours('Europe/Oslo') == 99";
    for (const [text, reason] of [
      [costly, /too many steps/],
      [zoned, /time zones/],
    ]) {
      const types = TYPES.replace(
        '\tTunnel ',
        `${field('Numbers', '[]int', 'numbers,omitempty', rule(text))}\tTunnel `,
      ).replace(/.*Enum.*\n/, '');
      const findings = onResource(resource(`{numbers: [${Array(60).fill(1)}]}`), types);
      assert.deepEqual(
        findings.map(({ severity }) => severity),
        ['info'],
      );
      assert.match(findings[0].message, reason);
    }
  });
});

describe('CEL rules on a default', () => {
  for (const [source, words] of INVALID_DEFAULTS) {
    it(`refuse it for ${ruleIn(source)}`, () => {
      const findings = withCode('invalid-default', { 'types.go': source });
      assert.deepEqual(
        findings.map(({ severity, related }) => [severity, related]),
        [['error', ['types.go']]],
      );
      assert.ok(findings[0].message.includes(words), findings[0].message);
    });
  }

  for (const source of VALID_DEFAULTS)
    it(`accept it for ${ruleIn(source)}`, () =>
      assert.deepEqual(withCode('invalid-default', { 'types.go': source }), []));
});

describe('cel-missing-has', () => {
  const FIELDS =
    field('Dock', 'string', 'dock,omitempty') +
    field('Berth', '*int32', 'berth,omitempty') +
    field('Mode', 'string', 'mode') +
    field('Size', 'int32', 'size,omitempty', '+kubebuilder:default=1') +
    field('Crane', '*Crane', 'crane,omitempty') +
    field('Cranes', '[]Crane', 'cranes', `${V}MaxItems=3`);
  const reported = (texts, ...onKind) => {
    const spec = struct('Spec', FIELDS, ...texts.map((text) => rule(text)));
    const source = widget(spec + struct('Crane', field('Load', 'int32', 'load,omitempty')), ...onKind);
    return withCode('cel-missing-has', { 'types.go': source }).map(({ severity, text }) => `${severity} ${text}`);
  };

  for (const [text, read] of [
    ['(size(self.dock) > 0) != has(self.berth)', 'self.dock'],
    ["self.dock != 'a' || has(self.berth)", 'self.dock'],
    ['!has(self.crane.load) || self.crane.load > 0', 'self.crane'],
    ['self.cranes.all(c, c.load < 9)', 'c.load'],
    ['self.dock == oldSelf.dock', 'self.dock'],
  ])
    it(`reports ${text}`, () => assert.deepEqual(reported([text]), [`warning ${read}`]));

  for (const text of [
    "!has(self.dock) || self.dock != 'a'",
    "self.?dock.orValue('') != 'a'",
    "self.mode != 'a' && self.size > 0",
    "self.mode != 'a' || self.berth > 0",
    "self.dock == 'a' || true",
  ])
    it(`accepts ${text}`, () => assert.deepEqual(reported([text]), []));

  it('only notes a field that the rule means to require, or that a webhook may set', () => {
    assert.deepEqual(reported(['self.berth >= 1']), ['info self.berth']);
    const files = {
      'types.go': widget(struct('Spec', FIELDS.replace(/Crane `/g, 'int32 `'), rule('self.berth < 9'))),
      'hooks/hook.go': 'package hooks\n\n// +kubebuilder:webhook:mutating=true\n\ntype WidgetDefaulter struct{}\n',
    };
    assert.deepEqual(
      withCode('cel-missing-has', files).map(({ severity }) => severity),
      ['info'],
    );
  });

  it('only hints where the rule says that the field is required', () => {
    const spec = struct(
      'Spec',
      FIELDS.replace(/Crane `/g, 'int32 `'),
      `${rule('self.berth >= 1')},message="berth is required"`,
    );
    assert.deepEqual(
      withCode('cel-missing-has', { 'types.go': widget(spec) }).map(({ severity }) => severity),
      ['hint'],
    );
  });

  it('accepts a field that another rule requires', () => {
    assert.deepEqual(reported(['has(self.berth)', 'self.berth < 9']), []);
    assert.deepEqual(reported(['self.berth < 9'], rule('has(self.spec.berth)')), []);
  });
});
