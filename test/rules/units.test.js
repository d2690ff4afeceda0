// `findingsIn` also checks that each file gets the same findings alone, as after an edit.
import assert from 'node:assert/strict';
import { findingsIn } from '../support/analysis.js';

const KIND = `package v1

type Oven struct {
	metav1.TypeMeta   \`json:",inline"\`
	metav1.ObjectMeta \`json:"metadata"\`
	Upper Upper \`json:"upper"\`
	Lower Lower \`json:"lower"\`
}
`;

/** Each rule costs a little less than one may. */
function costlyStruct(name) {
  const fields = Array.from({ length: 8 }, (_, index) => [
    '\t// +kubebuilder:validation:MaxItems=1800000',
    '\t// +kubebuilder:validation:XValidation:rule="self.all(x, x > 0)"',
    `\tF${index} []int32 \`json:"f${index}"\``,
  ]);
  return `package v1\n\ntype ${name} struct {\n${fields.flat().join('\n')}\n}\n`;
}

const pathsWith = (code, files) => findingsIn(files).flatMap((each) => (each.code === code ? each.path : []));

describe("an edited file's first findings", () => {
  it("count the cost of the Kind's CEL rules in other files", () => {
    const files = { 'v1/oven.go': KIND, 'v1/upper.go': costlyStruct('Upper') };
    assert.deepEqual(pathsWith('cel-cost', files), []);
    assert.deepEqual(pathsWith('cel-cost', { ...files, 'v1/lower.go': costlyStruct('Lower') }), ['v1/lower.go']);
  });

  it('are on a struct that only the markers of another file make part of an API', () => {
    const files = {
      'v1/outer.go':
        'package v1\n\ntype Outer struct {\n\t// +kubebuilder:validation:Required\n\tIn Inner `json:"in"`\n}\n',
      'v1/inner.go': 'package v1\n\ntype Inner struct {\n\tA string `json:"a"`\n\tB string `json:"a"`\n}\n',
    };
    assert.deepEqual(pathsWith('duplicate-json-name', files), ['v1/inner.go']);
  });
});
