import { TextDocument } from 'vscode-languageserver-textdocument';
import { CURSOR, Editor } from './editor.js';
import { goFile, onDisk } from './workspace.js';

const PATH = 'api/v1/typed.go';
const FORMATS = ['markdown', 'plaintext'];

export const RICH_CLIENT = {
  textDocument: {
    hover: { contentFormat: FORMATS },
    completion: { completionItem: { snippetSupport: true, documentationFormat: FORMATS } },
    signatureHelp: {
      signatureInformation: { documentationFormat: FORMATS, parameterInformation: { labelOffsetSupport: true } },
    },
  },
};

const NEIGHBOURS = {
  'go.mod': 'module example.com/shop\n\nrequire sigs.k8s.io/controller-tools v0.18.0\n',
  'api/v1/widget.go': goFile(`
type Widget struct {
	metav1.TypeMeta   \`json:",inline"\`
	metav1.ObjectMeta \`json:"metadata,omitempty"\`
	Spec              WidgetSpec   \`json:"spec"\`
	Status            WidgetStatus \`json:"status"\`
}

type WidgetSpec struct {
	// Mode says what is done. It has a long story.
	// +optional
	Mode  Mode   \`json:"mode"\`
	Ports []Port \`json:"ports,omitempty"\`
}

type WidgetStatus struct {
	Phase string \`json:"phase"\`
}

type Port struct {
	Note      string   \`json:"note,omitempty"\`
	Name      string   \`json:"name"\`
	Namespace string   \`json:"namespace,omitempty"\`
	Hosts     []string \`json:"hosts"\`
}

// +kubebuilder:validation:Enum=Allow;Deny
type Mode string

const ModeAllow Mode = "Allow"

type Level string

const (
	LevelLow Level = "Low"
	LevelOne Level = "1"
)`),
  'validation/validation.go': `package validation

import _ "example.com/shop/api/v1"

func init() {
	validate.RegisterValidation("portName", validatePortName)
}
`,
};

/** Starts one server for a suite, in a small API package, and gives the means to ask it about a piece of Go. */
export function typing(capabilities = RICH_CLIENT) {
  let editor;
  before(async () => (editor = await Editor.start(onDisk(NEIGHBOURS), { capabilities })));
  after(() => editor.stop());

  /** Resolves to the answer, and the document that its ranges are in. */
  return async function ask(method, marked) {
    const whole = goFile(marked);
    await editor.open(PATH, whole.replace(CURSOR, ''));
    const document = TextDocument.create('', 'go', 1, editor.document(PATH).getText());
    return { answer: await editor.ask(method, PATH, whole), document };
  };
}

export const onField = (marker, type = 'string') => `type T struct {\n\t// ${marker}\n\tF ${type} \`json:"f"\`\n}`;
export const onType = (marker, type = 'string') => `// ${marker}\ntype T ${type}`;
export const inTag = (tag, type = 'string') =>
  `type T struct {\n\tA int \`protobuf:"varint,4,opt,name=a"\`\n\tIPPool ${type} ${tag}\n}`;
export const onKind = (marker, spec = 'Spec WidgetSpec `json:"spec"`') => `// ${marker}
type Gadget struct {
	metav1.TypeMeta \`json:",inline"\`
	metav1.ObjectMeta \`json:"metadata"\`
	${spec}
	Status WidgetStatus \`json:"status"\`
}`;

/** Places where neither hover, completion nor signature help has anything to say. */
export const QUIET = [
  onField('A plain co‸mment.'),
  onField('See +optio‸nal.'),
  onField('+ a list ‸item'),
  onField('+‸ a list item'),
  onField('+1‸'),
  onField(`${'+k8s:eachVal='.repeat(10_000)}+‸`),
  onField('+kubebuilder:scaffold:‸imports'),
  onField('+othertool:setting=‸1'),
  '// +bu‸ild linux\n\npackage v1\n',
  'var s = "// +optio‸nal"',
  'var s = `\n// +optio‸nal\n`',
  'var s = `json:"na‸me"`',
  '/*\n// +optio‸nal\n*/\ntype T string',
  'type T struct {\n\t// F string `json:"‸f"`\n}',
  'type T struct {\n\tF str‸ing `json:"f"`\n}',
  'type T struct {\n\tF string `yaml:"‸f"`\n}',
  'func f() int { return 1 +‸ 2 }',
];
