import assert from 'node:assert/strict';
import { findingsIn } from '../support/analysis.js';
import { edited, example } from '../support/workspace.js';

const broken = edited(
  example,
  ['resourcemgr/beacon.go'],
  ['manifests/apiserver.yaml', '- relaypolicies', '- relaypolicys'],
);
const reported = (files) => findingsIn(files).map(({ severity, code }) => `${severity} ${code}`);
const BOTH = ['warning missing-layer', 'warning plural-mismatch'];

describe('an ignore marker', () => {
  const cases = {
    'in the doc comment': [
      ['v3/beacon.go', 'type Beacon struct', '// +calico-lsp:ignore=missing-layer\n$&'],
      [BOTH[1]],
    ],
    'among the markers above the doc comment': [
      ['v3/beacon.go', '// +genclient\n', '$&// +calico-lsp:ignore=wrong-kind,missing-layer\n'],
      [BOTH[1]],
    ],
    'at the end of a YAML line': [
      ['manifests/apiserver.yaml', '- relaypolicys', '$& # +calico-lsp:ignore=plural-mismatch'],
      [BOTH[0]],
    ],
    'for another rule': [['v3/beacon.go', 'type Beacon struct', '// +calico-lsp:ignore=missing-rbac\n$&'], BOTH],
    'on another declaration': [
      ['v3/beacon.go', 'type BeaconList struct', '// +calico-lsp:ignore=missing-layer\n$&'],
      BOTH,
    ],
  };
  for (const [where, [edit, left]] of Object.entries(cases)) {
    it(`${where} leaves ${left.join(' and ')}`, () => assert.deepEqual(reported(edited(broken, edit)), left));
  }
});

describe('the settings file', () => {
  const cases = {
    '': BOTH,
    'rules:\n  missing-layer: off\n': [BOTH[1]],
    'rules: { plural-mismatch: hint, missing-layer: error }': ['error missing-layer', 'hint plural-mismatch'],
    'exclude: [manifests/]': [BOTH[0]],
    'exclude:\n  - calicoctl\n  - "*.yaml"\n': [],
  };
  for (const [settings, left] of Object.entries(cases)) {
    it(`${JSON.stringify(settings)} leaves ${left.join(' and ') || 'nothing'}`, () => {
      assert.deepEqual(reported({ ...broken, '.calico-lsp.yaml': settings }), left);
    });
  }
});
