import { onDisk } from '../support/workspace.js';
import { calicoLsp, medians, rounded } from './measure.js';

const SMALL = { files: 10, Kinds: 1, fields: 10 };
/** Large enough that starting the process does not hide the growth. */
const BASES = { files: 2500, Kinds: 100, fields: 1000 };
const META = 'import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"';
const TYPE_META = `package v1

type TypeMeta struct {
	// APIVersion defines the schema.
	APIVersion string \`json:"apiVersion,omitempty"\`
	Kind       string \`json:"kind,omitempty"\`
}
`;

const numbers = (count) => Array.from({ length: count }, (_, index) => index);

const field = (index) => `
	// Field${index} is one of many.
	// +optional
	// +kubebuilder:validation:MaxLength=${index + 1}
	Field${index} string \`json:"field${index},omitempty"\`
`;

const kindFile = (name, fields) => `package v1

${META}

// +kubebuilder:object:root=true
type ${name} struct {
	metav1.TypeMeta   \`json:",inline"\`
	metav1.ObjectMeta \`json:"metadata,omitempty"\`
	Spec              ${name}Spec \`json:"spec"\`
}

// +kubebuilder:object:root=true
type ${name}List struct {
	metav1.TypeMeta \`json:",inline"\`
	metav1.ListMeta \`json:"metadata,omitempty"\`
	Items           []${name} \`json:"items"\`
}

type ${name}Spec struct {${numbers(fields).map(field).join('')}}

func init() { SchemeBuilder.Register(&${name}{}, &${name}List{}) }
`;

const otherFile = (index) =>
  `package p\n${numbers(100)
    .map((each) => `\nfunc F${index}x${each}(a, b int) int {\n\treturn a + b\n}\n`)
    .join('')}`;

/** A Kubebuilder project with its CRDs. */
function projectOf({ files, Kinds, fields }) {
  const root = onDisk({
    'go.mod': 'module example.com/large\n\nrequire sigs.k8s.io/controller-tools v0.18.0\n',
    Makefile: 'manifests:\n\tcontroller-gen crd paths=./... output:crd:dir=config/crd/bases\n',
    'vendor/k8s.io/apimachinery/pkg/apis/meta/v1/types.go': TYPE_META,
    'api/v1/groupversion_info.go': '// +groupName=example.com\npackage v1\n\nvar SchemeBuilder = &scheme.Builder{}\n',
    ...Object.fromEntries(numbers(Kinds).map((index) => [`api/v1/t${index}.go`, kindFile(`T${index}Thing`, fields)])),
    ...Object.fromEntries(numbers(files).map((index) => [`pkg/p${index >> 3}/f${index}.go`, otherFile(index)])),
  });
  calicoLsp(root, 'crd', '--write');
  return root;
}

/** A cold `check` of generated projects, with ten times the files, the Kinds, or the fields in one file. */
export async function scaling(_subject, { runs }) {
  const rows = {};
  for (const [what, base] of Object.entries(BASES)) {
    const [small, large] = [base, 10 * base].map((count) => projectOf({ ...SMALL, [what]: count }));
    const times = await medians(
      { small: () => calicoLsp(small, 'check'), large: () => calicoLsp(large, 'check') },
      runs,
    );
    rows[`${base} ${what}`] = times.small;
    rows[`${10 * base} ${what}`] = {
      ...times.large,
      'times the time': rounded(times.large.ms / times.small.ms, 1),
      'times the memory': rounded(times.large['peak MB'] / times.small['peak MB'], 1),
    };
  }
  return rows;
}
