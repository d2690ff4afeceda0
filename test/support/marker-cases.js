// Cases for the marker and tag rules. An invalid one is [source, code, severity, underlined text, text after the fix].
import { goFile } from './workspace.js';

const V = '+kubebuilder:validation:';
const ROOT = '+kubebuilder:object:root=true';
const RESOURCE = '+kubebuilder:resource:';
const WEBHOOK =
  '+kubebuilder:webhook:mutating=false,failurePolicy=fail,groups=a.io,resources=harbors,versions=v1,verbs=create,admissionReviewVersions=v1,sideEffects=None';
const RBAC = '+kubebuilder:rbac:groups=apps,resources=deployments,verbs=get';

const comments = (lines, indent = '') =>
  lines.map((line) => (line ? `${indent}//${line === '//' ? '' : ` ${line}`}\n` : '\n')).join('');
const struct = (body) => `type Spec struct {\n${body}}`;
const field = (...lines) => struct(`${comments(lines, '\t')}\tMode string \`json:"mode"\`\n`);
const type = (...lines) => `${comments(lines)}type Mode string`;
const func = (...lines) => `${comments(lines)}func Run() {}`;
const kind = (...lines) =>
  `${comments(lines)}type Harbor struct {\n\tmetav1.TypeMeta   \`json:",inline"\`\n\tmetav1.ObjectMeta \`json:"metadata"\`\n}`;
const tagged = (...fields) => struct(`\t// ${V}Optional\n${fields.map((each) => `\t${each}\n`).join('')}`);
const validated = (tag) => tagged(`Mode string \`json:"mode" validate:"${tag}"\``);
const pinned = (version, source) => ({
  Makefile: `CONTROLLER_TOOLS_VERSION ?= ${version}\n`,
  'types.go': goFile(source),
});
const withRegistrar = (source) => ({
  'types.go': goFile(`${kind(ROOT)}\n\n${source}`),
  'validate.go': 'package v1\n\nfunc init() {\n\tv.RegisterValidation("portName", isPortName)\n}\n',
});

export function filesOf(source) {
  return typeof source === 'string' ? { 'types.go': goFile(source) } : source;
}

// prettier-ignore
export const invalidMarkers = [
  [field(`${V}enum=A;B`), 'unknown-marker', 'warning', `${V}enum`, `${V}Enum=A;B`],
  [field(`${V}MaxLenght=3`), 'unknown-marker', 'warning', `${V}MaxLenght`, `${V}MaxLength=3`],
  [field(`${V}MixLength=3`), 'unknown-marker', 'warning', `${V}MixLength`],
  [field(`${V}Bogus=3`), 'unknown-marker', 'warning', `${V}Bogus`],
  [field(`${V}Optionalx`), 'unknown-marker', 'warning', `${V}Optionalx`, `${V}Optional\n`],
  [field(`${V}nullable`), 'unknown-marker', 'warning', `${V}nullable`, '// +nullable'],
  [field('+kubebuilder:MaxLength=3'), 'unknown-marker', 'warning', '+kubebuilder:MaxLength', `${V}MaxLength=3`],
  [field('+kubebuiler:validation:MaxLength=3'), 'unknown-marker', 'warning', '+kubebuiler:validation:MaxLength', `${V}MaxLength=3`],
  [field(`${V}default:=A`), 'unknown-marker', 'warning', `${V}default`, '+kubebuilder:default:=A'],
  [field('+Optional'), 'unknown-marker', 'warning', '+Optional', '+optional'],
  [field('+optinal'), 'unknown-marker', 'warning', '+optinal', '+optional'],
  [field(`${V}MaxLength =3`), 'unknown-marker', 'warning', `${V}MaxLength =3`, `${V}MaxLength=3`],
  [field(`${V}MaxLength: 3`), 'unknown-marker', 'warning', `${V}MaxLength: 3`, `${V}MaxLength=3`],
  [field(`${V}MaxLength=3`, `${V}maxLength=4`), 'unknown-marker', 'warning', `${V}maxLength`],
  [kind(ROOT, '+kubebuilder:printColumn:name=Age,type=date,JSONPath=.metadata.creationTimestamp'), 'unknown-marker', 'warning', '+kubebuilder:printColumn', 'printcolumn:name'],
  [kind(ROOT, '+genclient', '+genclient:nostatus'), 'unknown-marker', 'error', '+genclient:nostatus', '+genclient:noStatus'],
  [kind(ROOT, '+resource:path=harbors'), 'legacy-marker', 'warning', '+resource:path=harbors', `${RESOURCE}path=harbors`],
  [kind(ROOT, '+resource:path=harbors', `${RESOURCE}path=harbors`), 'legacy-marker', 'info', '+resource:path=harbors'],
  [field(`${V.slice(1)}MaxLength=3`), 'missing-plus', 'warning', `${V.slice(1)}MaxLength=3`, `// ${V}MaxLength=3`],
  [field('+ optional'), 'missing-plus', 'warning', '+ optional', '// +optional'],
  [pinned('v0.18.0', type(`${V}ExactlyOneOf=a;b`)), 'marker-too-new', 'warning', `${V}ExactlyOneOf=a;b`],
  [field('+optional // Rarely set.'), 'trailing-comment', 'warning', '// Rarely set.', '\t// Rarely set.\n\t// +optional\n'],
  [field(`${V}MaxLength=3 // Short.`), 'trailing-comment', 'error', '// Short.', `// Short.\n\t// ${V}MaxLength=3\n`],
  [kind(ROOT, `${RESOURCE}scope=Cluster  // or Namespaced`), 'trailing-comment', 'warning', '// or Namespaced', 'scope=Cluster\n'],
  [kind(ROOT, '+genclient', '+genclient:noStatus  (for now)'), 'trailing-comment', 'error', '(for now)', '// (for now)\n// +genclient:noStatus\n'],
  [type(`${V}Required`), 'wrong-target', 'warning', `${V}Required`],
  [field(ROOT), 'wrong-target', 'warning', ROOT],
  [field('+genclient'), 'wrong-target', 'warning', '+genclient'],
  [kind(ROOT, '', 'Harbor is one.', '//', RBAC), 'wrong-target', 'warning', RBAC, `// ${RBAC}\n\n// ${ROOT}\n\n// Harbor is one.\ntype`],
  [func('Run runs.', '//', RBAC, '//', 'It stops.'), 'detached-marker', 'warning', RBAC, `// ${RBAC}\n\n// Run runs.\n//\n// It stops.\nfunc`],
  [func(RBAC), 'detached-marker', 'warning', RBAC, `// ${RBAC}\n\nfunc`],
  [`func Run() {\n\t// ${RBAC}\n}`, 'detached-marker', 'warning', RBAC],
  [kind('+genclient', '', ROOT, '', 'Harbor is one.'), 'detached-marker', 'warning', '+genclient', `// +genclient\n// ${ROOT}\n`],
  [kind(`${RESOURCE}scope=Cluster`, '', ROOT, `${RESOURCE}scope=Namespaced`, '', 'Harbor is one.'), 'detached-marker', 'warning', `${RESOURCE}scope=Cluster`],
  [kind(ROOT, '', ROOT, '', 'Harbor is one.'), 'detached-marker', 'info', ROOT],
  [struct('\tA string `json:"a"` // +optional\n\tB string `json:"b"`\n'), 'detached-marker', 'warning', '+optional'],
  [struct('\tA string `json:"a"`\n\t// +optional\n'), 'detached-marker', 'warning', '+optional'],
  [`/* ${V}MaxLength=3 */\ntype Mode string`, 'detached-marker', 'warning', `${V}MaxLength=3`],
  [`// ${V}MaxLength=3\ntype (\n\tMode string\n)`, 'detached-marker', 'warning', `${V}MaxLength=3`],
  ['// +k8s:openapi-gen=true\npackage v1\n', 'detached-marker', 'warning', '+k8s:openapi-gen=true'],
  [{ 'doc.go': '// +k8s:openapi-gen=true\npackage v1\n', 'types.go': '// +k8s:openapi-gen=true\npackage v1\n' }, 'detached-marker', 'info', '+k8s:openapi-gen=true'],
  [field(`${V}MaxLength=3`, `${V}MaxLength=4`), 'repeated-marker', 'warning', `${V}MaxLength=4`],
  [field('+optional', '+optional'), 'repeated-marker', 'info', '+optional', '{\n\t// +optional\n\tMode'],
  [kind(ROOT, `${RESOURCE}scope=Cluster`, `${RESOURCE}path=harbors`), 'repeated-marker', 'warning', `${RESOURCE}path=harbors`, 'scope=Cluster,path=harbors\ntype'],
  [kind(ROOT, `${RESOURCE}shortName=a`, '', `${RESOURCE}scope=Cluster`), 'repeated-marker', 'warning', `${RESOURCE}scope=Cluster`, 'shortName=a,scope=Cluster\n\ntype'],
  [kind(ROOT, `${RESOURCE}shortName=a,shortName=b`), 'repeated-marker', 'warning', 'shortName=a'],
  [field(`${V}Enum=A,B`), 'marker-syntax', 'error', ',B', 'Enum=A;B'],
  [pinned('v0.18.0', field(`${V}Pattern=.+:.+`)), 'marker-syntax', 'error', ':.+', 'Pattern='],
  [kind(ROOT, `${RESOURCE}Scope=Cluster`), 'marker-syntax', 'error', 'Scope', ':scope=Cluster'],
  [kind(ROOT, `${RESOURCE}scope=Namespace`), 'marker-value', 'error', 'Namespace', 'scope=Namespaced\n'],
  [kind(ROOT, `${RESOURCE}path=Harbors`), 'marker-value', 'error', 'Harbors'],
  [kind(ROOT, `${RESOURCE}shortName={hb,HB}`), 'marker-value', 'error', 'HB'],
  [func(RBAC.replace('=apps', '=apps/v1'), ''), 'marker-value', 'warning', 'apps/v1'],
  [func(RBAC.replace('=deployments', '=Deployment'), ''), 'marker-value', 'warning', 'Deployment'],
  [func(`${WEBHOOK},name=harbor,path=/a`, ''), 'marker-value', 'error', 'harbor'],
  [func(`${WEBHOOK},name=a.b.io,path=check`, ''), 'marker-value', 'error', 'check'],
  [kind(ROOT, `${RESOURCE}scope=Global`), 'marker-value', 'error', 'Global'],
  [kind(ROOT, '+genclient', '+genclient:onlyVerbs=get,lsit'), 'marker-value', 'warning', 'lsit', 'get,list'],
  [func(`${RBAC};Watch`, ''), 'marker-value', 'warning', 'Watch', 'get;watch'],
  [field(`${V}Format=url`), 'marker-value', 'warning', 'url'],
  [field(`${V}Format=IPv4`), 'marker-value', 'warning', 'IPv4', 'Format=ipv4'],
  [field(`${V}Enum='A';'B'`), 'marker-value', 'warning', "'A';'B'", 'Enum="A";"B"'],
  [field(`${V}Enum=A;;B`), 'marker-value', 'warning', ';B', 'Enum=A;B'],
  [field(`${V}Pattern=\`(a)\\1\``), 'invalid-pattern', 'error', '`(a)\\1`'],
  [field(`${V}Pattern=\`a{1001}\``), 'invalid-pattern', 'error', '`a{1001}`'],
  [field(`${V}Pattern=\`^\\\\d+$\``), 'pattern-quoting', 'warning', '`^\\\\d+$`', '`^\\d+$`'],
  [field(`${V}Pattern=\`"^a$"\``), 'pattern-quoting', 'warning', '`"^a$"`', '=`^a$`'],
  [field(`${V}Pattern=/^a$/`), 'pattern-quoting', 'warning', '/^a$/', '=`^a$`'],
  [field(`${V}Pattern="\\ba"`), 'pattern-quoting', 'warning', '"\\ba"', '=`\\ba`'],
  [field('+calico-lsp:ignore=wrong-target,nothing'), 'unknown-rule-code', 'warning', 'nothing'],
  [type('+genclient:noStatus'), 'missing-genclient', 'warning', '+genclient:noStatus'],
  [kind(ROOT, '+genclient:noStatus'), 'missing-genclient', 'warning', '+genclient:noStatus', '// +genclient\n// +genclient:noStatus'],
  [kind(ROOT, '+genclient:noStatus', '+calico-lsp:ignore=missing-plus', 'genclient'), 'missing-genclient', 'warning', '+genclient:noStatus'],
  [kind('+genclient', '', 'Harbor is one.'), 'missing-deepcopy', 'error', 'Harbor', 'runtime.Object\n// +genclient\n'],
];

// prettier-ignore
export const validMarkers = [
  field('+optional', `${V}MaxLength:=3`, '+acme:thing=1', '+featureGate=X', '+k8s:somethingNew', '+defaults', '+options'),
  field('+1 is the default.', '+optional is how a field is made so.', '+required fields come first', '+ more'),
  field('This field is', 'optional', 'kubebuilder:default=A is not used here, sadly', 'k8s: the orchestrator'),
  field(`// ${V}MaxLength=3`),
  field(`${V}Pattern=.+:.+`),
  field('+optional=true'),
  field(`${V}Format=datetime`), field(`${V}Format=int-or-string`), field(`${V}Format=""`),
  field(`${V}Pattern=\`^[^\\\\]+$\``), field(`${V}Pattern=\`^(\\\\.|[^"])*$\``), field(`${V}Pattern=\`^\\w+\\\\\\w+$\``),
  field(`${V}Pattern=\`^[A-Z]:\\\\.*$\``), field(`${V}Pattern="^\\\\d+$"`), field(`${V}Pattern=\`/a/\``), field(`${V}Pattern=\`(?i)^\\pL+\\z\``),
  field(`${V}XValidation:rule="self != 'a // b'"`, `${V}XValidation:rule="self != 'b'",message="see # 1"`),
  field(`${V}Pattern=\`a // b\``),
  field('+calico-lsp:ignore=unknown-marker', `${V}Bogus`),
  type(`${V}MaxLength=3`, '', 'Mode is one.'),
  type(RBAC, '', 'Mode is one.'),
  func(`${RBAC};use;bind`, '', 'Run runs.'),
  func('Run reads markers such as', '//', `  ${V}MaxLength=3`),
  func('+k8s:conversion-fn=drop'),
  kind(ROOT, `${RESOURCE}path=harbors`, `${RESOURCE}scope=Cluster`),
  kind(ROOT, '+kubebuilder:scaffold:imports'),
  struct('\tPassword string // +optional\n'),
  '// +build linux\n\npackage v1\n',
  '// +genclient:nonNamespaced\ntype HarborList struct{}',
  struct('\t// +optional\n\t// Old string `json:"old"`\n'),
  `// ${V}MaxLength=3\n// type Mode string`,
  `type Spec struct {\n\t// +optional\n\tMode string \`json:"`,
  { 'doc.go': 'package v1\n\n// +k8s:openapi-gen=true\n' },
  { 'types_test.go': goFile(field(`${V}Bogus`)) },
  { 'types.go': `// Code generated by x. DO NOT EDIT.\n\n${goFile(field(`${V}Bogus`))}` },
  { '.calico-lsp.yaml': 'markers: [kubebuilder:acme, +optinal]', 'types.go': goFile(field('+kubebuilder:acme:x=1', '+optinal')) },
  pinned('v0.15.0', field('+required', '+k8s:required')),
  pinned('v0.99.0', field(`${V}FromTheFuture=1`)),
];

// prettier-ignore
export const invalidTags = [
  [tagged('Sid    string `json:",omitempty"`', 'Inline Other  `json:",inline"`'), 'missing-json-tag', 'info', 'Sid'],
  [tagged('Mode string'), 'missing-json-tag', 'warning', 'Mode'],
  [tagged('Mode string `json:",omitempty"`'), 'missing-json-tag', 'warning', 'Mode'],
  [`${tagged('Items []*Item `json:"items"`')}\n\ntype Item struct {\n\tName string\n}`, 'missing-json-tag', 'warning', 'Name'],
  [tagged('A string `json:"a"`', 'B string `json:"a,omitempty"`'), 'duplicate-json-name', 'warning', 'a'],
  [tagged('Mode string `json:"Mode"`'), 'capitalised-json-name', 'info', 'Mode'],
  [tagged('Mode string `json: "mode"`'), 'malformed-tag', 'warning', '`json: "mode"`', '`json:"mode"`'],
  [tagged('Mode string `json:"mode", yaml:"mode"`'), 'malformed-tag', 'warning', '`json:"mode", yaml:"mode"`', '"mode" yaml'],
  [tagged('Common `json:"inline"`'), 'malformed-tag', 'warning', 'inline'],
  [tagged('Mode string `json:"mode,omitEmpty"`'), 'malformed-tag', 'warning', 'omitEmpty', 'mode,omitempty'],
  [tagged('Mode string `json:"mode,omitemty"` // Aligned.'), 'malformed-tag', 'warning', 'omitemty'],
  [tagged('A string `json:"a" protobuf:"bytes,1"`', 'B string `json:"b" protobuf:"bytes,1"`'), 'duplicate-protobuf-number', 'warning', '1'],
  [validated('omitempty, ip'), 'malformed-validate-tag', 'warning', ' ip', 'omitempty,ip'],
  [validated('dive,ip'), 'malformed-validate-tag', 'warning', 'dive'],
  [validated('keys,ip,endkeys'), 'malformed-validate-tag', 'warning', 'keys'],
  [validated('gte='), 'malformed-validate-tag', 'warning', 'gte='],
  [validated('omitemtpy'), 'unknown-validator', 'warning', 'omitemtpy', '"omitempty"'],
  [withRegistrar(validated('ip|portname')), 'unknown-validator', 'warning', 'portname', 'ip|portName'],
  [withRegistrar(validated('selector')), 'unknown-validator', 'warning', 'selector'],
];

// prettier-ignore
export const validTags = [
  tagged('Text string `json:"inline"`'),
  tagged('InlineSource `json:"inline"`'),
  'type Plain struct {\n\tName string\n\tA    string `json:"A" validate:","`\n}',
  tagged('A string `json:"-"`', 'B string `json:"-"`', 'c string'),
  `${tagged('Port Port `json:"port"`')}\n\ntype Port struct{ Min int }\n\nfunc (Port) MarshalJSON() ([]byte, error) { return nil, nil }`,
  `${tagged('Skip Skip `json:"-"`')}\n\ntype Skip struct{ Min int }`,
  'type Internal struct {\n\tmetav1.TypeMeta\n\tmetav1.ObjectMeta\n\tSpec string\n}',
  validated('selector'), validated('-'), validated(''), validated('omitempty,oneof=a b,ipv4|ipv6'),
  tagged('M map[string]string `json:"m" validate:"dive,keys,ip,endkeys,required"`'),
  withRegistrar(validated('omitempty,portName')),
];
