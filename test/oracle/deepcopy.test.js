import assert from 'node:assert/strict';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { deepCopies } from '../../server/src/generate/deepcopy/index.js';
import { assertSame, generated } from '../support/generated.js';
import { layoutExample, onDisk, writeFiles } from '../support/workspace.js';
import { GeneratedApi } from './support/generated-api.js';
import { installControllerGen, installGoTool, run } from './support/go.js';
import { Random } from './support/random.js';

const STEPS = 12;
const NAME = 'zz_generated.deepcopy.go';
const controllerGen = (version) => ({
  name: `controller-gen ${version}`,
  without: ['arrays', 'basicAliases', 'interfaces'],
  makefile: `CONTROLLER_TOOLS_VERSION ?= ${version}\n`,
  command: () => [installControllerGen(version), ['object', 'paths=./apis/...']],
});
const GENERATORS = [
  {
    name: 'deepcopy-gen',
    makefile: '',
    command: () => [
      installGoTool('k8s.io/code-generator/cmd/deepcopy-gen', 'v0.37.2'),
      ['--output-file', NAME, './apis/...'],
    ],
  },
  controllerGen('v0.18.0'),
  controllerGen('v0.23.0'),
];

describe('deepcopy of seeded types', () => {
  for (const { name, without, makefile, command } of GENERATORS) {
    it(`is what ${name} writes, anew and after each edit`, async () => {
      const { 'go.mod': goMod, 'go.sum': goSum } = layoutExample('kubernetes');
      const module = { 'go.mod': goMod.replace(/^module .*/, `module ${GeneratedApi.module}`), 'go.sum': goSum };
      const api = new GeneratedApi(new Random(), { kinds: 6, without });
      const steps = Array.from({ length: STEPS }, (_, index) => ({
        edit: index === 0 ? 'the start' : [api.edit(), api.edit()].join(', '),
        files: { ...module, ...api.files(), Makefile: makefile },
      }));

      // One run serves all steps, each of which has a directory of its own.
      const root = onDisk({});
      const moved = (path, index) => path.replace(/^apis\//, `apis/step${index}/`);
      steps.forEach(({ files }, index) =>
        writeFiles(root, Object.fromEntries(Object.entries(files).map(([path, text]) => [moved(path, index), text]))),
      );
      run(...command(), { cwd: root });
      const path = `${GeneratedApi.directory}/${NAME}`;
      const expected = steps.map((_, index) => readFileSync(join(root, moved(path, index)), 'utf8'));
      rmSync(root, { recursive: true });

      const bare = { ...steps[0].files, [path]: expected[0].slice(0, expected[0].indexOf('\nimport')) };
      assertSame((await generated(deepCopies, bare)).files[path], expected[0]);
      for (let index = 1; index < STEPS; index++) {
        const [before, after] = [index - 1, index].map((at) => ({ ...steps[at].files, [path]: expected[index - 1] }));
        const { files, left } = await generated(deepCopies, after, before);
        assert.deepEqual(left, {}, steps[index].edit);
        assertSame(files[path], expected[index]);
      }
    });
  }
});
