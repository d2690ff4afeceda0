import assert from 'node:assert/strict';
import { projectOf } from '../../../server/src/go/project.js';
import { placesOf, resolvePath } from '../../../server/src/api/schema/index.js';
import { snapshotOf } from '../../support/analysis.js';
import { asOpenApi, kindSchemas, pinned, schemaFindingsIn } from '../../support/schema.js';
import { goFile } from '../../support/workspace.js';

const KIND = `type Widget struct {
	metav1.TypeMeta   \`json:",inline"\`
	metav1.ObjectMeta \`json:"metadata"\`
	Spec Spec \`json:"spec"\`
}`;

const filesOf = (declarations) => ({ 'types.go': goFile(`${KIND}\n\n${declarations}`), ...pinned('v0.18.0') });
const rootOf = (declarations) => kindSchemas(filesOf(declarations)).get('Widget');
const specOf = (declarations) => rootOf(declarations).properties.get('spec').schema;
const struct = (name, ...fields) =>
  `type ${name} struct {\n${fields.map(([type, tag], index) => `\tF${index} ${type} \`json:"${tag}"\`\n`).join('')}}\n`;

function pathsOf(declarations, name) {
  const snapshot = snapshotOf(filesOf(declarations));
  const file = snapshot.files.find(({ isGo }) => isGo);
  return placesOf(projectOf(snapshot), file, file.go.declared(name)).map(({ kind, path }) => `${kind.name}${path}`);
}

describe('the schema of a type', () => {
  it('has the properties of its fields and of the structs that it inlines', () => {
    const spec = specOf(
      struct(
        'Spec',
        ['Base', ',inline'],
        ['[]byte', 'data,omitempty'],
        ['map[string][]*int32', 'table'],
        ['int', '-'],
      ) + struct('Base', ['metav1.Time', 'at']),
    );
    assert.deepEqual(asOpenApi(spec), {
      type: 'object',
      required: ['at', 'table'],
      properties: {
        at: { type: 'string', format: 'date-time' },
        data: { type: 'string', format: 'byte' },
        table: { type: 'object', additionalProperties: { type: 'array', items: { type: 'integer', format: 'int32' } } },
      },
    });
  });

  it('keeps the markers of a field and of its type, and where each came from', () => {
    const { schema } = specOf(`// +kubebuilder:validation:Enum=A;B
type Mode string

type Spec struct {
	// +kubebuilder:validation:Enum=A
	Mode Mode \`json:"mode"\`
}`).properties.get('mode');
    assert.deepEqual(
      schema.settingsOf('enum').map(({ origin }) => origin.marker.text),
      ['+kubebuilder:validation:Enum=A', '+kubebuilder:validation:Enum=A;B'],
    );
  });

  it('is opaque for a type out of sight, and incomplete where one is inlined', () => {
    const spec = specOf(struct('Spec', ['other.Base', ',inline'], ['other.Thing', 'thing']));
    assert.deepEqual([spec.members.complete, spec.properties.get('thing').schema.opaque], [false, true]);
  });

  it('is found at each path of each Kind, once through a recursive type', () => {
    const source = struct('Spec', ['[]Tree', 'list'], ['map[string]Tree', 'map']) + struct('Tree', ['*Tree', 'next']);
    assert.deepEqual(pathsOf(source, 'Tree'), [
      'Widget.spec.list[*]',
      'Widget.spec.list[*].next',
      'Widget.spec.map.*',
      'Widget.spec.map.*.next',
    ]);
  });

  const chain = (length, link) => Array.from({ length }, (_, index) => link(`T${index}`, `T${index + 1}`)).join('');
  const endless = {
    'a type that is itself': 'type T0 T1\ntype T1 T0\n',
    'a list of itself': 'type T0 []T0\n',
    'structs that inline each other': struct('T0', ['T1', ',inline']) + struct('T1', ['*T0', ',inline']),
    'a very long chain of names': chain(300, (name, next) => `type ${name} ${next}\n`),
    'a number of paths that doubles with each type': chain(40, (name, next) => struct(name, [next, 'a'], [next, 'b'])),
    'inline structs that double with each type': chain(
      40,
      (name, next) =>
        `// +kubebuilder:validation:MinProperties=1\n${struct(name, [next, ',inline'], [next, ',inline'])}`,
    ),
  };
  for (const [title, declarations] of Object.entries(endless)) {
    it(`is derived from ${title}`, () => {
      const source = `type Spec struct {\n\t// +kubebuilder:default={a: {b: 1}}\n\tT T0 \`json:"t"\`\n}\n${declarations}`;
      assert.equal(pathsOf(source, 'T0')[0], 'Widget.spec.t');
      schemaFindingsIn(filesOf(source));
    });
  }
});

describe('a JSONPath', () => {
  const resolved = (path) => resolvePath(rootOf(struct('Spec', ['[]metav1.Condition', 'list'])), path);

  it('gives each name its span and its property, inside filters too', () => {
    const path = ".spec['list'][?(@.type=='A')].status";
    const { steps, schema } = resolved(path);
    assert.deepEqual(
      steps.map(({ start, end, property }) => [path.slice(start, end), property.name]),
      ['spec', 'list', 'type', 'status'].map((name) => [name, name]),
    );
    assert.deepEqual(schema.get('enum'), ['True', 'False', 'Unknown']);
  });

  it('is followed as far as it is typed', () => {
    for (const path of ['.spec.', '.spec.list[', '.spec.list[?(@.', ".spec.list[?(@.type=='"]) {
      const { missing, schema } = resolved(path);
      assert.deepEqual([missing, schema], [undefined, undefined], path);
    }
  });
});
