import assert from 'node:assert/strict';
import { statesOf } from '../../../../server/src/generate/engine.js';
import { pastIn } from '../../../../server/src/generate/history.js';
import { felixReference } from '../../../../server/src/layouts/calico/felix/reference/index.js';
import { API, CONFIG, felix, GENERATOR } from '../../../fixtures/felix.js';
import { snapshotOf } from '../../../support/analysis.js';
import { edited } from '../../../support/workspace.js';

const DATA = 'felix/docs/config-params.json';
const PAGE = 'felix/docs/config-params.md';

const ENTRY = {
  ...{ Group: 'Other', GroupWithSortPrefix: '10 Other', NameConfigFile: 'Tries', NameEnvVar: 'FELIX_Tries' },
  ...{ NameYAML: 'tries', NameGoAPI: 'Tries', StringSchema: 'Within [1,9]', StringSchemaHTML: 'Within [1,9]' },
  ...{ StringDefault: '3', ParsedDefault: '3', ParsedDefaultJSON: '3', ParsedType: 'int', YAMLType: 'integer' },
  ...{ YAMLSchema: '', YAMLEnumValues: null, YAMLSchemaHTML: '', YAMLDefault: '3', Required: false },
  ...{ OnParseFailure: 'ReplaceWithDefault', AllowedConfigSources: 'All', Description: 'How often to ask.' },
  ...{ DescriptionHTML: '<p>How often to ask.</p>', UserEditable: true, GoType: '*int' },
};

const SPEC = '\t// Tries is how often to ask [Default: 3]\n\tTries *int `json:"tries,omitempty"`\n';

const committed = edited(
  {
    ...felix,
    ...GENERATOR,
    [CONFIG]:
      'package config\n\ntype Config struct {\n\tTries int `config:"int(1:9);3"`\n\tNodeName string `config:"string;"`\n}\n',
    [DATA]: `${JSON.stringify({ Comment: 'Made.', Groups: [{ Name: 'Other', Fields: [ENTRY] }] }, undefined, 2)}\n`,
    [PAGE]: `Made.

* [Other](#other)

## <a id="other">Other

### \`Tries\` (config file) / \`tries\` (YAML)

How often to ask.

| Detail |   |
| --- | --- |
| Environment variable | \`FELIX_Tries\` |
| Encoding (env var/config file) | Within [1,9] |
| Default value (above encoding) | \`3\` |
| \`Beacon\` field | \`tries\` (YAML) \`Tries\` (Go API) |
| \`Beacon\` schema | \`integer\` |
| Default value (YAML) | \`3\` |

`,
  },
  [API, /(?<=type BeaconSpec struct \{\n)[^]*?(?=^\})/m, SPEC],
);

async function statesAfter(files, before = committed) {
  const [snapshot, past] = [snapshotOf(files), pastIn(snapshotOf(before))];
  return statesOf(snapshot, felixReference.outputsOf(snapshot, past), { past });
}

const adding = (field, parameter) =>
  edited(committed, [API, SPEC, (old) => `${old}\n\t${field}\n`], [CONFIG, '\tNodeName', `\t${parameter}\n$&`]);

async function assertLeft(files, cause, before) {
  const states = await statesAfter(files, before);
  assert.deepEqual(
    states.map(({ status }) => status),
    ['left', 'left'],
  );
  assert.match(states[0].results[0].cause, cause);
  assert.equal(states[0].results[0].output.command, 'make -C felix gen-files');
}

describe("Felix's reference", () => {
  it('is current while nothing has changed', async () => {
    assert.deepEqual(
      (await statesAfter(committed)).map(({ status }) => status),
      ['current', 'current'],
    );
  });

  it('follows a comment, a range and a default, in the words of the committed entry', async () => {
    const states = await statesAfter(edited(committed, [API, 'to ask', 'to knock'], [CONFIG, '1:9);3', '2:8);4']));
    const expected = (text) =>
      text
        .replaceAll('to ask', 'to knock')
        .replaceAll('[1,9]', '[2,8]')
        .replace(/(["`])3\1/g, '$14$1');
    assert.deepEqual(
      states.map(({ text }) => text),
      [committed[DATA], committed[PAGE]].map(expected),
    );
  });

  it("gets a new entry and group, in the words of Felix's source", async () => {
    const files = adding(
      '// Loud logs each <`probe`>\n\tLoud *bool `json:"loud"`',
      'Loud bool `config:"bool;y;non-zero"`',
    );
    const [data, page] = await statesAfter(files);
    const { Name, Fields } = JSON.parse(data.text).Groups[1];
    const { StringSchema, ParsedDefault, YAMLSchema, DescriptionHTML } = Fields[0];
    assert.deepEqual(
      [Name, StringSchema, ParsedDefault, YAMLSchema, DescriptionHTML],
      ['Noise', 'Yes or no', 'true', 'A flag.', '<p>Logs each &lt;<code>probe</code>&gt;.</p>'],
    );
    assert.match(page.text, /\* \[Noise\]\(#noise\)\n[^]*\| Notes \| Needed\. \| \n\n$/);
    const written = await statesAfter({ ...files, [DATA]: data.text, [PAGE]: page.text });
    assert.deepEqual(
      written.map(({ status }) => status),
      ['current', 'current'],
    );
  });

  it('prints a duration and the options as Go does', async () => {
    const local = 'Wait time.Duration `config:"seconds;3690.5;local"`\n\tWay string `config:"oneof(b,A);B;local"`';
    const files = edited(
      committed,
      [CONFIG, '\tNodeName', `\t${local}\n$&`],
      [CONFIG, 'type', 'import "time"\n\ntype'],
    );
    const [, wait, way] = JSON.parse((await statesAfter(files))[0].text).Groups[0].Fields;
    assert.deepEqual([wait.ParsedDefault, way.ParsedDefault, way.StringSchema], ['1h1m30.5s', 'b', 'Pick `A` / `b`']);
  });

  it('keeps CRLF', async () => {
    const files = edited(committed, [API, 'to ask', 'to knock']);
    for (const path of [API, CONFIG, DATA, PAGE, ...Object.keys(GENERATOR)])
      files[path] = files[path].replaceAll('\n', '\r\n');
    const expected = [DATA, PAGE].map((path) => files[path].replaceAll('to ask', 'to knock'));
    assert.deepEqual(
      (await statesAfter(files)).map(({ text }) => text),
      expected,
    );
  });

  it('is left for wording that nothing shows', () =>
    assertLeft(adding('Share *int `json:"share"`', 'Share float64 `config:"float;1"`'), /StringSchema that Share/));

  it('is left where the real generator would fail', () =>
    assertLeft(edited(committed, [CONFIG, 'NodeName', 'Stray']), /Stray has no field/));

  it('is left if the committed file does not follow from the committed sources', () => {
    const before = edited(committed, [DATA, '"integer"', '"whole"']);
    return assertLeft(edited(before, [API, 'to ask', 'to knock']), /history does not explain/, before);
  });

  it("is left when the generator's code changes, but not for a new check", async () => {
    const changed = (code) => edited(committed, ['config/metadata.go', '\tswitch e.GoType', `\t${code}\n$&`]);
    await assertLeft(changed('e.Description += "!"'), /code of its generator/);
    const [{ status }] = await statesAfter(changed('if err := verify(e); err != nil {\n\t\treturn nil, err\n\t}'));
    assert.equal(status, 'current');
  });
});
