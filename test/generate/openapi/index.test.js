import assert from 'node:assert/strict';
import { openApi } from '../../../server/src/generate/openapi/index.js';
import { assertSame, generated } from '../../support/generated.js';
import { edited, example, pathOf } from '../../support/workspace.js';

const DEFINITIONS = pathOf(example, 'generated.openapi.go');
const NAMES = pathOf(example, 'zz_generated.model_name.go');
const SPEC = 'type HarborSpec struct {\n';

const withField = (files, line) => edited(files, ['v3/harbor.go', SPEC, `${SPEC}\t${line}\n`]);
const importing = (files, line) => edited(files, ['v3/harbor.go', /^package v3\n/m, `$&\nimport ${line}\n`]);
const declaring = (files, text) => edited(files, ['v3/harbor.go', /$/, `\n${text}\n`]);
const flat = (text) => text.replace(/\s+/g, ' ');

/** What the definitions gain, on one line, when the example becomes `files`. */
async function propertyAfter(files, name) {
  const result = await generated(openApi, files, example);
  assert.deepEqual(result.left, {});
  return flat(new RegExp(`\\t{5}"${name}": \\{\\n([^]*?)\\n\\t{5}\\},`).exec(result.files[DEFINITIONS])[1]).trim();
}

describe('generating OpenAPI definitions', () => {
  it('changes nothing in the example', async () => {
    const { changed, left } = await generated(openApi, example);
    assert.deepEqual([changed, left], [[], {}]);
  });

  it("follows a type that Go's own rename has changed in the generated files too", async () => {
    const renamed = (isWanted) =>
      Object.fromEntries(
        Object.entries(example).map(([path, text]) => [
          path,
          isWanted(path) ? text.replace(/\bHarborSpec\b(?!")/g, 'WharfSpec') : text,
        ]),
      );
    const inPlace = await generated(
      openApi,
      renamed((path) => path.endsWith('.go')),
      example,
    );
    const anew = await generated(
      openApi,
      renamed((path) => path.endsWith('v3/harbor.go')),
      example,
    );
    assert.deepEqual([inPlace.left, anew.changed.length], [{}, 2]);
    for (const path of [DEFINITIONS, NAMES]) assertSame(inPlace.files[path], anew.files[path], path);
  });

  const FIELDS = [
    ['Tide int64 `json:"tide"`', 'Default: 0, Type: []string{"integer"}, Format: "int64",'],
    ['Tide *bool `json:"tide"`', 'Type: []string{"boolean"}, Format: "",'],
    ['Tide []byte `json:"tide"`', 'Type: []string{"string"}, Format: "byte",'],
    ['Tide metav1.Duration `json:"tide"`', 'Ref: ref("k8s.io/apimachinery/pkg/apis/meta/v1.Duration"),'],
    [
      'Tide HarborStatus `json:"tide"`',
      'Default: map[string]interface{}{}, Ref: ref(v3.HarborStatus{}.OpenAPIModelName()),',
    ],
    [
      '// Is "high"\n\t// or low.\n\t//\n\t// Or é.\n\t// +default=2\n\tTide *int `json:"tide"`',
      'Description: "Is \\"high\\" or low.\\n\\nOr é.", Default: 2, Type: []string{"integer"}, Format: "int32",',
    ],
  ];
  for (const [field, expected] of FIELDS) {
    it(`describes ${field.split('\t').at(-1)}`, async () => {
      assert.equal(
        await propertyAfter(withField(example, field), 'tide'),
        `SchemaProps: spec.SchemaProps{ ${expected} },`,
      );
    });
  }

  it('adds a type in order, with its row and model name, and removes it again', async () => {
    const added = await generated(openApi, declaring(example, 'type DockWithALongName struct{}'), example);
    assert.deepEqual(added.changed, [NAMES, DEFINITIONS]);
    for (const pattern of [/(\w+)\{\}\.OpenAPIModelName\(\):/g, /^func schema_\w+_(\w+)/gm]) {
      const names = Array.from(added.files[DEFINITIONS].matchAll(pattern), ([, name]) => name);
      assert.deepEqual(names.slice(2, 5), ['BeaconSpec', 'DockWithALongName', 'Harbor']);
    }
    assert.match(added.files[NAMES], /return "com\.example\.api\.pkg\.apis\.projectcalico\.v3\.DockWithALongName"/);
    const made = { [DEFINITIONS]: added.files[DEFINITIONS], [NAMES]: added.files[NAMES] };
    const removed = await generated(openApi, { ...example, ...made }, added.files);
    for (const path of [DEFINITIONS, NAMES]) assertSame(removed.files[path], example[path]);
  });

  it('gives items their defaults where the committed file does', async () => {
    const old = edited(example, [
      'generated.openapi.go',
      /(&spec\.Schema\{\n.*\n)(\t+)Ref: /g,
      '$1$2Default: map[string]interface{}{},\n$2Ref:     ',
    ]);
    const { files } = await generated(openApi, withField(old, 'Tides []int `json:"tides"`'), old);
    assert.match(flat(files[DEFINITIONS]), /&spec\.Schema\{ SchemaProps: spec\.SchemaProps\{ Default: 0,/);
    const pinned = edited(old, ['api/go.mod', 'kube-openapi v0.0.0-20260721', 'kube-openapi v0.0.0-20250721']);
    assert.match((await generated(openApi, old, pinned)).left[DEFINITIONS], /an older kube-openapi/);
  });

  it('gives an enum without constants no values, and no paragraph', async () => {
    const files = declaring(withField(example, 'Tide *Tide `json:"tide"`'), '// +enum\ntype Tide string');
    assert.match(await propertyAfter(files, 'tide'), /SchemaProps\{ Type: .* Enum: \[\]interface\{\}\{\},/);
  });

  it('keeps a patch to the entry that it changes', async () => {
    const patched = edited(example, ['generated.openapi.go', /(_HarborSpec\(ref [^]*?Description: ")/, '$1Patched. ']);
    assert.deepEqual((await generated(openApi, patched, patched)).changed, []);
    const { files } = await generated(openApi, withField(patched, 'Tide *int `json:"tide,omitempty"`'), patched);
    assert.match(files[DEFINITIONS], /"Patched\. [^]*"tide": \{/);
  });

  it('leaves the file, and says why, for a type that is not on disk', async () => {
    const files = withField(importing(example, 'sea "example.org/sea"'), 'Tide sea.Tide `json:"tide"`');
    const { changed, left } = await generated(openApi, files, example);
    assert.deepEqual(changed, []);
    assert.match(left[DEFINITIONS], /HarborSpec depends on the type example\.org\/sea\.Tide/);
  });

  it('keeps what the real generator wrote for such a type, and changes the rest', async () => {
    const known = await generated(openApi, withField(example, 'Tide *string `json:"tide,omitempty"`'), example);
    const before = edited(importing(known.files, 'sea "example.org/sea"'), [
      'v3/harbor.go',
      'Tide *string',
      'Tide *sea.Tide',
    ]);
    assert.deepEqual((await generated(openApi, before, example)).left, {});
    const add = (files) =>
      edited(files, ['v3/harbor.go', /(type HarborSpec [^]*?)\n\}/, '$1\n\tWind *int `json:"wind,omitempty"`\n}']);
    const expected = await generated(openApi, add(known.files), known.files);
    assert.deepEqual(expected.changed, [DEFINITIONS]);
    assertSame((await generated(openApi, add(before), before)).files[DEFINITIONS], expected.files[DEFINITIONS]);
    const retyped = edited(before, ['v3/harbor.go', 'sea.Tide', 'sea.Wave']);
    assert.match((await generated(openApi, retyped, before)).left[DEFINITIONS], /sea\.Wave/);
  });

  it('leaves the file for a marker whose effect is not derived', async () => {
    const files = withField(example, '// +k8s:validation:maxLength=3\n\tTide string `json:"tide"`');
    assert.match((await generated(openApi, files, example)).left[DEFINITIONS], /\+k8s:validation:maxLength=3/);
  });

  it('imports the package of a constant that a default names, and drops the import with it', async () => {
    const library = { 'api/pkg/tides/tides.go': 'package tides\n\nconst High = "High"\n' };
    const field = '// +default=ref(example.com/api/pkg/tides.High)\n\tTide *string `json:"tide"`';
    const { files } = await generated(openApi, { ...withField(example, field), ...library }, example);
    assert.match(files[DEFINITIONS], /\n\ttides "example\.com\/api\/pkg\/tides"\n\tcommon [^]*Default: tides\.High,/);
    const back = await generated(openApi, { ...example, [DEFINITIONS]: files[DEFINITIONS] }, files);
    assertSame(back.files[DEFINITIONS], example[DEFINITIONS]);
  });

  it("keeps another module's entry, and leaves the file once that module's release changes", async () => {
    const entry =
      '\nfunc schema_version_Info(ref common.ReferenceCallback) common.OpenAPIDefinition {\n\treturn kept\n}\n';
    const row = '\t\t"k8s.io/apimachinery/pkg/version.Info": schema_version_Info(ref),\n';
    const before = edited(
      example,
      ['generated.openapi.go', '\t}\n}\n', `${row}$&`],
      ['generated.openapi.go', /$/, entry],
    );
    const files = declaring(before, 'type Wharf struct{}');
    assert.ok((await generated(openApi, files, before)).files[DEFINITIONS].endsWith(`}\n${entry}`));
    const upgraded = (version) => edited(files, ['api/go.mod', 'apimachinery v0.37.2', `apimachinery ${version}`]);
    assert.deepEqual((await generated(openApi, upgraded('v0.37.3'), before)).left, {});
    assert.match((await generated(openApi, upgraded('v0.38.0'), before)).left[DEFINITIONS], /k8s\.io\/apimachinery/);
  });

  it('leaves the file when one of its packages has been moved away', async () => {
    const other = { 'api/pkg/tides/tides.go': 'package tides\n\n// +k8s:openapi-gen=true\ntype Tide struct{}\n' };
    const row = '\t\t"example.com/api/pkg/tides.Tide": schema_tides_Tide(ref),\n';
    const before = { ...edited(example, ['generated.openapi.go', '\t}\n}\n', `${row}$&`]), ...other };
    const isMoved = (path) => /apis\/projectcalico\/v3\/(?!zz_)/.test(path);
    const files = Object.fromEntries(Object.entries(before).filter(([path]) => !isMoved(path)));
    const { changed, left } = await generated(openApi, files, before);
    assert.deepEqual(changed, []);
    assert.match(left[DEFINITIONS], /projectcalico\/v3, whose sources are gone/);
  });

  it('gives the same with CRLF line endings', async () => {
    const crlf = (files) =>
      Object.fromEntries(Object.entries(files).map(([path, text]) => [path, text.replaceAll('\n', '\r\n')]));
    const files = declaring(
      withField(example, '// One\n\t// two.\n\t// +listType=set\n\tTides []int `json:"tides"`'),
      'type Dock struct{}',
    );
    const [plain, saved] = [
      await generated(openApi, files, example),
      await generated(openApi, crlf(files), crlf(example)),
    ];
    for (const path of [DEFINITIONS, NAMES]) assertSame(saved.files[path], crlf(plain.files)[path]);
  });

  it('updates a list of violations that the generator overwrites', async () => {
    const foreign = 'API rule violation: names_match,k8s.io/apimachinery/pkg/apis/meta/v1,Time,Time\n';
    const before = {
      ...edited(example, ['api/Makefile', '--output-model', '--report-filename $(ROOT)/rules.list $&']),
      'api/rules.list': foreign,
    };
    const { files } = await generated(openApi, withField(before, 'Tides []int `json:"tides"`'), before);
    const line = 'API rule violation: list_type_missing,example.com/api/pkg/apis/projectcalico/v3,HarborSpec,Tides\n';
    assert.equal(files['api/rules.list'], line + foreign);
  });
});
