import assert from 'node:assert/strict';
import { findingsIn } from '../support/analysis.js';
import { caseAt, CASES, LINTERS, SOURCE, titleOf } from '../support/convention-cases.js';
import { onDisk } from '../support/workspace.js';
import { GO_MOD } from './support/generate-crds.js';
import { run } from './support/go.js';
import { differencesOf, lintPackage } from './support/kube-api-linter.js';

/** Where we differ on purpose. docs/conventions.md has the reasons. */
const DIFFERENCES = [
  'only arrayofstruct: optional listType=atomic, []Inlining',
  'only conditions: optional listType=map listMapKey=type, []metav1.Condition, Conditions, conditions,omitempty',
];

describe('the conventions', () => {
  it("are reported on the same fields as by kube-api-linter's default linters", () => {
    const files = { 'go.mod': GO_MOD, 'types.go': SOURCE, '.calico-lsp.yaml': 'preset: conventions\n' };
    const root = onDisk(files);
    run('go', ['list', '-mod=mod', '-deps', '.'], { cwd: root });
    const [theirs, ours] = [lintPackage(root), findingsIn(files)];
    const differences = CASES.flatMap((each, index) => {
      const isHere = ({ line }) => caseAt(line) === index;
      const linters = new Set(theirs.filter(isHere).map(({ linter }) => linter));
      const codes = new Set(ours.filter(isHere).flatMap(({ code }) => (code in LINTERS ? code : [])));
      return Object.values(differencesOf(codes, linters))
        .flat()
        .map((name) => `only ${name}: ${titleOf(each)}`);
    });
    assert.deepEqual(differences.sort(), DIFFERENCES);
  });
});
