import assert from 'node:assert/strict';
import { FELIX_CONFIG, PARAMETERS } from '../../../fixtures/felix-config.js';
import { findingsIn } from '../../../support/analysis.js';
import { edited, example } from '../../../support/workspace.js';

function reported(name, tag, more = {}) {
  const field = `$&\n\t${name} int \`json:"extra,omitempty"${tag}\``;
  const files = edited({ ...example, [FELIX_CONFIG]: PARAMETERS, ...more }, [
    'v3/beacon.go',
    'type BeaconSpec struct {',
    field,
  ]);
  return findingsIn(files).flatMap(({ code, text }) => (code === 'missing-parameter' ? [text] : []));
}

describe('missing-parameter', () => {
  it('reports a field whose name finds no tagged parameter', () => {
    assert.deepEqual(reported('Extra', ''), ['Extra']);
    assert.deepEqual(reported('Derived', ''), ['Derived']);
    assert.deepEqual(reported('Timeout', ' confignamev1:"TimeoutSecs"'), ['Timeout']);
  });

  it('follows confignamev1', () => {
    assert.deepEqual(reported('Extra', ' confignamev1:"timeout"'), []);
    assert.deepEqual(reported('Extra', ' confignamev1:"-"'), []);
  });

  it('exemptions a field that is read elsewhere', () => {
    const reader = (body) => ({ 'felix/x/x.go': `package x\n\nfunc f(b *v3.Beacon) {\n\t${body}\n}\n` });
    assert.deepEqual(reported('Extra', '', reader('use(b.Spec.Extra)')), []);
    assert.deepEqual(reported('Extra', '', reader('use(c.RawValues()["Extra"])')), []);
    assert.deepEqual(reported('Extra', '', reader('b.Spec.Extra = 1')), ['Extra']);
  });

  it('says nothing while the parameters are broken, or belong to no Kind', () => {
    assert.deepEqual(reported('Extra', '', { [FELIX_CONFIG]: PARAMETERS.replace('Derived', 'Derived (') }), []);
    assert.deepEqual(reported('Extra', '', { [FELIX_CONFIG]: PARAMETERS.replace(/\t(Host|PROTOCOL).*\n/g, '') }), []);
  });
});
