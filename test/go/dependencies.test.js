import assert from 'node:assert/strict';
import { diagnose } from '../../server/src/rules/diagnose.js';
import { workspaceAt } from '../../server/src/service/engine.js';
import { plain } from '../support/analysis.js';
import { caseIn } from '../support/cases.js';
import { onDisk } from '../support/workspace.js';

const VENDORED = {
  'vendor/k8s.io/api/core/v1/types.go': `package v1

type LocalObjectReference struct {
	// +kubebuilder:validation:Maximum=wrong
	Name string \`json:"name"\`
}
`,
};

describe('a rule', () => {
  function findingsWith(rule, more) {
    const files = caseIn('go', 'go-sibling-module');
    const marker = `\t// +kubebuilder:validation:XValidation:rule="${rule}"\n`;
    files['api/v1/types.go'] = files['api/v1/types.go'].replace('\tOpts', `${marker}\tOpts`);
    const found = diagnose(workspaceAt(onDisk({ ...files, ...more })).snapshot).map(plain);
    return found.filter(({ code, path }) => code.startsWith('cel-') || path.includes('vendor'));
  }

  it("checks against a dependency's type that is on disk, and points to nothing in it", () => {
    assert.deepEqual(findingsWith('has(self.name)', VENDORED), []);
    assert.deepEqual(
      findingsWith('has(self.Name)', VENDORED).map(({ code, path, related }) => [code, path, related]),
      [['cel-unknown-field', 'api/v1/types.go', []]],
    );
  });

  it('leaves unjudged one that is not', () => {
    const goMod = 'module example.com/m\n\nrequire k8s.io/api v0.0.1-absent\n';
    assert.deepEqual(findingsWith('has(self.Name)', { 'go.mod': goMod }), []);
  });
});
