// Whole API packages of a random shape, of which about half make controller-gen fail or the API server refuse the CRD.
import { comments, field, rule, struct } from '../../fixtures/cel-cases.js';
import { generateRuleFile } from './generated-rules.js';

const IMPORTS = {
  metav1: 'k8s.io/apimachinery/pkg/apis/meta/v1',
  corev1: 'k8s.io/api/core/v1',
  apiextensionsv1: 'k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1',
  runtime: 'k8s.io/apimachinery/pkg/runtime',
  intstr: 'k8s.io/apimachinery/pkg/util/intstr',
  resource: 'k8s.io/apimachinery/pkg/api/resource',
  json: 'encoding/json',
  net: 'net',
  url: 'net/url',
  time: 'time',
};

/** `v:` stands for `kubebuilder:validation:` and `kb:` for `kubebuilder:`; `&` joins markers that go together. */
const markersIn = (text) =>
  text.split(' & ').map((each) => `+${each.replace(/^v:/, 'kubebuilder:validation:').replace(/^kb:/, 'kubebuilder:')}`);
const words = (text) => text.trim().split(/\s+\|\s+/);
const check = (text, more) => rule(text, more).slice(1);

const SUITED = {
  string: words(`v:MaxLength=8 | v:MinLength=1 | v:Pattern=\`^[a-z]+$\` | v:Enum=a;bb | v:Format=hostname | kb:default=a
    | v:Format=ipv4 | nullable | ${check("self != 'x'")} | v:MaxLength=-1 | default="bb" | v:Format=byte | kb:title=Name`),
  integer:
    words(`v:Minimum=1 | v:Maximum=9 | v:MultipleOf=2 | v:Enum=2;4 | kb:default=2 | ${check('self > 0')} | nullable
    | v:Minimum=2 & v:ExclusiveMinimum=true | v:Format=int32`),
  boolean: words('kb:default=true | nullable | kb:example=true'),
  list: words(`v:MaxItems=4 | v:MaxItems=4 | v:MinItems=1 | listType=atomic | listType=set | listType=map & listMapKey=name
    | kb:default={} | nullable | ${check('size(self) < 5')}`),
  map: words('v:MaxProperties=4 | v:MinProperties=1 | mapType=atomic | mapType=granular | kb:default={} | nullable'),
  struct: words(`structType=atomic | kb:pruning:PreserveUnknownFields | nullable | v:EmbeddedResource | kb:default={}
    | ${check('self == oldSelf')}`),
  other: words('nullable | kb:pruning:PreserveUnknownFields | v:Schemaless & kb:pruning:PreserveUnknownFields'),
};

const UNSUITED = [
  ...Object.values(SUITED).flat(),
  ...words(`v:Type=string | v:Type=object | v:Type=array | v:Type=integer | v:Type=text | v:Type="" | v:XIntOrString
    | v:Schemaless | v:Schemaless & v:Type=array | v:Schemaless & v:Type=object | v:Schemaless & v:XIntOrString
    | v:EmbeddedResource & kb:pruning:PreserveUnknownFields | v:UniqueItems=true | v:Pattern=\`(?=a)\` | v:Maximum=1.5
    | listType=map | listMapKey=name | listType=bag | listType=map & listMapKey=name & listMapKey=size | mapType=whole
    | v:items:MaxLength=3 | v:items:Minimum=1 | v:items:Type=string | v:items:Enum=a;b | v:items:XIntOrString
    | kb:default={name: a} | kb:default={a,b} | kb:default=0.5 | kb:default="" | kb:title=5 | v:MultipleOf=0
    | ${check('true', ',message="a\\nb"')} | ${check('true', ',message=" "')} | ${check('true &&\ntrue')} | ${check(' ')}
    | ${check('true', ',reason=Wrong')} | ${check('true', ',fieldPath=".name"')} | ${check('true', ',messageExpression=" "')}
    | ${check('true', ',optionalOldSelf=true')} | ${check('self == oldSelf')}`),
];

const OF_FIELD = words('optional | required | v:Required | v:Optional | k8s:immutable | k8s:required');
const OF_STRUCT =
  words(`v:ExactlyOneOf=name;size | v:AtMostOneOf=name;kind | v:AtLeastOneOf=size;Name | v:MinProperties=1
  | v:ExactlyOneOf=name;size.name | v:AtMostOneOf=name;max-age`);

const OF_KIND = words(`kb:subresource:status | kb:subresource:status | kb:resource:scope=Cluster,shortName=w;wd
  | kb:resource:categories=all | kb:printcolumn:name=A,type=string,JSONPath=.spec.name | kb:deprecatedversion:warning="Old."
  | kb:metadata:labels="example.com/a=b" | kb:metadata:annotations="a=b c" | kb:storageversion | ${check('has(self.spec)')}`);

const ODD_OF_KIND =
  words(`kb:subresource:status & v:MinProperties=1 | kb:subresource:status & structType=atomic | nullable
  | kb:subresource:status & kb:pruning:PreserveUnknownFields | v:Type=string | v:EmbeddedResource | v:MaxProperties=9
  | kb:resource:path=Widgets | kb:resource:singular=a_b | kb:resource:shortName=9w | kb:resource:categories=A
  | kb:resource:scope=Global | kb:resource:path=${'w'.repeat(64)} | kb:unservedversion | kb:deprecatedversion:warning=""
  | kb:deprecatedversion:warning="${'é'.repeat(130)}" | kb:deprecatedversion:warning="a\\tb" | kb:metadata:annotations=plain
  | kb:metadata:labels="a=b c" | kb:metadata:labels="a/b/c=d" | kb:metadata:annotations="-a=b" | kb:metadata:annotations="A.b/C=d"
  | kb:printcolumn:name="",type=string,JSONPath=.spec | kb:printcolumn:name=A,type=text,JSONPath=.spec
  | kb:printcolumn:name=A,type=string,format=uri,JSONPath=.spec | kb:printcolumn:name=A,type=string,JSONPath=spec
  | kb:selectablefield:JSONPath=.spec.name | kb:selectablefield:JSONPath=.spec.size | kb:selectablefield:JSONPath=.kind
  | kb:selectablefield:JSONPath=.spec.name & kb:selectablefield:JSONPath=.spec.name | kb:selectablefield:JSONPath=.metadata.name
  | kb:subresource:scale:specpath=.spec.size,statuspath=.spec.size | kb:subresource:scale:specpath=.spec.size,statuspath=.status.size
  | kb:metadata:annotations="api-approved.kubernetes.io=yes" | kb:metadata:annotations="api-approved.kubernetes.io=unapproved"`);

const ODD_GROUPS = words('widgets | Example.com | a_b.example.com | widgets.k8s.io | kubernetes.io | a.x-k8s.io');
const NAMES = ['size', 'kind', 'metadata', 'max-age', 'items'];

const PLAIN = { string: ['string'], integer: ['int32', 'int64', 'int', 'uint8'], boolean: ['bool'] };
const FOREIGN = {
  string: words('metav1.Time | metav1.Duration | corev1.Protocol | []byte'),
  integer: ['time.Duration'],
  map: words('corev1.ResourceList | url.Values'),
  struct:
    words(`metav1.Condition | metav1.LabelSelector | corev1.EnvVar | corev1.LocalObjectReference | metav1.ObjectMeta
    | corev1.ContainerPort | runtime.RawExtension`),
  other: words('intstr.IntOrString | resource.Quantity | apiextensionsv1.JSON'),
};
const ODD_TYPES =
  words(`any | interface{} | struct{} | func() | chan int | complex64 | float64 | map[int]string | json.RawMessage
  | map[string]struct{} | net.IP | time.Time | url.URL | [2]byte | uintptr | runtime.Object | map[corev1.Protocol]string`);

/** controller-gen complains of these in the standard library's files, once for all that use them. */
export const FOREIGN_COMPLAINTS = {
  'time.Time': /time\.go.*"Time"/,
  'url.URL': /url\.go.*"URL"/,
  'runtime.Object': /runtime\/interfaces\.go/,
};

class Package {
  declarations = [];
  structs = [];

  constructor(random, oddness) {
    this.random = random;
    this.isOdd = () => random.chance(oddness);
  }

  markers(kind, chance) {
    const { random } = this;
    const suited = random.several(1, 2, () => (random.chance(chance) ? random.pick(SUITED[kind]) : []));
    return [...new Set([...suited, this.isOdd() ? random.pick(UNSUITED) : []].flat().flatMap(markersIn))];
  }

  declare(kind, write) {
    const at = this.declarations.push('') - 1;
    this.declarations[at] = write(`T${at}`);
    return { kind, text: `T${at}` };
  }

  struct(depth, isInline = false) {
    const { random } = this;
    return this.declare('struct', (name) => {
      if (!isInline) this.structs.push(name);
      const names = [...(random.chance(0.8) ? ['name'] : []), ...random.shuffled(NAMES).slice(0, random.below(3))];
      const fields = names.map((each, at) => this.field(`F${at}`, each, each === 'name' ? 0 : depth));
      if (depth > 0 && random.chance(0.1)) fields.push(field('', this.struct(0, true).text, ',inline'));
      if (this.isOdd() && random.chance(0.4)) fields.push(this.oddField());
      if (!isInline) this.structs.pop();
      const own = random.chance(0.06) ? markersIn(random.pick(OF_STRUCT)) : [];
      return struct(name, fields.join(''), ...this.markers('struct', 0.08), ...own);
    });
  }

  oddField() {
    return this.random.pick([
      () => '\thidden string\n',
      () => '\tUntagged string\n',
      () => field('Skipped', 'func()', '-'),
      () => field('Again', this.random.pick(['[]', '*', 'map[string]']) + this.structs.at(-1), 'again,omitempty'),
      () => field('Rest', 'map[string]string', ',inline'),
      () => field('', this.random.pick(['runtime.RawExtension', 'metav1.TypeMeta', 'metav1.Duration']), ',inline'),
    ])();
  }

  field(goName, name, depth) {
    const { random } = this;
    const { kind, text } = this.type(depth);
    const own = random.chance(0.15) ? markersIn(random.pick(OF_FIELD)) : [];
    const markers = [...this.markers(kind, 0.3), ...own];
    // Whether it is reached must not depend on a marker, since its complaint names no user.
    const kept = Object.keys(FOREIGN_COMPLAINTS).some((each) => text.includes(each)) ? [] : markers;
    return field(goName, (random.chance(0.2) ? '*' : '') + text, name + random.pick(['', ',omitempty']), ...kept);
  }

  type(depth) {
    const { random } = this;
    if (this.isOdd() && random.chance(0.5)) return this.oddType();
    const form = random.pick(
      words(`plain | plain | plain | foreign | named${depth > 0 ? ' | list | list | map | struct' : ''}`),
    );
    if (form === 'struct') return this.struct(depth - 1);
    if (form === 'list' || form === 'map') {
      const element = random.chance(0.5) ? this.struct(depth - 1) : this.type(depth - 1);
      return { kind: form, text: (form === 'list' ? '[]' : 'map[string]') + element.text };
    }
    if (form === 'named') {
      const { kind, text } = this.type(depth);
      return this.declare(kind, (name) => `${comments(this.markers(kind, 0.4))}type ${name} ${text}\n\n`);
    }
    const [kind, texts] = random.pick(Object.entries(form === 'plain' ? PLAIN : FOREIGN));
    return form === 'plain' && random.chance(0.4)
      ? { kind: 'string', text: 'string' }
      : { kind, text: random.pick(texts) };
  }

  oddType() {
    const { random } = this;
    const marshaler = (method) =>
      this.declare('string', (name) => {
        const markers = random.pick([[], markersIn('v:Type=string'), this.markers('string', 0.5)]);
        const definition = random.pick(['string', 'int', '[]string', 'struct{ hidden int }']);
        return `${comments(markers)}type ${name} ${definition}\n\nfunc (${name}) ${method}() ([]byte, error) { return nil, nil }\n\n`;
      });
    const alias = ([kind, text]) => this.declare(kind, (name) => `type ${name} = ${text}\n\n`);
    const written = () => ({ kind: 'other', text: random.pick(ODD_TYPES) });
    return random.pick([
      written,
      written,
      written,
      () => marshaler('MarshalJSON'),
      () => marshaler('MarshalText'),
      () => alias(random.pick(Object.entries({ string: 'string', list: '[]string', struct: 'metav1.Condition' }))),
      () => {
        const { text } = this.declare('struct', (name) => struct(`${name}[T any]`, field('Value', 'T', 'value')));
        return { kind: 'struct', text: `${text}[string]` };
      },
      () =>
        this.declare('string', (name) => {
          const constant = random.pick(['', `const ${name}A ${name} = "a"\n\n`]);
          return `// +k8s:enum\ntype ${name} string\n\n${constant}`;
        }),
    ])();
  }
}

/** The source of a package with one Kind. */
export function generateApiFile(random, kind) {
  if (random.chance(0.2)) return generateRuleFile(random).replace('type Widget ', `type ${kind} `);
  const types = new Package(random, 0.06);
  const spec = types.struct(2).text;
  const markers = [random.chance(0.5) ? random.pick(OF_KIND) : [], random.chance(0.15) ? random.pick(ODD_OF_KIND) : []];
  const fields =
    field('metav1.TypeMeta', '', ',inline') +
    field('metav1.ObjectMeta', '', 'metadata,omitempty', ...types.markers('other', 0.02)) +
    field('Spec', spec, 'spec');
  const body = struct(kind, fields, ...markers.flat().flatMap(markersIn)) + types.declarations.join('');
  const used = Object.entries(IMPORTS).filter(([name]) => new RegExp(`\\b${name}\\.[A-Z]`).test(body));
  const imports = used.map(([name, path]) => `\t${name} "${path}"\n`).join('');
  const group = random.chance(0.03) ? random.pick(ODD_GROUPS) : 'example.com';
  return `// +groupName=${group}\npackage ${random.chance(0.005) ? 'v1_0' : 'v1'}\n\nimport (\n${imports})\n\n${body}`;
}
