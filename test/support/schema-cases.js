// The cases of the schema rules. The oracle tests put the same sources to controller-gen and to an API server.

const comments = (markers, indent) =>
  markers
    .split('\n')
    .filter(Boolean)
    .map(
      (marker) => `${indent}// +${marker.replace(/^v:/, 'kubebuilder:validation:').replace(/^kb:/, 'kubebuilder:')}\n`,
    )
    .join('');

/** A field of the Spec. Markers are one a line, with `v:` for `kubebuilder:validation:` and `kb:` for `kubebuilder:`. */
function field(markers, type, declarations = '', tag = 'json:"value,omitempty"') {
  return { fields: `${comments(markers, '\t')}\tValue ${type} \`${tag}\`\n`, declarations };
}

function validated(markers, type, checks, declarations = '') {
  return field(markers, type, declarations, `json:"value,omitempty" validate:"${checks}"`);
}

function type(markers, name, underlying) {
  return `${comments(markers, '')}type ${name} ${underlying}\n\n`;
}

function item(keyMarkers = '', key = 'Name string `json:"name"`', markers = '') {
  return type(markers, 'Item', `struct {\n${comments(keyMarkers, '\t')}\t${key}\n}`);
}

function modes(markers, ...constants) {
  return `${type(markers, 'Mode', 'string')}${constants.map((each) => `const ${each}\n\n`).join('')}`;
}

/** A Kind with these markers, and a Spec that has something of each shape. */
function root(markers) {
  const fields = [
    'Replicas int32 `json:"replicas"`',
    'NodeName string `json:"node"`',
    'Items []Item `json:"items"`',
    'Labels map[string]string `json:"labels"`',
    'Raw runtime.RawExtension `json:"raw"`',
    'Port intstr.IntOrString `json:"port"`',
  ];
  return { markers, fields: fields.map((line) => `\t${line}\n`).join('\n'), declarations: item() };
}

const column = (path, kind = 'string') => root(`kb:printcolumn:name=A,type=${kind},JSONPath=\`${path}\``);
const selectable = (path) => root(`kb:selectablefield:JSONPath=\`${path}\``);
const scale = (spec, more = '') => root(`kb:subresource:scale:specpath=${spec},statuspath=.status.replicas${more}`);

const IMPORTS = {
  metav1: 'k8s.io/apimachinery/pkg/apis/meta/v1',
  runtime: 'k8s.io/apimachinery/pkg/runtime',
  intstr: 'k8s.io/apimachinery/pkg/util/intstr',
};

export function sourceOf({ markers = '', fields, declarations }, kind = 'Widget') {
  const body = `${comments(`kb:object:root=true\n${markers}`, '')}type ${kind} struct {
	metav1.TypeMeta   \`json:",inline"\`
	metav1.ObjectMeta \`json:"metadata,omitempty"\`

	Spec   Spec   \`json:"spec"\`
	Status Status \`json:"status"\`
}

type Spec struct {
${fields}}

${declarations}type Status struct {
	Replicas   int32              \`json:"replicas"\`
	Conditions []metav1.Condition \`json:"conditions"\`
}
`;
  const imports = Object.entries(IMPORTS).filter(([name]) => body.includes(`${name}.`));
  const lines = imports.map(([name, path]) => `\t${name} "${path}"\n`).join('');
  return `// +groupName=example.com\npackage v1\n\nimport (\n${lines})\n\n${body}`;
}

const V = '+kubebuilder:validation:';
const KEYED = 'listType=map\nlistMapKey=name';
const NAME = type('', 'Name', 'string');
const NAMES = type('', 'Names', '[]string');
const [FAST, SLOW] = ['ModeFast Mode = "Fast"', 'ModeSlow Mode = "Slow"'];
const FAST_SLOW = modes('v:Enum=Fast;Slow');
export const NEWER = 'v0.23.0';

/** By rule: the source, the severity, the underlined text, what a fix leaves in the file, and the release if not v0.18.0. */
export const invalid = {
  'marker-type-mismatch': [
    [field('v:MaxLength=3', 'int'), 'error', `${V}MaxLength=3`],
    [field('v:Minimum=3', '*string'), 'error', `${V}Minimum=3`],
    [field('v:MaxItems=3', 'map[string]string'), 'error', `${V}MaxItems=3`],
    [field('v:MaxItems=3', '[]byte'), 'error', `${V}MaxItems=3`],
    [field('listType=set', 'string'), 'error', '+listType=set'],
    [field('mapType=atomic', '[]string'), 'error', '+mapType=atomic'],
    [field('v:items:MaxLength=3', 'string'), 'error', `${V}items:MaxLength=3`],
    [field('v:items:MaxLength=3', '[]int'), 'error', `${V}items:MaxLength=3`],
    [field('v:Maximum=1.5', 'int'), 'error', `${V}Maximum=1.5`],
    [field('v:Minimum=1', 'Name', NAME), 'error', `${V}Minimum=1`],
    [field('v:Minimum=1', 'intstr.IntOrString'), 'error', `${V}Minimum=1`],
    [field('', 'Name', type('v:MinItems=1', 'Name', 'string')), 'error', `${V}MinItems=1`],
    [field('v:Type=integer', 'Name', NAME), 'error', `${V}Type=integer`],
    [field('v:MinLength=1\nv:MaxLength=3', 'Name', NAME), 'error', `${V}MinLength=1`, `${V}Type=string`],
    [field('v:items:MaxLength=3', '[]Name', NAME), 'error', `${V}items:MaxLength=3`, `${V}items:Type=string`],
    [field('v:MaxItems=3', 'Names', NAMES), 'error', `${V}MaxItems=3`, `${V}Type=array`],
    [field('listType=set', 'Names', NAMES), 'error', '+listType=set'],
    [field('v:MinProperties=1', 'Item', item()), 'error', `${V}MinProperties=1`, `${V}Type=object`, NEWER],
    [field('v:items:MaxLength=3', 'Names', NAMES), 'error', `${V}items:MaxLength=3`, undefined, NEWER],
    [field('v:Pattern=s$', '*metav1.Duration'), 'error', `${V}Pattern=s$`, `${V}Type=string`, NEWER],
    [field('v:Pattern=%$', 'intstr.IntOrString'), 'error', `${V}Pattern=%$`, `${V}XIntOrString`],
  ],
  'scalar-marker-on-collection': [
    [field('v:Enum=A;B', '[]string'), 'warning', `${V}Enum=A;B`, `${V}items:Enum=A;B`],
    [field('v:Format=cidr', '*[]string'), 'warning', `${V}Format=cidr`, `${V}items:Format=cidr`],
    [field('v:Pattern=^a', '[]string'), 'error', `${V}Pattern=^a`, `${V}items:Pattern=^a`],
    [field('v:Minimum=1', '[]int32'), 'error', `${V}Minimum=1`, `${V}items:Minimum=1`],
    [field('v:MaxLength=3', '[]string'), 'error', `${V}MaxLength=3`],
    [field('v:Enum=1;2', '[]string'), 'warning', `${V}Enum=1;2`],
    [field('v:Enum=A;B', 'Names', NAMES), 'warning', `${V}Enum=A;B`],
    [field('v:Enum=A;B', 'map[string]string'), 'warning', `${V}Enum=A;B`],
    [field('v:Enum=A\nv:items:Enum=B', '[]string'), 'warning', `${V}Enum=A`],
    [field('v:Type=string', '[]metav1.Duration'), 'warning', `${V}Type=string`],
  ],
  'list-type': [
    [field('listType=set', '[]Item', item()), 'error', '+listType=set'],
    [field('listType=set', '[]map[string]string'), 'error', '+listType=set'],
    [field('listType=set', '[]Names', type('listType=set', 'Names', '[]string')), 'error', '+listType=set'],
    [field('listType=map', '[]Item', item()), 'error', '+listType=map'],
    [field(KEYED, '[]string'), 'error', '+listType=map'],
  ],
  'list-map-key': [
    [field('listType=map\nlistMapKey=id', '[]Item', item()), 'error', 'id'],
    [field('listType=map\nlistMapKey=Name', '[]Item', item()), 'error', 'Name', '+listMapKey=name'],
    [field(KEYED, '[]Item', item('optional')), 'error', 'name'],
    [field(KEYED, '[]Item', item('', 'Name string `json:"name,omitempty"`')), 'error', 'name'],
    [field(KEYED, '[]Item', item('', 'Name []string `json:"name"`')), 'error', 'name'],
    [field(KEYED, '[]Item', item('nullable')), 'error', 'name'],
    [field(`${KEYED}\nlistMapKey=name`, '[]Item', item()), 'error', 'name'],
    [field('listType=map\nlistMapKey=kind', '[]metav1.Condition'), 'error', 'kind'],
    [field('listMapKey=name', '[]Item', item()), 'error', '+listMapKey=name', '+listType=map'],
    [field('listType=atomic\nlistMapKey=name', '[]Item', item()), 'error', '+listMapKey=name'],
  ],
  'unique-items': [
    [field('v:UniqueItems=true', '[]string'), 'error', `${V}UniqueItems=true`, '+listType=set'],
    [field('listType=set\nv:UniqueItems=true', '[]string'), 'error', `${V}UniqueItems=true`, '+listType=set\n\tValue'],
    [field('listType=atomic\nv:UniqueItems=true', '[]string'), 'error', `${V}UniqueItems=true`],
    [field('v:UniqueItems=true', '[]Item', item()), 'error', `${V}UniqueItems=true`],
  ],
  'contradictory-bounds': [
    [field('v:Minimum=5\nv:Maximum=4', 'int'), 'warning', `${V}Minimum=5`],
    [field('v:Minimum=5\nv:Maximum=5\nv:ExclusiveMaximum=true', 'int'), 'warning', `${V}Minimum=5`],
    [field('v:items:MinLength=5\nv:items:MaxLength=4', '[]string'), 'warning', `${V}items:MinLength=5`],
    [field('v:MinItems=2\nv:MaxItems=1', '[]string'), 'warning', `${V}MinItems=2`],
    [
      field('v:MaxLength=4', 'Name', type('v:MinLength=5', 'Name', 'string')),
      'warning',
      `${V}MaxLength=4`,
      undefined,
      NEWER,
    ],
  ],
  'optional-and-required': [
    [field('optional\nrequired', 'string'), 'warning', '+required'],
    [field('optional\nv:Required', '[]string'), 'warning', '+optional'],
  ],
  'invalid-default': [
    ...Object.entries({
      ipv4: ['"10.0.0.0/8"', '"10.0.0.256"', '""'],
      ipv6: ['"10.0.0.1"', '"fd00::/8"'],
      cidr: ['"10.0.0.1"', '"10.0.0.0/33"'],
      date: ['"01/02/2024"'],
      'date-time': ['"2024-01-02"', '"2024-01-02T03:04:05"'],
      duration: ['"30"', '""'],
      uuid: ['"none"'],
      uri: ['"example.com/a"', '""'],
    }).flatMap(([format, values]) =>
      values.map((value) => [field(`v:Format=${format}\nkb:default=${value}`, '*string'), 'error', value]),
    ),
    [field('kb:default=5', 'string'), 'error', '5', 'default="5"'],
    [field('kb:default="5"', '*int'), 'error', '"5"', 'default=5'],
    [field('kb:default=True', '*bool'), 'error', 'True', 'default=true'],
    [field('kb:default="true"', 'bool'), 'error', '"true"'],
    [field('kb:default=[]', '[]string'), 'error', '[]', 'default={}'],
    [field('kb:default=a', '[]string'), 'error', 'a'],
    [field('kb:default=fast', 'Mode', FAST_SLOW), 'error', 'fast', 'default="Fast"'],
    [field('default="Medium"', '*Mode', FAST_SLOW), 'error', '"Medium"'],
    [field('kb:default={Fast,Medium}', '[]Mode', FAST_SLOW), 'error', '{Fast,Medium}'],
    [field('kb:default=0\nv:Minimum=1', '*int'), 'error', '0'],
    [field('kb:default=1\nv:Minimum=1\nv:ExclusiveMinimum=true', '*int'), 'error', '1'],
    [field('kb:default=3\nv:MultipleOf=2', '*int'), 'error', '3'],
    [field('kb:default=abc\nv:MaxLength=2', 'string'), 'error', 'abc'],
    [field('kb:default=abc\nv:Pattern=`^\\d+$`', 'string'), 'error', 'abc'],
    [field('kb:default=30', 'metav1.Duration'), 'error', '30'],
    [field('kb:default={}', 'Item', item()), 'error', '{}'],
    [field('kb:default={}', 'Item', item('kb:default=x')), 'error', '{}'],
    [field('kb:default={name: a, size: b}', 'Item', item()), 'error', '{name: a, size: b}'],
    [field('kb:default={}', 'Names', NAMES), 'error', '{}'],
  ],
  'default-hides-zero': [
    [field('kb:default=true', 'bool'), 'warning', '+kubebuilder:default=true'],
    [field('default=true', 'Flag', type('', 'Flag', 'bool')), 'warning', '+default=true'],
    [field('kb:default=1\nv:Minimum=0', 'int32'), 'warning', '+kubebuilder:default=1'],
  ],
  'impossible-enum-value': [
    [field('v:Enum=true;false;Auto', 'string'), 'warning', 'true', 'Enum="true";"false";Auto'],
    [field('v:Enum={4,6}', 'string'), 'warning', '4', 'Enum="4";"6"'],
    [field('v:Enum=Low;High', 'int'), 'warning', 'Low'],
    [field('v:Enum=Short;Lengthy\nv:MaxLength=5', 'string'), 'warning', 'Lengthy'],
  ],
  'enum-on-type-and-field': [
    [field('optional\nv:Enum=Slow;Fast', 'Mode', FAST_SLOW), 'warning', `${V}Enum=Slow;Fast`, '+optional\n\tValue'],
    [field('optional\nv:Enum=Slow;Fast', 'Mode', FAST_SLOW), 'info', `${V}Enum=Slow;Fast`, '+optional\n\tValue', NEWER],
    [field('v:Enum=Fast;Auto', '*Mode', FAST_SLOW), 'warning', `${V}Enum=Fast;Auto`],
    [field('v:items:Enum=Auto', '[]Mode', FAST_SLOW), 'warning', `${V}items:Enum=Auto`],
    [field('v:Enum=Fast', 'Mode', FAST_SLOW), 'warning', `${V}Enum=Fast`, undefined, NEWER],
  ],
  'enum-constants': [
    [field('', 'Mode', modes('v:Enum=Fast', FAST, SLOW)), 'warning', `${V}Enum=Fast`],
    [field('', 'Mode', modes('v:Enum=Fast;slow', FAST, SLOW)), 'warning', `${V}Enum=Fast;slow`],
    [field('v:Enum=Fast;Slow;Auto', '*Mode', modes('', FAST, SLOW)), 'warning', `${V}Enum=Fast;Slow;Auto`],
    [field('v:Enum=Fast;Slwo', 'Mode', modes('', FAST, 'ModeSlow = Mode("Slow")')), 'warning', `${V}Enum=Fast;Slwo`],
    [field('', 'Mode', modes('v:Enum=Fast', FAST, 'ModeUnknown Mode = "?"')), 'info', `${V}Enum=Fast`],
    [field('', 'Mode', `// Mode can only be Fast.\n${modes('v:Enum=Fast', FAST, SLOW)}`), 'info', `${V}Enum=Fast`],
    [
      field(
        '',
        'Mode',
        `${modes('v:Enum=Fast', FAST)}${type('v:Enum=Up', 'Way', 'string')}const WayUp Mode = "Up"\n\n`,
      ),
      'warning',
      'Mode',
    ],
  ],
  'validate-tag-mismatch': [
    [validated('v:Maximum=255', '*int', 'omitempty,gte=0,lte=254'), 'warning', `${V}Maximum=255`],
    [validated('v:Minimum=0', '*int', 'omitempty,gt=0'), 'warning', `${V}Minimum=0`],
    [validated('v:MaxLength=63', 'string', 'max=64'), 'warning', `${V}MaxLength=63`],
    [validated('v:Enum=A;B', 'string', 'oneof=A B C'), 'warning', `${V}Enum=A;B`],
    [validated('v:items:Maximum=9', '[]int', 'max=3,dive,lt=9'), 'warning', `${V}items:Maximum=9`],
    [validated('', 'Mode', 'oneof=Fast', FAST_SLOW), 'warning', '`json:"value,omitempty" validate:"oneof=Fast"`'],
  ],
  'json-path': [
    [column('.spec.replica'), 'warning', 'replica'],
    [column('.Spec.replicas'), 'warning', 'Spec', '`.spec.replicas`'],
    [column('.spec.NodeName'), 'warning', 'NodeName', '`.spec.node`'],
    [column('.spec.items.name'), 'warning', 'name'],
    [column('.spec.node.name'), 'warning', 'name'],
    [column('.metadata.created'), 'warning', 'created'],
    [column('.status.conditions[?(@.kind=="Ready")].status'), 'warning', 'kind'],
    [column('.status.conditions[?(@.type=="Ready")].state'), 'warning', 'state'],
    [column('.spec.node', 'integer'), 'warning', '`.spec.node`'],
    [column('spec.node'), 'error', '`spec.node`', '`.spec.node`'],
    [column('{.spec.node}'), 'error', '`{.spec.node}`', '`.spec.node`'],
    [root("kb:printcolumn:name=A,type=string,JSONPath='.spec.node'"), 'error', "'.spec.node'", '=.spec.node\n'],
    [selectable('.spec.nod'), 'error', 'nod'],
    [selectable('.spec.items'), 'error', '`.spec.items`'],
    [selectable('.spec.items[0].name'), 'error', '`.spec.items[0].name`'],
    [selectable('.metadata.name'), 'error', '`.metadata.name`'],
    [scale('.spec.size'), 'warning', 'size'],
    [scale('.spec.node'), 'warning', '.spec.node'],
    [scale('.status.replicas'), 'error', '.status.replicas'],
    [scale('.spec.replicas', ',selectorpath=.status.selector'), 'warning', 'selector'],
  ],
};

const MARSHALS = 'func (Mode) MarshalJSON() ([]byte, error) { return nil, nil }\n\n';

/** Near misses: the source, and the release if not v0.18.0. */
export const valid = [
  ...Object.entries({
    ipv4: ['010.0.0.1', '::ffff:10.0.0.1'],
    ipv6: ['::', 'FD00::1'],
    cidr: ['10.0.0.1/8', '::/0'],
    date: ['2024-01-02'],
    'date-time': ['2024-01-02t03:04:05.6+01:00'],
    duration: ['0', '1.5h', '3 days'],
    uuid: ['123E4567E89B12D3A456426614174000'],
    uri: ['/a', 'unix:///run/a.sock', 'example.com:80'],
  }).flatMap(([format, values]) =>
    values.map((value) => [field(`v:Format=${format}\nkb:default="${value}"`, '*string')]),
  ),
  [field('v:MaxLength=3', '[]byte')],
  [field('v:Maximum=1.5', 'float64')],
  [field('v:MaxProperties=3\nmapType=atomic', 'map[string]string')],
  [field('structType=atomic', 'Item', item())],
  [field('v:Type=string\nv:MaxLength=3', 'Name', NAME)],
  [field('v:MaxLength=3', 'Name', type('', 'Name', '= string'))],
  [field('v:MaxLength=3', 'Name', NAME), NEWER],
  [field('v:MaxItems=3\nlistType=set', 'Names', NAMES), NEWER],
  [field('v:Enum=a;b\nv:Format=hostname', 'Name', NAME)],
  [field('v:Type=string\nv:Pattern=s$', 'metav1.Duration')],
  [field('v:XIntOrString\nv:Pattern=%$', 'intstr.IntOrString')],
  [field('v:Type=""\nkb:pruning:PreserveUnknownFields', 'runtime.RawExtension')],
  [
    field(
      'v:Type=string\nkb:default=a',
      'Outer',
      `${type('', 'Outer', 'struct{ Mode }')}${type('', 'Mode', 'int')}${MARSHALS.replace('JSON', 'Text')}`,
    ),
  ],
  [field('v:Type=string\nv:Format=byte', '[]uint8')],
  [field('v:Schemaless\nv:Type=string\nv:MaxLength=3', 'Item', item())],
  [field('', 'Mode', type('v:Type=string\nv:Enum=Low;High', 'Mode', 'int') + MARSHALS)],
  [field('v:items:Enum=A;B\nv:items:MaxLength=1\nv:MaxItems=2', '[]string')],
  [field('listType=set', '[]Name', NAME)],
  [field('listType=set', '[]intstr.IntOrString')],
  [field('listType=set', '[]metav1.LabelSelector')],
  [field('listType=set', '[][]string')],
  [field('listType=set', '[]Item', item('', undefined, 'structType=atomic'))],
  [field('listType=atomic\nv:UniqueItems=false', '[]Item', item())],
  [field(KEYED, '[]*Item', item())],
  [field(KEYED, '[]Item', item('optional\nkb:default=x'))],
  [field(KEYED, '[]Item', item('required', 'Name string `json:"name,omitempty"`'))],
  [field(KEYED, '[]Outer', `${item()}type Outer struct {\n\tItem \`json:",inline"\`\n}\n\n`)],
  [field('listType=map\nlistMapKey=type', '[]metav1.Condition')],
  [field('v:Minimum=5\nv:Maximum=5', 'int')],
  [field('optional\nv:Optional', 'string')],
  [field('kb:default=1', 'float64')],
  [field('kb:default="30s"', 'metav1.Duration')],
  [field('kb:default=80', 'intstr.IntOrString')],
  [field('kb:default={}', '[]string')],
  [field('kb:default={}', 'Item', item('optional'))],
  [field('kb:default={a: b}', 'map[string]string')],
  [field('kb:default={any: thing}', 'runtime.RawExtension')],
  [field('kb:default={{name: a}}', '[]Item', item())],
  [field('kb:default="añb"\nv:MaxLength=3\nv:Pattern=b', 'string')],
  [field('default=ref(ModeFast)', 'Mode', modes('v:Enum=Fast', FAST))],
  [field('default=7\nkb:default=1\nv:Maximum=5', '*int')],
  [field('kb:default=true', '*bool')],
  [field('kb:default=false', 'bool')],
  [field('kb:default=true', 'bool', '', 'json:"value"')],
  [field('kb:default=30', 'int')],
  [field('kb:default=1\nv:Minimum=1', 'int')],
  [field('kb:default=Fast', 'Mode', FAST_SLOW)],
  [field('v:Enum=1;auto', 'intstr.IntOrString')],
  [field('v:Enum=Fast', 'Mode', FAST_SLOW)],
  [field('v:Enum=Fast', 'Mode', modes('', FAST, SLOW))],
  [field('', 'Mode', modes('v:Enum="";Fast;Slow;fast', FAST, SLOW))],
  [field('', 'Mode', modes('v:Enum=Fast', FAST, 'ModeNone Mode = ""'))],
  [field('', 'Mode', modes('v:Enum=Fast;Slow;Auto', FAST))],
  [field('', 'Mode', modes('v:Enum=Fast;Slow;Auto', SLOW, '(\n\tModeFast Mode = "Fast"\n\tModeAuto      = "Auto"\n)'))],
  [validated('v:Minimum=1\nv:Maximum=9', '*int', 'omitempty,gt=0,lt=10')],
  [validated('v:Minimum=0\nv:ExclusiveMinimum=true', 'int', 'gte=1')],
  [validated('v:Minimum=0', 'int', 'omitempty,gte=20')],
  [validated('v:Minimum=1', 'int', 'lte=20')],
  [validated('v:MaxItems=3', '[]int', 'dive,max=9')],
  [validated('v:Enum="";A;B', 'string', 'omitempty,oneof=B A')],
  [validated('v:Enum=4;6', 'int', 'oneof=4 6')],
  [validated('v:Maximum=9', 'int', 'lte=5|eq=9')],
  [column('.metadata.creationTimestamp', 'date')],
  [column(".metadata.labels['app\\.kubernetes\\.io/name']")],
  [column('.metadata.annotations.example\\.com/owner')],
  [column('.metadata.ownerReferences[?(@.kind=="A")].name')],
  [column('.status.conditions[?(@.type == "Ready")].status')],
  [column('.status.conditions[-1:].lastTransitionTime', 'date')],
  [column('.spec.items[*].name')],
  [column('.spec.items')],
  [column('.spec.replicas')],
  [column('.spec.port', 'integer')],
  [column('.spec.labels.anything')],
  [column('.spec.raw.any.thing')],
  [column('.spec..name')],
  [column('.kind')],
  [selectable('.spec.node')],
  [selectable('.spec.labels.zone')],
  [scale('.spec.replicas', ',selectorpath=.spec.node')],
];
