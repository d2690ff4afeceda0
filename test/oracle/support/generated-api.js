// Seeded Go API packages and edits to them, for comparing generated code with that of the real generators.

const MODULE = 'example.com/api';
const BASIC = ['string', 'int', 'int32', 'int64', 'bool', 'float64'];
const FOREIGN = [
  ...['metav1.Time', 'metav1.Duration', 'metav1.Condition', 'metav1.LabelSelector', 'metav1.ConditionStatus'],
  ...['intstr.IntOrString', 'resource.Quantity', 'runtime.RawExtension', 'types.UID'],
  ...['common.Port', 'common.Range', 'common.Selector', 'sharedv1.Reference', 'sharedv1.Tags'],
];
const STRUCTS = ['metav1.Time', 'metav1.Duration', 'metav1.Condition', 'common.Range', 'common.Selector'];
const IMPORTS = {
  common: `${MODULE}/lib/common`,
  sharedv1: `${MODULE}/lib/shared/v1`,
  resource: 'k8s.io/apimachinery/pkg/api/resource',
  metav1: 'k8s.io/apimachinery/pkg/apis/meta/v1',
  runtime: 'k8s.io/apimachinery/pkg/runtime',
  types: 'k8s.io/apimachinery/pkg/types',
  intstr: 'k8s.io/apimachinery/pkg/util/intstr',
};
const DOCS = ['is set by the user.', 'has "quotes", a \\ and 100%.', 'runs over\ntwo lines.', 'has\n\na paragraph.'];

const LIBRARIES = {
  'lib/common/common.go': `// +k8s:openapi-gen=true
package common

type Port uint16

type Range struct {
	Min Port \`json:"min"\`
	Max Port \`json:"max"\`
}

type Selector struct {
	Terms []string \`json:"terms,omitempty"\`
}

func (in *Selector) DeepCopyInto(out *Selector) { out.Terms = append([]string(nil), in.Terms...) }
`,
  'lib/shared/v1/shared.go': `// +k8s:openapi-gen=true
package v1

type Reference struct {
	Name string \`json:"name"\`
}

type Tags []string
`,
};

/**
 * An API package in `apis/things/v1` of the module example.com/api, and two libraries that it uses. The caller adds a
 * go.mod that requires k8s.io/apimachinery. `without` leaves out what a generator refuses: any of `arrays`,
 * `aliases` (`type A = B`), `basicAliases` (those of other than a struct),
 * `interfaces`, `embedding`, `handWritten` and `nesting` (a container in a container).
 */
export class GeneratedApi {
  static module = MODULE;
  static directory = 'apis/things/v1';
  /** Each has a name, and either fields or a definition. A type uses only earlier ones. */
  declarations = [];
  #serial = 0;

  constructor(random, { kinds = 3, without = [] } = {}) {
    this.random = random;
    this.has = (feature) => !without.includes(feature);
    for (let count = 0; count < kinds; count++) this.addKind();
  }

  /** Texts by path. */
  files() {
    const body = this.declarations.map(textOf).join('\n');
    const imports = Object.entries(IMPORTS).filter(([alias]) => body.includes(`${alias}.`));
    return {
      ...LIBRARIES,
      [`${GeneratedApi.directory}/doc.go`]: `// +k8s:deepcopy-gen=package
// +k8s:openapi-gen=true
// +kubebuilder:object:generate=true
// +groupName=things.example.com
package v1
`,
      [`${GeneratedApi.directory}/types.go`]: `package v1

import (
${imports.map(([alias, path]) => `\t${alias} "${path}"\n`).join('')})

${body}`,
    };
  }

  /** Makes one random change, and says which. */
  edit() {
    const { random } = this;
    const owner = random.pick(this.declarations.filter(({ fields, isKind }) => fields && !isKind));
    const index = random.below(owner.fields.length);
    // New types go before their user, and so cannot lead back to it.
    const later = this.declarations.splice(this.declarations.indexOf(owner));
    const edits = {
      'add a field to': () => owner.fields.splice(index, 0, this.#field(1)),
      'remove a field from': () => owner.fields.length > 1 && owner.fields.splice(index, 1),
      'replace a field of': () => owner.fields.splice(index, 1, this.#field(1)),
      'reorder the fields of': () => (owner.fields = random.shuffled(owner.fields)),
      'reword a comment in': () => (owner.fields[index].doc = `${random.pick(DOCS)} Since ${this.#serial++}.`),
      'add a Kind before': () => this.addKind(),
    };
    const name = random.pick(['add a field to', 'replace a field of', ...Object.keys(edits)]);
    edits[name]();
    this.declarations.push(...later);
    if (random.chance(0.5)) this.#removeUnused();
    return `${name} ${owner.name}`;
  }

  addKind() {
    const name = this.#name('Thing');
    const root = [
      '+k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object',
      '+kubebuilder:object:root=true',
    ];
    const scope = this.random.chance(0.5) ? ['+genclient:nonNamespaced'] : [];
    const typeMeta = { type: 'metav1.TypeMeta', json: ',inline' };
    const parts = ['Spec', ...(this.random.chance(0.5) ? ['Status'] : [])];
    const fields = parts.map((part) => ({
      name: part,
      type: this.#struct(0),
      json: `${part.toLowerCase()},omitempty`,
    }));
    const meta = (type) => ({ type, json: 'metadata,omitempty' });
    const items = { name: 'Items', type: `[]${name}`, json: 'items' };
    this.declarations.push(
      {
        name,
        isKind: true,
        markers: ['+genclient', ...scope, ...root],
        fields: [typeMeta, meta('metav1.ObjectMeta'), ...fields],
      },
      { name: `${name}List`, isKind: true, markers: root, fields: [typeMeta, meta('metav1.ListMeta'), items] },
    );
    return name;
  }

  #name(stem) {
    return `${this.random.pick(['Big', 'IP', 'Old', 'Zone'])}${stem}${this.#serial++}`;
  }

  #declare(stem, declaration) {
    const name = this.#name(stem);
    this.declarations.push({ name, doc: this.random.chance(0.6) ? this.random.pick(DOCS) : '', ...declaration });
    return name;
  }

  #struct(depth) {
    const fields = this.random.several(1, 5, () => this.#field(depth));
    const isHandWritten = depth > 0 && this.has('handWritten') && this.random.chance(0.15);
    const methods = isHandWritten ? this.random.pick([[POINTER_COPY], [VALUE_COPY], [INTO], [POINTER_COPY, INTO]]) : [];
    return this.#declare('Part', { fields, methods });
  }

  #field(depth) {
    const { random } = this;
    if (depth < 2 && this.has('embedding') && random.chance(0.1))
      return { type: this.#struct(depth + 1), json: ',inline' };
    const name = this.#name('Field');
    const isOptional = random.chance(0.6);
    const isArray = this.has('arrays') && random.chance(0.05);
    return {
      name,
      type: isArray ? `[${1 + random.below(4)}]${random.pick(BASIC)}` : this.#type(depth + 1, 0),
      json: `${name.toLowerCase()}${isOptional ? ',omitempty' : ''}`,
      doc: random.chance(0.7) ? random.pick(DOCS) : '',
      markers: isOptional && random.chance(0.5) ? ['+optional'] : [],
    };
  }

  #type(depth, nesting, mayPoint = true) {
    const { random } = this;
    if (nesting < (this.has('nesting') ? 3 : 1) && random.chance(0.55)) {
      const prefix = random.pick(['[]', 'map[string]', ...(mayPoint ? ['*'] : [])]);
      return prefix + this.#type(depth, nesting + 1, prefix !== '*');
    }
    const choice = random.below(depth > 2 ? 5 : 11);
    const known = this.declarations.filter(({ isKind, isInterface }) => !isKind && !isInterface);
    if (choice < 2) return random.pick([...BASIC, '[]byte']);
    if (choice < 4) return random.pick(FOREIGN);
    if (choice === 4 && known.length > 0) return random.pick(known).name;
    if (choice === 5) return this.#declare('Mode', { definition: random.pick(BASIC) });
    if (choice === 6)
      return this.#declare('Set', { definition: random.pick(['[]', 'map[string]']) + this.#type(depth + 1, 1) });
    if (choice === 7 && this.has('aliases'))
      return this.#declare('Alias', {
        definition: `= ${random.pick(this.has('basicAliases') ? [...BASIC, ...FOREIGN] : STRUCTS)}`,
      });
    if (choice === 8 && mayPoint && this.has('interfaces')) return this.#declare('Plugin', { isInterface: true });
    return depth > 2 ? random.pick(BASIC) : this.#struct(depth);
  }

  #removeUnused() {
    const used = this.declarations.map(({ fields = [], definition }) => [
      definition,
      ...fields.map(({ type }) => type),
    ]);
    const words = new Set(used.flat().join(' ').match(/\w+/g));
    this.declarations = this.declarations.filter(({ name, isKind }) => isKind || words.has(name));
  }
}

const POINTER_COPY = (name) => `func (in *${name}) DeepCopy() *${name} { out := *in; return &out }`;
const VALUE_COPY = (name) => `func (in ${name}) DeepCopy() ${name} { return in }`;
const INTO = (name) => `func (in *${name}) DeepCopyInto(out *${name}) { *out = *in }`;

function commentOf({ name, doc, markers = [] }, indent) {
  const lines = [...(doc ? `${name ?? 'It'} ${doc}`.split('\n') : []), ...markers];
  return lines.map((line) => `${indent}// ${line}`.trimEnd() + '\n').join('');
}

function textOf(declaration) {
  const { name, fields, isInterface, methods = [] } = declaration;
  const lines = fields?.map(
    (field) =>
      `${commentOf(field, '\t')}\t${field.name ? `${field.name} ` : ''}${field.type} \`json:"${field.json}"\`\n`,
  );
  const written = isInterface ? `interface {\n\tDeepCopy${name}() ${name}\n}` : declaration.definition;
  const definition = lines ? `struct {\n${lines.join('')}}` : written;
  return `${commentOf(declaration, '')}type ${name} ${definition}\n${methods.map((make) => `\n${make(name)}\n`).join('')}`;
}
