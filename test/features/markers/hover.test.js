import assert from 'node:assert/strict';
import { calicoLsp } from '../../support/cli.js';
import { inTag, onField, onKind, onType, QUIET, typing } from '../../support/typing.js';

const V = 'kubebuilder:validation:';

/** The text, what is highlighted, and what the hover says. */
const HOVERS = {
  'a marker': [
    onField(`+${V}Max‸Length=8`),
    `+${V}MaxLength`,
    /Limits how long/,
    /Read by controller-gen v0\.18\.0 \(crd\) on the field \[T\.F\]\(file:.*typed\.go#L6\)/,
    /```yaml\nmaxLength: 8\n```/,
    /Example/,
    /Watch out/,
  ],
  'the path in a Kind': [
    onKind('+genclient', `// +${V}items:En‸um=yes;"1"\n\tModes []string \`json:"modes"\``),
    `+${V}items:Enum`,
    /at `\.modes` of `Gadget`:\s+```yaml\nitems:\n {2}enum:\n {2}- "yes"\n {2}- "1"\n/,
  ],
  'an argument': [
    onKind('+kubebuilder:resource:sc‸ope=Cluster,shortName={g}'),
    'scope',
    /^`scope=<Namespaced\|Cluster>` \(optional\)/,
    /scope: Cluster\n {2}names:\n {4}shortNames:\n {4}- g/,
  ],
  'a constant': [onField(`+${V}Enum=L‸ow;High`, 'Level'), 'Low', /^`Low` · LevelLow · \[widget\.go\]/],
  'a field in a path': [
    onKind('+kubebuilder:printcolumn:name=M,type=string,JSONPath=".spec.mo‸de"'),
    'mode',
    /^`mode` · string, optional · .*\n\nMode says what is done\.\n/,
  ],
  'a CEL function': [onField(`+${V}XValidation:rule="self.starts‸With('a')"`), 'startsWith', /^`startsWith`/],
  'an inner tag': [onField('+k8s:eachVal=+k8s:mini‸mum=1', '[]int'), '+k8s:minimum', /k8s:minimum=</],
  presence: [onField('+opt‸ional'), '+optional', /\(crd\) and openapi-gen on the field/, /`f` is optional/],
  'families that differ': [
    onField('+opt‸ional\n\n\t// F is here.'),
    '+optional',
    /Read by controller-gen .* on the field/,
    /Not read by openapi-gen: it attaches to nothing/,
  ],
  "a Kind's marker on its List": [
    '// +kubebuilder:reso‸urce:shortName=g\ntype GadgetList struct {\n\tmetav1.TypeMeta\n\tmetav1.ListMeta\n}',
    '+kubebuilder:resource',
    /^(?![^]*(Read by|In the CRD))[^]*Not read.*not on its List/,
  ],
  'a wrong target': [onType('+null‸able'), '+nullable', /Not read.*: it belongs on a field/],
  'a doc comment of a function': ['// +kubebuilder:rb‸ac:verbs=get\nfunc f() {}', '+kubebuilder:rbac', /to nothing/],
  'a marker that is too new': [onKind(`+${V}Exactly‸OneOf=a;b`), `+${V}ExactlyOneOf`, /needs v0\.19\.0 or later/],
  'a wrong Go type': [onField(`+${V}Mini‸mum=1`), `+${V}Minimum`, /does not suit this type/],
  'a repeat': [onField(`+${V}Max‸Length=1\n\t// +${V}MaxLength=2`), `+${V}MaxLength`, /MaxLength=2` overrides it/],
  'a colon before the equals sign': [onField(`+${V}Minimum:=‸1`, 'int'), '1', /minimum: 1/],
  'a package marker outside doc.go': ['// +group‸Name=a.io\npackage v1\n', '+groupName', /only in `doc.go`/],
  'text after the name': [onKind('+genclient:no‸Status (rare)'), '+genclient:noStatus', /No generator recognises/],
  'a bad value': [onField(`+${V}Max‸Length=a`), `+${V}MaxLength`, /It does not parse/],
  'a legacy marker': [onKind('+resource:pa‸th=gadgets'), '+resource:path', /\+kubebuilder:resource/],
  'hostile text': [onField(`+${V}Pat‸tern="\\n\`\`\`\\n[x](y)"`), `+${V}Pattern`, /\n````yaml\n[^]*\n````\n/],
  'a JSON name': [inTag('`json:"po‸ol,omitempty"`'), 'pool', /`pool` \(string\) is optional/],
  'a JSON option': [inTag('`json:"pool,omit‸empty"`'), 'omitempty', /A struct is never empty/],
  'a protobuf number': [inTag('`protobuf:"bytes,‸5,opt"`'), '5', /never change or reuse/],
  'a built-in validator': [inTag('`validate:"omitempty,g‸te=1"`'), 'gte=1', /at or above/],
  'a custom validator': [inTag('`validate:"ip|port‸Name"`'), 'ip|portName', /validation\.go#L6/, /`validatePortName`/],
};

describe('hover', () => {
  const ask = typing();

  for (const [name, [text, highlighted, ...patterns]] of Object.entries(HOVERS)) {
    it(`explains ${name}`, async () => {
      const { answer, document } = await ask('hover', text);
      assert.equal(document.getText(answer.range), highlighted);
      for (const pattern of patterns) assert.match(answer.contents.value, pattern);
    });
  }

  it('is quiet outside markers and tags', async () => {
    for (const text of [...QUIET, onField('+opt‸ional fields may be left out.')])
      assert.equal((await ask('hover', text)).answer, null, text);
  });
});

describe('hover in a client with no Markdown', () => {
  const ask = typing({});

  it('is plain text on a marker', async () => {
    const { contents } = (await ask('hover', onField(`+${V}Pat‸tern=\`^a**\\.$\``))).answer;
    assert.equal(contents.kind, 'plaintext');
    assert.match(contents.value, /on the field T\.F \(api\/v1\/typed\.go:6\)/);
    assert.match(contents.value, /\n {4}pattern: \^a\*\*\\\.\$\n/);
    assert.match(contents.value, /\nExample: \/\/ \+\S+Pattern=`\S+`\n/);
  });

  it('is plain text on a Kind', async () => {
    const { contents } = (await ask('hover', onKind('+genclient').replace('Gadget', 'Gad‸get'))).answer;
    assert.match(contents.value, /^Gadget · example\.com\/v1 · Namespaced/);
  });
});

describe('explain', () => {
  it('takes a marker with or without its plus and arguments', () => {
    const plain = calicoLsp(['explain', 'kubebuilder:resource']);
    assert.equal(plain.status, 0);
    assert.match(plain.stdout, /Sets the resource's scope[^]*Read by controller-gen/);
    assert.deepEqual(calicoLsp(['explain', '// +kubebuilder:resource:scope=Cluster']), plain);
  });

  it('names the nearest marker to one that it does not know', () => {
    const { status, stdout, stderr } = calicoLsp(['explain', '+maxlen=3']);
    assert.deepEqual({ status, stdout }, { status: 2, stdout: '' });
    assert.match(stderr, /The nearest is \+kubebuilder:validation:MaxLength\./);
  });
});
