import assert from 'node:assert/strict';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { inTag, onField, onKind, onType, QUIET, typing } from '../../support/typing.js';

const V = 'kubebuilder:validation:';

/** The text, labels that must be offered in this order, and labels that must not be. */
const OFFERS = {
  'a string field': [onField('+‸'), [`${V}MaxLength`, 'optional'], [`${V}Minimum`, `${V}MaxItems`, 'genclient']],
  'a named type': [onField('+‸', '*Mode'), [`${V}Pattern`], [`${V}Maximum`, 'listType']],
  'a list': [
    onField('+‸', '[]string'),
    [`${V}MaxItems`, `${V}items:MaxLength`],
    [`${V}MaxLength`, `${V}Enum`, `${V}items:Minimum`],
  ],
  'a type out of sight': [onField('+‸', 'other.Type'), [`${V}Maximum`, `${V}MaxLength`], ['kubebuilder:resource']],
  'a Kind': [onKind('+‸'), ['kubebuilder:resource', 'genclient'], ['optional', 'kubebuilder:rbac', 'resource:path']],
  'a type that is no Kind': [onType('+‸'), [`${V}Enum`], ['kubebuilder:printcolumn', 'genclient']],
  'the package': ['// +‸\npackage v1\n', ['groupName'], [`${V}Enum`, 'genclient']],
  'the pinned release': [onKind('+‸'), ['kubebuilder:selectablefield'], [`${V}ExactlyOneOf`]],
  'markers already there': [
    onField(`+optional\n\t// +${V}XValidation:rule="true"\n\t// +‸`),
    [`${V}XValidation`],
    ['optional'],
  ],
  'a field not yet typed': ['type T struct {\n\t// +‸\n}', [`${V}Minimum`, 'optional'], ['genclient', 'groupName']],
  'a struct not yet closed': ['type T struct {\n\tA int\n\t// +‸', ['optional'], ['genclient']],
  'a struct left open above another': ['type T struct {\n\t// +‸\n\ntype U string', ['optional'], ['genclient']],
  'a type not yet typed': ['type T struct{}\n\n// +‸', ['genclient', 'kubebuilder:rbac'], ['optional']],
  'a half-typed keyword': ['type T struct{}\n\n// +‸\nty', ['genclient'], ['optional']],
  'a free comment above a function': ['// +rbac‸\n\nfunc f() {}', ['kubebuilder:rbac'], []],
  'an inner tag': [onField('+k8s:eachVal=+‸', '[]int'), ['k8s:minimum'], [`${V}Minimum`]],
  arguments: [onKind('+kubebuilder:printcolumn:name="a,type=b",‸'), ['type', 'JSONPath', 'priority'], ['name']],
  'arguments of the pinned release': ['// +kubebuilder:rbac:‸', ['verbs', 'groups'], ['roleName']],
  'arguments after a value': [onKind('+genclient:method=Get,‸'), ['verb', 'subresource'], []],
  'arguments in parentheses': [onField('+k8s:unionMember(‸)'), ['union', 'memberName'], []],
  'a closed set': [onKind('+kubebuilder:resource:scope=‸'), ['Namespaced', 'Cluster'], []],
  'the rest of a list': [onKind('+genclient:onlyVerbs=get,‸'), ['list'], ['get']],
  constants: [onField(`+${V}Enum=‸`, 'Level'), ['Low', '1', 'Low;"1"'], []],
  'the remaining constants': [onField(`+${V}items:Enum={Low,‸}`, '[]Level'), ['1'], ['Low']],
  'a default from the enum': [onField('+kubebuilder:default=‸', 'Mode'), ['Allow', 'Deny'], []],
  'a boolean default': [onField('+kubebuilder:default=‸', '*bool'), ['true', 'false'], []],
  'list map keys': [
    onField('+listMapKey=namespace\n\t// +listMapKey=‸', '[]Port'),
    ['name', 'note'],
    ['hosts', 'namespace'],
  ],
  'whole paths': [onKind('+kubebuilder:printcolumn:JSONPath="‸"'), ['.spec', '.metadata.name', '.status.phase'], []],
  'a path': [onKind('+kubebuilder:printcolumn:JSONPath=".spec.‸'), ['mode', 'ports'], ['phase']],
  'a path in a filter': [onKind('+kubebuilder:printcolumn:JSONPath=`.spec.ports[?(@.‸)]`'), ['name'], ['mode']],
  'fields of self': [onField(`+${V}XValidation:rule="has(self.‸)"`, 'Port'), ['name', '__namespace__'], ['mode']],
  'fields of a variable': [
    onField(`+${V}XValidation:rule="self.all(p, p.name != \\"a\\" && p.‸`, '[]Port'),
    ['hosts'],
    ['all'],
  ],
  'variables and functions': [onField(`+${V}XValidation:rule="‸"`), ['self', 'oldSelf', 'size'], []],
  'API groups': ['// +kubebuilder:rbac:groups=‸', ['example.com', '""', 'apps'], []],
  resources: ['// +kubebuilder:rbac:groups=example.com,resources=‸', ['widgets', 'widgets/status'], ['pods']],
  'core resources': ['// +kubebuilder:rbac:groups="",resources=pods;‸', ['secrets'], ['pods', 'widgets']],
  'rule codes': [onField('+calico-lsp:ignore=‸'), ['missing-layer'], []],
  'tag keys': [inTag('`json:"a" ‸`'), ['protobuf', 'validate'], ['json']],
  'JSON options': [inTag('`json:"a,omitempty,‸"`'), ['omitzero'], ['omitempty']],
  validators: [inTag('`validate:"omitempty,‸"`'), ['dive', 'portName'], ['btc_addr']],
};

/** The text, and its line once the first suggestion is accepted. */
const ACCEPTED = [
  [onField('+maxlen‸'), `// +${V}MaxLength=$1`],
  [onField('+maxlenght‸'), `// +${V}MaxLength=$1`],
  [onField('+kubebuilder:validaton:patern‸'), `// +${V}Pattern=\`$1\``],
  [onField('+regex‸'), `// +${V}Pattern=\`$1\``],
  [onField('+cel‸'), `// +${V}XValidation:rule="$1",message="$2"`],
  [onField('+optional‸'), '// +optional'],
  [onField('+minl‸en=3'), `// +${V}MinLength=3`],
  [onField('+listt‸', '[]int'), '// +listType=${1|atomic,set,map|}'],
  [onKind('+scope‸'), '// +kubebuilder:resource:scope=${1|Namespaced,Cluster|}'],
  [onKind('+kubebuilder:resource:sh‸,scope=Cluster'), '// +kubebuilder:resource:shortName=$1,scope=Cluster'],
  [
    onKind('+kubebuilder:selectablefield:JSONPath="phase‸"'),
    '// +kubebuilder:selectablefield:JSONPath=".status.phase"',
  ],
  [onField('+default=A‸', 'Mode'), '// +default="Allow"'],
  [onField('+default="A‸"', 'Mode'), '// +default="Allow"'],
  [onField(`+${V}Enum=Low;‸`, 'Level'), `// +${V}Enum=Low;"1"`],
  [onField(`+${V}XValidation:rule="'é😀' != self.ho‸"`, 'Port'), `// +${V}XValidation:rule="'é😀' != self.hosts"`],
  [onField('+maxlen‸').replaceAll('\n', '\r\n'), `// +${V}MaxLength=$1`],
  [inTag('`js‸'), 'IPPool string `json:"${1:ipPool,omitempty}"'],
  [inTag('`json:"‸"`'), 'IPPool string `json:"ipPool"`'],
  [inTag('`json:"pool" pro‸`', '[]int32'), 'IPPool []int32 `json:"pool" protobuf:"${1:varint,5,rep,name=pool}"`'],
];

async function lineAfterAccepting(ask, text) {
  const { answer, document } = await ask('completion', text);
  const { textEdit } = answer.items[0];
  return TextDocument.applyEdits(document, [textEdit]).split('\n')[textEdit.range.start.line].trim();
}

describe('completion', () => {
  const ask = typing();

  for (const [name, [text, wanted, unwanted]] of Object.entries(OFFERS)) {
    it(`knows ${name}`, async () => {
      const labels = (await ask('completion', text)).answer.items.map(({ label }) => label);
      assert.deepEqual(
        labels.filter((label) => wanted.includes(label) || unwanted.includes(label)),
        wanted,
      );
    });
  }

  for (const [text, line] of ACCEPTED) {
    it(`writes ${line}`, async () => assert.equal(await lineAfterAccepting(ask, text), line));
  }

  it("survives an editor's own filtering and sorting", async () => {
    const { isIncomplete, items } = (await ask('completion', onField('+lenght‸'))).answer;
    assert.ok(isIncomplete && items.length > 1);
    assert.ok(items.every(({ filterText }) => filterText.startsWith('lenght')));
    const order = items.map(({ sortText }) => sortText);
    assert.deepEqual(order, [...new Set(order)].sort());
  });

  it('is quiet where there is nothing to offer', async () => {
    const nothing = [
      'type T struct {\n\tF string // +‸\n}',
      'func f() {\n\t// +‸\n}',
      onField(`+${V}XValidation:rule="self == 'a.‸'"`, 'Port'),
      onField(`+${V}XValidation:rule="true",message="a, ‸"`),
      onKind('+kubebuilder:printcolumn:JSONPath=".spec"‸'),
    ];
    for (const text of [...QUIET, ...nothing]) assert.equal((await ask('completion', text)).answer, null, text);
  });
});

describe('signature help', () => {
  const ask = typing();

  for (const [text, parameter] of [
    [onField(`+${V}MaxLength=‸`), '<integer>'],
    [onKind('+kubebuilder:printcolumn:‸'), 'name=<string>'],
    [onKind('+kubebuilder:printcolumn:JSONPath="a,b",priority=‸'), '[priority=<integer>]'],
    [onField('+k8s:unionMember(memberName: ‸'), '[memberName: <string>]'],
  ]) {
    it(`points at ${parameter}`, async () => {
      const { signatures, activeParameter } = (await ask('signatureHelp', text)).answer;
      const [{ label, parameters }] = signatures;
      assert.equal(label.slice(...parameters[activeParameter].label), parameter);
    });
  }

  it('is quiet outside arguments', async () => {
    for (const text of [...QUIET, onField('+optional‸')])
      assert.equal((await ask('signatureHelp', text)).answer, null, text);
  });
});

describe('a client with no snippets or Markdown', () => {
  const ask = typing({});

  it('gets text that ends where the first value goes', async () => {
    assert.equal(await lineAfterAccepting(ask, onKind('+printcol‸')), '// +kubebuilder:printcolumn:name=');
    assert.equal(await lineAfterAccepting(ask, onField('+patt‸')), `// +${V}Pattern=`);
  });

  it('gets parameters and documentation as strings', async () => {
    const [{ parameters }] = (await ask('signatureHelp', onField('+mapType=‸'))).answer.signatures;
    assert.equal(parameters[0].label, '<atomic|granular>');
    assert.match(parameters[0].documentation, /One of atomic or granular\./);
  });
});
