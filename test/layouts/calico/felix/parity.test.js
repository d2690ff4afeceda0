import assert from 'node:assert/strict';
import { completionAt, quickHoverAt } from '../../../../server/src/service/assistance.js';
import { felixRules } from '../../../../server/src/layouts/calico/felix/rules/index.js';
import { diagnose } from '../../../../server/src/rules/diagnose.js';
import { fixOf } from '../../../../server/src/rules/rule.js';
import { API, CONFIG, felix, PARITY_TEST } from '../../../fixtures/felix.js';
import { snapshotOf } from '../../../support/analysis.js';
import { felixSweep } from '../../../support/felix-sweep.js';
import { withFix } from '../../../support/fixes.js';
import { gofmt } from '../../../support/scaffold.js';
import { edited } from '../../../support/workspace.js';

const found = (files) => diagnose(snapshotOf(files), felixRules);
const reported = (...edits) => found(edited(felix, ...edits)).map(({ severity, code }) => `${severity} ${code}`);
const field = (text) => [API, /\n\n\t\/\/ Loud/, (next) => `\n\n\t${text.replaceAll('\n', '\n\t')}${next}`];

/** The files after the fix of the only finding, which must leave none. */
function fixed(files) {
  const [finding, ...others] = found(files);
  assert.deepEqual(others, []);
  const result = withFix(files, fixOf(finding));
  assert.deepEqual(found(result), []);
  for (const path of [CONFIG, PARITY_TEST]) {
    const text = result[path].replaceAll('\r\n', '\n');
    assert.equal(gofmt(text), text);
  }
  return result;
}

describe("Felix's parameters", () => {
  it('give exactly one finding for each slip', function () {
    this.timeout(60_000);
    assert.deepEqual(found(felix), []);
    const results = [...felixSweep(snapshotOf(felix), /unit|range|option|stray|default|comment|renamed/)];
    assert.equal(new Set(results.map(({ slip }) => slip)).size, 8);
    assert.deepEqual(
      results.filter(({ isRight }) => !isRight).map(({ name, slip }) => `${name}: ${slip}`),
      [],
    );
  });

  const CASES = {
    'None, which needs no option': [[], [API, 'Near|Far', 'Near|Far|None']],
    'None where it is refused': [['warning parameter-values'], [API, 'HTTP;HTTPS', 'HTTP;HTTPS;None']],
    'a misspelt option': [['warning parameter-values'], [CONFIG, 'HTTPS', 'HTPS']],
    'a deprecated option': [
      ['hint parameter-values'],
      [CONFIG, 'far', 'far,Any'],
      [API, '`first`.', '. Any is deprecated.'],
    ],
    'the same default in other words': [[], [API, '90s', '1m30s'], [API, 'false - stay quiet', 'unset']],
    'prose for a default': [[], [API, 'Default: Near', 'Default: depends on the host']],
    'a default on the next line': [['warning parameter-default'], [API, 'Default: 90s', 'Default:\n\t// 9s']],
    'a removed field': [['warning parameter-without-field'], [API, /\tLoud .*\n/, '']],
    'a parameter that the test no longer skips': [['warning parameter-without-field'], [PARITY_TEST, 'NodeName', 'X']],
    'a Spec that is being typed': [[], [API, /\tLoud .*\n/, '\tLoud (\n']],
    'a local parameter with a field': [['warning parameter-type'], [CONFIG, 'bool;false', 'bool;false;local']],
    'another type': [['warning parameter-type'], [API, 'Loud *bool', 'Loud *int']],
    'a Go type against its tag': [['error invalid-parameter'], [CONFIG, 'bool;false', 'int;0']],
    'a tag without a default': [['error invalid-parameter'], [CONFIG, 'bool;false', 'bool']],
    'a default with a unit': [['error invalid-parameter'], [CONFIG, 'seconds;90', 'seconds;90s']],
    'a comma in a range': [['warning invalid-parameter'], [CONFIG, '1:3600', '1,3600']],
    'a comma in a range, in a release that reads it so': [
      [],
      [CONFIG, '1:3600', '1,3600'],
      [
        CONFIG,
        /$/,
        '\nfunc load() {\n\tswitch kind {\n\tcase "int":\n\t\tlimits = strings.Split(options, ",")\n\tcase "bool":\n\t}\n}\n',
      ],
    ],
    'an unknown flag': [['warning invalid-parameter'], [CONFIG, 'non-zero', 'nonzero']],
  };
  for (const [name, [expected, ...edits]] of Object.entries(CASES))
    it(`judge ${name}`, () => assert.deepEqual(reported(...edits), expected));

  it("trust the parity test over a read of another Kind's field", () => {
    const reader = { 'felix/x/x.go': 'package x\n\n// Beacon\nvar _ = harbor.Spec.Tries\n' };
    assert.equal(found(edited({ ...felix, ...reader }, field('Tries *int `json:"tries"`'))).length, 1);
  });

  const WRITTEN = {
    'Tries int `config:"int(1:9);3"`': '// [Default: 3]\nTries *int32 `json:"tries" validate:"gt=0,lte=9"`',
    'Gap time.Duration `config:"millis;1500"`':
      '// [Default: 1.5s]\nGap *metav1.Duration `json:"gap" configv1timescale:"milliseconds"`',
    'Via string `config:"oneof(ICMP,HTTP,HTTPS);HTTP"`': '// Default is "HTTP".\nVia BeaconProtocol `json:"via"`',
    'Dry bool `config:"bool;true"`': '// +kubebuilder:default=true\nDry *bool `json:"dry"`',
    'Wet bool `config:"bool;true"`': '// [Default: Enabled]\nWet *bool `json:"wet"`',
    'Tags []string `config:"string-slice;a,b"`': '// [Default: a, b]\nTags []string `json:"tags"`',
  };
  for (const [line, text] of Object.entries(WRITTEN))
    it(`are written as ${line}`, () => assert.ok(fixed(edited(felix, field(text)))[CONFIG].includes(`\n\t${line}\n`)));

  it("are entered in the parity test's table, in the file's line endings", () => {
    const files = edited(felix, field('Wait *int `json:"wait" confignamev1:"WaitSecs"`'));
    for (const path of [API, CONFIG, PARITY_TEST]) files[path] = files[path].replaceAll('\n', '\r\n');
    const result = fixed(files);
    assert.match(result[PARITY_TEST], /\r\n\t\t"WaitSecs": "Wait",\r\n/);
    assert.doesNotMatch(result[CONFIG], /[^\r]\n/);
  });

  it('are kept for a renamed field', () => {
    assert.match(fixed(edited(felix, [API, '\tLoud ', '\tLouder ']))[API], /confignamev1:"Loud"/);
  });

  it('get a value in all its places', () => {
    const fromFelix = fixed(edited(felix, [CONFIG, 'HTTPS', 'HTTPS,WebSocket']))[API];
    assert.match(fromFelix, /Enum=ICMP;HTTP;HTTPS;WebSocket\n/);
    assert.match(
      fromFelix,
      /ICMP {6}BeaconProtocol = "ICMP"[^]*\tBeaconProtocolWebSocket BeaconProtocol = "WebSocket"\n\)/,
    );
    const fromApi = fixed(edited(felix, [API, 'Near|Far', 'Near|Far|Any']));
    assert.match(fromApi[API], /oneof=Near Far Any"/);
    assert.match(fromApi[CONFIG], /oneof\(near,far,any\)/);
  });
});

describe('a config tag', () => {
  function ask(request, search, typed, files = felix) {
    const marked = files[CONFIG].replace(search, typed);
    const snapshot = snapshotOf({ ...files, [CONFIG]: marked.replace('‸', '') });
    return request(snapshot, snapshot.file(CONFIG), marked.indexOf('‸'), () => undefined);
  }
  const labels = (...args) => ask(completionAt, ...args)?.suggestions.map(({ label }) => label);

  it('completes types, options, defaults and flags', () => {
    assert.equal(labels('seconds;90', 'mil‸')[0], 'millis');
    assert.deepEqual(labels('HTTP,HTTPS)', '‸)'), ['HTTP', 'HTTPS']);
    assert.deepEqual(labels(';near', ';‸'), ['near', 'far']);
    assert.deepEqual(labels('non-zero', 'non-zero,‸'), ['die-on-fail', 'local', 'skip-default-validation']);
  });

  it('shows the meaning of a word, the default, the environment variable and the field', () => {
    const { markdown } = ask(quickHoverAt, 'seconds', 'sec‸onds');
    for (const part of ['number of seconds', '1m30s', 'FELIX_PatienceSecs', 'set by Patience'])
      assert.ok(markdown.includes(part), markdown);
  });

  it("leaves another library's tag alone", () => {
    const files = { [CONFIG]: 'package config\n\ntype C struct {\n\tA int `config:"a"`\n}\n' };
    assert.equal(labels('"a"', '"‸"', files), undefined);
    assert.equal(ask(quickHoverAt, '"a"', '"‸a"', files), undefined);
  });
});
