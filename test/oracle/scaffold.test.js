import assert from 'node:assert/strict';
import { delimiter, join } from 'node:path';
import { snapshotOf } from '../support/analysis.js';
import { unpackFromDebian } from '../support/debian.js';
import { LAYOUT_REQUESTS, problemsIn, SHAPES, sweptAndFixed, withKinds } from '../support/scaffold.js';
import { example, filesUnder, layoutExample, onDisk, writeFiles } from '../support/workspace.js';
import { generate } from './support/generators.js';
import { assertCompiles, installControllerGen, run } from './support/go.js';

/** One copy takes each result in turn, so that Go compiles only what differs. */
function assertEachFixCompiles(files, modules, ...names) {
  const root = onDisk(files);
  const compiled = new Set();
  for (const { title, left, changed } of sweptAndFixed(files, /^/, ...names)) {
    assert.deepEqual(left, [], title);
    const code = changed.filter(({ isGo }) => isGo);
    const key = code.map(({ text }) => text).join();
    if (code.length === 0 || compiled.has(key)) continue;
    compiled.add(key);
    writeFiles(root, Object.fromEntries(code.map(({ path, text }) => [path, text])));
    // gofmt is not asked: a deletion may leave blank lines, and a file that is not formatted stays so.
    for (const module of modules)
      assert.doesNotThrow(() => run('go', ['vet', '-trimpath', './...'], { cwd: join(root, module) }), title);
    writeFiles(root, Object.fromEntries(code.map(({ path }) => [path, files[path]])));
  }
  assert.ok(compiled.size > 0);
}

const problemsUnder = (root) => problemsIn(snapshotOf(filesUnder(root)));

describe('new Kinds and quick fixes, judged by the generators and the Go toolchain', () => {
  describe("Calico's layout, with a Kind of each shape added", () => {
    let root;
    before(() => {
      root = onDisk(withKinds(example, SHAPES));
      const tools = unpackFromDebian('make', ['make', 'patch'], () => {});
      const PATH = [join(tools, 'usr/bin'), process.env.PATH].join(delimiter);
      const env = { ...process.env, PATH, CONTROLLER_GEN: installControllerGen('v0.18.0') };
      run('make', ['gen-files'], { cwd: join(root, 'api'), env });
      run('make', ['gen-crds'], { cwd: join(root, 'libcalico-go'), env });
    });

    it('compiles, and nothing is reported', () => {
      assertCompiles(root, ['api', '.']);
      assert.deepEqual(problemsUnder(root), []);
    });

    // The new Kinds give each of these a sibling of its own shape.
    for (const name of ['Beacon', 'Harbor', 'RelayPolicy']) {
      it(`each deleted registration of ${name} is repaired, and compiles`, () => {
        assertEachFixCompiles(filesUnder(root), ['api', '.'], name);
      });
    }
  });

  for (const [layout, requests] of Object.entries(LAYOUT_REQUESTS)) {
    it(`${layout}: Kinds in old and new packages compile, and nothing is reported`, () => {
      const root = onDisk(withKinds(layoutExample(layout), requests));
      generate(layout, root);
      assertCompiles(root);
      assert.deepEqual(problemsUnder(root), []);
    });

    it(`${layout}: each deleted registration is repaired, and compiles`, () => {
      assertEachFixCompiles(layoutExample(layout), ['.']);
    });
  }
});
