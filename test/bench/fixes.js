import assert from 'node:assert/strict';
import { writeFiles } from '../support/workspace.js';
import { cloneOf } from './clone.js';
import { calicoLsp, medians, rounded } from './measure.js';

const COUNTS = [10, 30, 90];

const bareKind = (name) => `
// +genclient
// +genclient:nonNamespaced
// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object
// +kubebuilder:resource:scope=Cluster

type ${name} struct {
	metav1.TypeMeta   \`json:",inline"\`
	metav1.ObjectMeta \`json:"metadata"\`
	Spec              ${name}Spec \`json:"spec"\`
}

// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object

type ${name}List struct {
	metav1.TypeMeta \`json:",inline"\`
	metav1.ListMeta \`json:"metadata"\`
	Items           []${name} \`json:"items"\`
}

type ${name}Spec struct{}
`;

/** A Go file beside the subject's, with Kinds that no layer knows. */
export function bareKinds({ text }, count) {
  const head = `${/^package \w+/m.exec(text)[0]}\n\nimport metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"\n`;
  return head + Array.from({ length: count }, (_, index) => bareKind(`Bare${index}Thing`)).join('');
}

/** `check --fix` writes every layer of Kinds that have only their types. It is linear if a Kind costs no more among many. */
export async function fixes(subject, { runs, quick }) {
  const clone = cloneOf(subject);
  const fix = (count) => {
    clone.restore();
    writeFiles(clone.directory, { 'bare.go': bareKinds(subject, count) });
    const result = calicoLsp(clone.root, 'check', '--fix', '--rule', 'missing-layer');
    assert.doesNotMatch(result.stdout, /Bare\d+Thing/);
    assert.match(result.stderr, /Fixed/);
    return result;
  };
  const rows = {};
  for (const count of COUNTS) {
    const { taken } = quick ? { taken: fix(count) } : await medians({ taken: () => fix(count) }, Math.min(runs, 3));
    rows[`${count} bare Kinds`] = {
      ...Object.fromEntries(['ms', 'CPU ms', 'peak MB'].map((figure) => [figure, rounded(taken[figure])])),
      'CPU ms a Kind': rounded(taken['CPU ms'] / count),
    };
  }
  return rows;
}
