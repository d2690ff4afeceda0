import assert from 'node:assert/strict';
import { docComment } from '../../../server/src/generate/apply/comments.js';
import { applyConfigurations } from '../../../server/src/generate/apply/index.js';
import { EntryWriter } from '../../../server/src/generate/apply/schema-entry.js';
import { caseIn } from '../../support/cases.js';
import { assertSame, generated } from '../../support/generated.js';
import { edited } from '../../support/workspace.js';

const kiln = caseIn('apply', 'kiln');
const [SCHEMA, LIST] = ['apply/internal/internal.go', 'apply/utils.go'];
const fileOf = (name) => `apply/kiln/v1/${name}.go`;
const [KIND, SPEC, SHELF] = ['kiln', 'kilnspec', 'shelf'].map(fileOf);

const after = (edits, before = kiln) =>
  generated(applyConfigurations, edited(before, ...edits.map((edit) => ['types.go', ...edit])), before);
const field = (line) => [/^\tUpper /m, `\t${line}\n$&`];
const declared = (text) => [/$/, `\n${text}\n`];
const imported = (path) => [/^import .*\n/m, `$&import other "${path}"\n`];

describe('apply configurations', () => {
  it('are current in an untouched workspace without a history, patches and all', async () => {
    const { changed, left } = await generated(applyConfigurations, kiln);
    assert.deepEqual({ changed, left }, { changed: [], left: {} });
  });

  it('take a reworded comment, and nothing else changes', async () => {
    const { files, changed } = await after([['in degrees', 'in kelvins']]);
    assert.deepEqual(changed, [SPEC]);
    assertSame(files[SPEC], kiln[SPEC].replace('in degrees', 'in kelvins'));
  });

  it('take a field, with its import and schema, and keep a patched setter beside it', async () => {
    const { files, changed } = await after([field('Wait *metav1.Duration `json:"wait,omitempty"`')]);
    assert.deepEqual(changed, [SCHEMA, SPEC]);
    assert.match(files[SPEC], /import \(\n\tmetav1 "k8s.io\/apimachinery\/pkg\/apis\/meta\/v1"\n\)/);
    assert.match(files[SPEC], /\tWait {2}\*metav1\.Duration {11}`json:"wait,omitempty"`/);
    assert.match(files[SPEC], /WithWait\(value metav1\.Duration\)/);
    assert.equal(files[SPEC].match(/ensureLowerShelf/g).length, 2);
    assert.match(files[SCHEMA], /- name: io\.k8s\.apimachinery\.pkg\.apis\.meta\.v1\.Duration\n {2}scalar: string\n/);
  });

  it('come and go with a struct', async () => {
    const added = await after([
      field('Door Door `json:"door"`'),
      declared('type Door struct {\n\tOpen bool `json:"open"`\n}'),
    ]);
    assert.deepEqual(added.changed, [SCHEMA, fileOf('door'), SPEC, LIST]);
    assert.match(added.files[fileOf('door')], /^\/\/ Copyright 2020 The Kiln Authors/);
    assert.match(added.files[LIST], /WithKind\("Door"\):\n.*DoorApplyConfiguration\{\}\n.*WithKind\("Kiln"\)/);
    const removed = await after([[/\tDoor .*\n/, '']], added.files);
    const outputs = (files) => Object.entries(files).filter(([path]) => path.startsWith('apply/'));
    assert.deepEqual(outputs(removed.files), outputs(kiln));
  });

  it('follow a renamed Kind, and carry its patches along', async () => {
    const { files, left } = await after([[/Kiln/g, 'Status']]);
    assert.deepEqual(left, {});
    assert.deepEqual([files[KIND], files[SPEC]], [undefined, undefined]);
    const renamed = (text) => text.replace(/Kiln(?! Authors)/g, 'Status').replace(/(?<=\/\/ |in |\()kiln\b/g, 'status');
    assertSame(files[fileOf('status')], renamed(kiln[KIND]));
    assertSame(files[fileOf('statusspec')], renamed(kiln[SPEC]));
  });

  it('follow a change of scope, and a new status', async () => {
    const { files } = await after([
      ['// +genclient\n', '$&// +genclient:nonNamespaced\n'],
      [/\tSpec .*\n/, '$&\tStatus Shelf `json:"status"`\n'],
    ]);
    assert.match(files[KIND], /^func Kiln\(name string\)/m);
    assert.doesNotMatch(files[KIND], /^\tb\.WithNamespace/m);
    assert.match(files[KIND], /^func ExtractKilnStatus\(.*\n\treturn ExtractKilnFrom\(kiln, fieldManager, "status"\)/m);
  });

  it('follow the wording of an older release', async () => {
    const older = (text) =>
      text.replaceAll(' a declarative', ' an declarative').replace(/b\.\w+MetaApplyConfiguration\./g, 'b.');
    const before = Object.fromEntries(Object.entries(kiln).map(([path, text]) => [path, older(text)]));
    const { files } = await after(
      [field('Door `json:""`'), declared('type Door struct {\n\tOpen bool `json:"open"`\n}')],
      before,
    );
    assert.match(files[fileOf('door')], /represents an declarative[^]*constructs an declarative/);
    assert.match(files[SPEC], /^\tb\.Open = &value$/m);
  });

  it('keep the line endings of a file', async () => {
    const before = Object.fromEntries(
      Object.entries(kiln).map(([path, text]) => [path, text.replaceAll('\n', '\r\n')]),
    );
    const { files, changed } = await after([['in degrees', 'in kelvins']], before);
    assert.deepEqual(changed, [SPEC]);
    assertSame(files[SPEC], before[SPEC].replace('in degrees', 'in kelvins'));
  });

  it('keep a file that had no type before the change either', async () => {
    const before = { ...kiln, [fileOf('tray')]: kiln[SHELF].replaceAll('Shelf', 'Tray') };
    assert.deepEqual((await after([['in degrees', 'in kelvins']], before)).changed, [SPEC]);
  });

  it('replace such a file when its type is back', async () => {
    const before = { ...kiln, [fileOf('tray')]: kiln[SHELF].replaceAll('Shelf', 'Tray') };
    const { files } = await after(
      [field('Tray Tray `json:"tray"`'), declared('type Tray struct {\n\tWide bool `json:"wide"`\n}')],
      before,
    );
    assert.deepEqual(files[fileOf('tray')].match(/With\w+(?=\()/g), ['WithWide']);
  });

  it('are left and named where a type of another module cannot be read', async () => {
    const { changed, left } = await after([imported('example.org/clay'), field('Clay other.Clay `json:"clay"`')]);
    assert.deepEqual(changed, []);
    assert.deepEqual(Object.keys(left), [SCHEMA, SPEC]);
    assert.equal(left[SPEC], 'the source of example.org/clay.Clay is not on disk');
  });

  it('are left and named where the schema has no OpenAPI definitions to come from, once it is affected', async () => {
    const before = edited(kiln, ['openapi/openapi.go']);
    assert.deepEqual((await after([['in degrees', 'in kelvins']], before)).left, {});
    assert.deepEqual(Object.keys((await after([['"heat,', '"warmth,']], before)).left), [SCHEMA]);
  });

  it("follow controller-gen's markers, where that is the generator", async () => {
    const before = edited(
      kiln,
      [LIST, 'applyconfiguration-gen', 'controller-gen'],
      [SCHEMA, /^ {6}default: \{\}\n/gm],
      ['doc.go', '+k8s:openapi-gen=true', '+kubebuilder:ac:generate=true'],
      ['types.go', '// +genclient\n'],
    );
    const scope = ['// Kiln fires pots.\n', '$&// +kubebuilder:resource:scope=Cluster\n'];
    const fuel = field('// +kubebuilder:default=gas\n\tFuel Fuel `json:"fuel"`');
    const { files, left } = await after([scope, fuel, declared('type Fuel string')], before);
    assert.deepEqual(left, {});
    assert.match(files[KIND], /^func Kiln\(name string\)/m);
    assert.match(files[SCHEMA], /^- name: \S+\.Fuel\n {2}scalar: string\n/m);
    assert.match(files[SCHEMA], /namedType: \S+\.Fuel\n {6}default: gas\n/);
  });

  it('have a schema that merges a RawExtension as a whole', () => {
    const field = new EntryWriter((type) => type).field({
      name: 'raw',
      ref: 'io.k8s.apimachinery.pkg.runtime.RawExtension',
    });
    assert.equal(field, '    - name: raw\n      type:\n        namedType: __untyped_atomic_\n');
  });

  it('have their comments formatted as gofmt formats a doc comment', () => {
    const lines = ['', "Use '' for [none].", '', '', '[none]: https://example.com', '', 'Older Kilns', '', 'End.', ''];
    const expected = ['Use ” for [none].', '', '# Older Kilns', '', 'End.', '', '[none]: https://example.com'];
    assert.deepEqual(
      docComment(lines),
      expected.map((line) => `// ${line}`.trimEnd()),
    );
  });
});
