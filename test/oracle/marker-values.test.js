import assert from 'node:assert/strict';
import { findingsIn } from '../support/analysis.js';
import { goFile } from '../support/workspace.js';
import { ApiServer } from './support/api-server.js';
import { generateCrds } from './support/generate-crds.js';

const column = (rest) => `+kubebuilder:printcolumn:name="Value",JSONPath=".value",${rest}`;
const pattern = (text) => `+kubebuilder:validation:Pattern=\`${text}\``;

const ON_KIND = [
  ...['Cluster', 'Namespaced', 'cluster', 'Namespace', 'Global'].map((scope) => `+kubebuilder:resource:scope=${scope}`),
  ...['type=string', 'type=date', 'type=int', 'type=String', 'type=string,format=byte', 'type=string,format=uuid'].map(
    column,
  ),
];

const ON_STRING = [
  ...[
    '^[a-z]+$',
    '^\\p{L}+$',
    '(?i)^a$',
    '^(?P<n>a)$',
    '^(?!a)',
    '(a)\\1',
    '^a{1001}$',
    '[a-',
    'a**',
    '\\Z',
    '(?<=a)b',
  ].map(pattern),
  ...['uuid', 'cidr', 'no-such-format'].map((format) => `+kubebuilder:validation:Format=${format}`),
  ...['string', 'str', 'String'].map((type) => `+kubebuilder:validation:Type=${type}`),
  ...['FieldValueInvalid', 'Invalid'].map(
    (reason) => `+kubebuilder:validation:XValidation:rule="true",reason=${reason}`,
  ),
];

function sourceOf({ onKind = '', onField = '' }, index) {
  return goFile(`
// +kubebuilder:object:root=true
// ${onKind}
type Widget${index} struct {
	metav1.TypeMeta   \`json:",inline"\`
	metav1.ObjectMeta \`json:"metadata"\`

	// ${onField}
	Value string \`json:"value"\`
}`);
}

describe('the rules on values and patterns', () => {
  let server;
  before(async () => (server = await ApiServer.start()));
  after(() => server?.stop());

  it('give an error exactly where controller-gen or the API server refuses the marker', async () => {
    const cases = [...ON_KIND.map((onKind) => ({ onKind })), ...ON_STRING.map((onField) => ({ onField }))];
    const sources = cases.map(sourceOf);
    const { crds, errors } = generateCrds(
      Object.fromEntries(sources.map((text, index) => [`case${index}/types.go`, text])),
    );
    const disagreements = [];
    for (const [index, text] of sources.entries()) {
      const failed = errors.some((line) => new RegExp(`\\bcase${index}\\b`).test(line));
      const refused = failed || !(await server.judge(crds.get(`Widget${index}`))).accepted;
      const reported = findingsIn({ 'types.go': text }).some(({ severity }) => severity === 'error');
      if (reported !== refused) disagreements.push({ ...cases[index], reported, refused });
    }
    assert.deepEqual(disagreements, []);
  });
});
