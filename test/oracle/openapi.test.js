import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { openApi } from '../../server/src/generate/openapi/index.js';
import { findingsIn } from '../support/analysis.js';
import { assertSame, generated } from '../support/generated.js';
import { layoutExample, onDisk, writeFiles } from '../support/workspace.js';
import { GeneratedApi } from './support/generated-api.js';
import { installGoTool, run } from './support/go.js';
import { addOpenApiMarkers } from './support/openapi-markers.js';
import { Random } from './support/random.js';

const STEPS = 5;
const { directory, module } = GeneratedApi;
const [DEFINITIONS, NAMES, REPORT] = [
  'openapi/zz_generated.openapi.go',
  `${directory}/zz_generated.model_name.go`,
  'report.list',
];
const INPUTS = [`./${directory}`, 'k8s.io/apimachinery/pkg/apis/meta/v1', 'k8s.io/apimachinery/pkg/runtime'];

/** Before April 2026, after June, and in between. The older ones let an alias replace the comments of its type. */
const RELEASES = [
  { version: 'v0.0.0-20250910181357-589584f1c912', without: ['aliases'], hasModelNames: false },
  { version: 'v0.0.0-20260501160325-927ab1f70cd6', without: ['aliases'], hasModelNames: true },
  { version: 'v0.0.0-20260721132016-d427ff9ee9ad', without: [], hasModelNames: true },
];

/** Each has the sources, and what the real generator makes of them. */
function stepsFor({ version, without, hasModelNames }, random) {
  const { 'go.mod': goMod, 'go.sum': goSum } = layoutExample('kubernetes');
  const api = new GeneratedApi(random, { kinds: 8, without });
  const generator = installGoTool('k8s.io/kube-openapi/cmd/openapi-gen', version);
  const root = onDisk({});
  return Array.from({ length: STEPS }, (_, index) => {
    const edit = index === 0 ? 'the start' : random.several(4, 6, () => api.edit()).join(', ');
    addOpenApiMarkers(api, random);
    const files = { 'go.mod': goMod.replace(/^module .*/, `module ${module}`), 'go.sum': goSum, ...api.files() };
    const doc = `${directory}/doc.go`;
    if (hasModelNames) files[doc] = `// +k8s:openapi-model-package=com.example.things.v1\n${files[doc]}`;
    writeFiles(root, files);
    const target = ['--output-pkg', `${module}/openapi`, '--output-file', 'zz_generated.openapi.go'];
    const names = ['--output-dir', onDisk({}), '--output-model-name-file', 'zz_generated.model_name.go', INPUTS[0]];
    if (hasModelNames) run(generator, [...target, ...names], { cwd: root });
    run(generator, [...target, '--output-dir', 'openapi', '--report-filename', REPORT, ...INPUTS], { cwd: root });
    const paths = [DEFINITIONS, REPORT, ...(hasModelNames ? [NAMES] : [])];
    files['go.mod'] = files['go.mod'].replace(/(kube-openapi) \S+/, `$1 ${version}`);
    files.Makefile = `openapi:\n\topenapi-gen --output-dir openapi --report-filename ${REPORT}\n`;
    return {
      edit,
      files,
      made: Object.fromEntries(paths.map((path) => [path, readFileSync(join(root, path), 'utf8')])),
    };
  });
}

for (const release of RELEASES) {
  describe(`openapi-gen ${release.version} on seeded types`, () => {
    let steps;
    before(() => (steps = stepsFor(release, new Random())));

    it('writes the same files after each edit', async () => {
      for (const [index, { edit, files, made }] of [...steps.entries()].slice(1)) {
        const last = steps[index - 1];
        const result = await generated(openApi, { ...files, ...last.made }, { ...last.files, ...last.made });
        assert.deepEqual(result.left, {}, edit);
        for (const path of Object.keys(made)) assertSame(result.files[path], made[path]);
      }
    });

    it('writes the same entry for every type', async () => {
      const [{ files, made }] = steps;
      // One row stays, which shows the package.
      const [row, ...rows] = made[DEFINITIONS].match(/^.*schema_\w*things_v1_\w+\(ref\),\n/gm);
      const removed = (text, each) =>
        text.replace(each, '').replace(new RegExp(`\nfunc ${/schema_\w+/.exec(each)[0]}\\([^]*?\n\\}\n`), '');
      const bare = rows.reduce(removed, made[DEFINITIONS]);
      assert.ok(row && rows.length > 20);
      const result = await generated(openApi, { ...files, ...made, [DEFINITIONS]: bare });
      assertSame(result.files[DEFINITIONS], made[DEFINITIONS]);
    });

    it('reports the same violations', () => {
      for (const { files, made } of steps) {
        const script = 'kube::codegen::gen_openapi --output-dir openapi --report-filename known.list apis\n';
        const gated = { ...files, ...made, Makefile: '', 'hack/update-codegen.sh': script, 'known.list': '' };
        const found = findingsIn(gated).flatMap(({ message }) => /API rule violation: [^"]+/.exec(message) ?? []);
        const expected = made[REPORT].split('\n').filter((line) => line.includes(module));
        assert.notEqual(expected.length, 0);
        assert.deepEqual(found.sort(), expected);
      }
    });
  });
}
