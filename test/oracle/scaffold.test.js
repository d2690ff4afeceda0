import assert from 'node:assert/strict';
import { join } from 'node:path';
import { snapshotOf } from '../support/analysis.js';
import { LAYOUT_REQUESTS, problemsIn, SHAPES, sweptAndFixed, withKinds } from '../support/scaffold.js';
import { example, filesUnder, layoutExample, onDisk, writeFiles } from '../support/workspace.js';
import { generate } from './support/generators.js';
import { assertCompiles, installControllerGen, run } from './support/go.js';

/** One copy takes each result in turn, so that Go compiles only what differs. */
function assertEachFixCompiles(files, modules) {
  const root = onDisk(files);
  const compiled = new Set();
  for (const { title, left, changed } of sweptAndFixed(files, /^/)) {
    assert.deepEqual(left, [], title);
    const code = changed.filter(({ isGo }) => isGo);
    const key = code.map(({ text }) => text).join();
    if (code.length === 0 || compiled.has(key)) continue;
    compiled.add(key);
    writeFiles(root, Object.fromEntries(code.map(({ path, text }) => [path, text])));
    assert.doesNotThrow(() => assertCompiles(root, modules), title);
    writeFiles(root, Object.fromEntries(code.map(({ path }) => [path, files[path]])));
  }
  assert.ok(compiled.size > 0);
}

const problemsUnder = (root) => problemsIn(snapshotOf(filesUnder(root)));

describe('new Kinds and quick fixes, judged by the generators and the Go toolchain', () => {
  it("Calico's layout: the four shapes compile, and nothing is reported", () => {
    const root = onDisk(withKinds(example, SHAPES));
    const controllerGen = `CONTROLLER_GEN=${installControllerGen('v0.18.0')}`;
    run('make', ['gen-files', controllerGen], { cwd: join(root, 'api') });
    run('make', ['gen-crds', controllerGen], { cwd: join(root, 'libcalico-go') });
    assertCompiles(root, ['api', '.']);
    assert.deepEqual(problemsUnder(root), []);
  });

  it("Calico's layout: each deleted registration is mended, and compiles", () => {
    assertEachFixCompiles(example, ['api', '.']);
  });

  for (const [layout, requests] of Object.entries(LAYOUT_REQUESTS)) {
    it(`${layout}: Kinds in old and new packages compile, and nothing is reported`, () => {
      const root = onDisk(withKinds(layoutExample(layout), requests));
      generate(layout, root);
      assertCompiles(root);
      assert.deepEqual(problemsUnder(root), []);
    });

    it(`${layout}: each deleted registration is mended, and compiles`, () => {
      assertEachFixCompiles(layoutExample(layout));
    });
  }
});
