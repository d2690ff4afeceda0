import assert from 'node:assert/strict';
import { findingsIn } from '../../support/analysis.js';
import { edited, goFile, layoutExample } from '../../support/workspace.js';

const PROJECT = layoutExample('kubebuilder');
const TYPES = 'api/v1/pantry_types.go';
const V = '+kubebuilder:validation:';

const severities = (files, code) =>
  findingsIn(files)
    .filter((finding) => finding.code === code)
    .map(({ severity }) => severity);

/** The project, with a field in a Kind's Spec and declarations after it. */
function withField(marker, field, more = '') {
  const files = edited(PROJECT, [TYPES, 'type PantrySpec struct {\n', `$&\t// ${marker}\n\t${field}\n`]);
  return { ...files, [TYPES]: `${files[TYPES]}\n${more}\n` };
}

const withCode = (code, more = {}) => ({ ...PROJECT, 'internal/extra/a.go': `package extra\n\n${code}\n`, ...more });
const makefile = (generators) => ({
  Makefile: `manifests:\n\tcontroller-gen crd ${generators} paths=./... output:crd:dir=config/crd/bases\n`,
});

const PLAIN = 'A string `json:"a"`';
const OMITTED = 'A string `json:"a,omitempty"`';
const rbac = (verbs) => `// +kubebuilder:rbac:groups="",resources=secrets,verbs=${verbs}`;
const WEBHOOK =
  '// +kubebuilder:webhook:path=/a,mutating=false,failurePolicy=fail,sideEffects=None,groups=a.io,resources=as,verbs=create,versions=v1,name=a.a.io,admissionReviewVersions=v1\ntype Hook struct{}';
const NUMBERED = 'A string `json:"a" protobuf:"bytes,1"`\n\tB string `json:"b" protobuf:"bytes,1"`';
const typed = (marker, tag, fieldMarker = 'A') =>
  withField(fieldMarker, `A Shelf \`json:"${tag}"\``, `// ${marker}\ntype Shelf string`);
const KEY = `// ${V}Pattern=\`^a\\\\.b$\`\ntype Key string`;
const withoutRole = (options) =>
  edited(withCode(`${rbac('get')}\nfunc Run() {}`, { 'gen.sh': `"$GEN" ${options} paths="$API"\n` }), [
    'rbac/role.yaml',
  ]);

const groupless = (step) => ({
  ...PROJECT,
  Makefile: makefile('').Makefile + step,
  'api/inner/note.go': goFile(
    `type Note struct {\n\tmetav1.TypeMeta \`json:",inline"\`\n\tmetav1.ObjectMeta \`json:"metadata"\`\n\t// ${V}maxLength=3\n\t${PLAIN}\n}\n`,
  ).replace(/.*groupName.*\n/, ''),
});

// Each has a slip that matters, and nearly the same one where it does not.
const PAIRS = {
  'a marker of a Kind without a group, whose CRD is deleted': [
    'unknown-marker',
    groupless(''),
    groupless('\trm -f config/crd/bases/_notes.yaml\n'),
  ],
  'a misspelt +optional on a field that is optional anyway': [
    'unknown-marker',
    withField('+Optional', PLAIN),
    withField('+Optional', OMITTED),
  ],
  'prose after +required on a field that is required anyway': [
    'trailing-comment',
    withField('+required - the name', OMITTED),
    withField('+required - the name', PLAIN),
  ],
  'a comment without its plus that states what holds anyway': [
    'missing-plus',
    withField('kubebuilder:validation:Optional', PLAIN),
    withField('kubebuilder:validation:Optional', OMITTED),
  ],
  'a misspelt copy of a marker that works': [
    'unknown-marker',
    withField(`${V}maxLength=3\n\t// ${V}MaxLength=4`, PLAIN),
    withField(`${V}maxLength=3\n\t// ${V}MaxLength=3`, PLAIN),
  ],
  'a misspelt Type that the Go type gives anyway': [
    'unknown-marker',
    withField(`${V}type=string`, 'A int32 `json:"a"`'),
    withField(`${V}type=string`, PLAIN),
  ],
  'a misspelt Type on a named type that has it anyway': [
    'unknown-marker',
    typed(`${V}type=integer`, 'a'),
    typed(`${V}type="string"`, 'a'),
  ],
  'a misspelt Format that the Go type gives anyway': [
    'unknown-marker',
    withField(`${V}format=int64`, 'A *int32 `json:"a"`'),
    withField(`${V}format=int64`, 'A *int64 `json:"a"`'),
  ],
  '+optional on a type whose fields are optional': [
    'wrong-target',
    typed('+optional', 'a'),
    typed('+optional', 'a,omitempty'),
  ],
  '+nullable on a type whose fields have it': [
    'wrong-target',
    typed('+nullable', 'a'),
    typed('+nullable', 'a', '+nullable'),
  ],
  '+nullable on the items of a list that has it': [
    'wrong-target',
    withField('A', 'A []Shelf `json:"a"`', '// +nullable\ntype Shelf string'),
    withField('+nullable', 'A []Shelf `json:"a"`', '// +nullable\ntype Shelf string'),
  ],
  'a deep copy marker on an interface': [
    'unknown-marker',
    withField('A', PLAIN, '// +kubebuilder:object:generate:false\ntype Store struct{}'),
    withField('A', PLAIN, '// +kubebuilder:object:generate:false\ntype Store interface{}'),
  ],
  'a deep copy marker on a variable': [
    'unknown-marker',
    withField('A', PLAIN, '// +kubebuilder:object:root:true\ntype Store struct{}'),
    withField('A', PLAIN, '// +kubebuilder:object:root:true\nvar store int'),
  ],
  'a lost grant that another marker makes': [
    'detached-marker',
    withCode(`${rbac('get')}\n\n${rbac('get;list')}\nfunc Run() {}`),
    withCode(`${rbac('get;list;watch')}\n\n${rbac('get;list')}\nfunc Run() {}`),
  ],
  'a lost webhook where no webhooks are generated': [
    'wrong-target',
    withCode(WEBHOOK, makefile('webhook')),
    withCode(WEBHOOK, makefile('')),
  ],
  'a lost grant where a script generates CRDs only': [
    'detached-marker',
    withoutRole('rbac:roleName=a'),
    withoutRole('"$OPTIONS"'),
  ],
  'a pattern on a type that is only the key of a map': [
    'pattern-quoting',
    withField('A', 'A Key `json:"a"`', KEY),
    withField('A', 'A map[Key]bool `json:"a"`', KEY),
  ],
  'a schema marker on a type that no Kind uses': [
    'unknown-marker',
    withField(`${V}maxLength=3`, PLAIN),
    withCode(`type Helper struct {\n\t// ${V}maxLength=3\n\t${PLAIN}\n}`),
  ],
  'a field without a JSON name in a configuration file': [
    'missing-json-tag',
    withField('+kubebuilder:default=a', 'A string `yaml:"a"`'),
    withCode('type Config struct {\n\t// +kubebuilder:default=a\n\tA string `yaml:"a"`\n}'),
  ],
  'a default that hides false, in a type that no Kind uses': [
    'default-hides-zero',
    withField('+kubebuilder:default=true', 'A bool `json:"a,omitempty"`'),
    withCode('type Helper struct {\n\t// +kubebuilder:default=true\n\tA bool `json:"a,omitempty"`\n}'),
  ],
  'a repeated protobuf number where no protobuf code is generated': [
    'duplicate-protobuf-number',
    { ...withField('A', NUMBERED), 'api/v1/generated.pb.go': 'package v1\n' },
    withField('A', NUMBERED),
  ],
};

describe('a slip is only a note where repairing it would change nothing', () => {
  for (const [name, [code, harmful, harmless]] of Object.entries(PAIRS)) {
    it(name, () => {
      assert.deepEqual(severities(harmful, code), ['warning']);
      // These may take effect one day.
      const isInfo = /^a lost \w+ where|no Kind uses|configuration file/.test(name);
      assert.deepEqual(severities(harmless, code), [isInfo ? 'info' : 'hint']);
    });
  }
});

describe('a lone +genclient in a file without types', () => {
  const lone = { ...PROJECT, 'api/v1/types.go': 'package v1\n\n//+genclient\n' };

  it('is only a hint where the Kinds have their own', () => {
    const marked = edited(lone, [TYPES, 'type Pantry struct', '// +genclient\n$&']);
    assert.deepEqual(severities(marked, 'detached-marker'), ['hint']);
  });

  it('is reported where they have none', () => {
    assert.match(findingsIn(lone).find(({ code }) => code === 'detached-marker').message, /attached to no type/);
  });
});

describe('a built-in API', () => {
  it('is not warned about a CRD that it does not have', () => {
    const types = goFile(
      `type Pod struct {\n\tmetav1.TypeMeta \`json:",inline"\`\n\tmetav1.ObjectMeta \`json:"metadata"\`\n\t// +optional\n\t// ${V}Required\n\t${OMITTED}\n}`,
    );
    const files = { 'v1/types.go': types };
    assert.deepEqual(severities(files, 'optional-and-required'), ['warning']);
    assert.deepEqual(
      severities({ ...files, 'v1/doc.go': '// +k8s:protobuf-gen=package\npackage v1\n' }, 'optional-and-required'),
      ['info'],
    );
  });
});

describe('advice', () => {
  it('does not take Items for MaxItems', () => {
    const files = withField(`${V}Items={a}`, 'A []string `json:"a"`');
    assert.doesNotMatch(findingsIn(files).find(({ code }) => code === 'unknown-marker').message, /MaxItems/);
  });
});

describe('a manifest that nobody asked about', () => {
  const text =
    'apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nspec:\n  group: a.io\n  names: {kind: A}\n---\napiVersion: a.io/v1\nkind: A\n';

  it('is left alone in a proposal or a past release', () => {
    const found = (path) => severities({ [path]: text }, 'resource-with-its-crd');
    assert.deepEqual(['deploy/a.yaml', 'design/a.yaml', 'releases/v1.2.0/a.yaml'].map(found), [['warning'], [], []]);
  });
});
