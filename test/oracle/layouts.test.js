import assert from 'node:assert/strict';
import { join } from 'node:path';
import { calicoLsp } from '../support/cli.js';
import { filesUnder, LAYOUTS, onDisk } from '../support/workspace.js';
import { generate } from './support/generators.js';
import { assertCompiles } from './support/go.js';

/** The new names sort where the old ones did, since generators write in that order. */
const RENAMES = { kubebuilder: ['Oven', 'Kiln'], giantswarm: ['Hedge', 'Hutch'], kubernetes: ['Atlas', 'Album'] };

for (const layout of Object.keys(RENAMES)) {
  describe(`the ${layout} workspace, judged by the Go toolchain`, function () {
    this.timeout(600_000);
    const cwd = join(LAYOUTS, layout);

    function assertIsGenerated(root) {
      const files = filesUnder(root);
      const copy = onDisk(files);
      generate(layout, copy);
      assert.deepEqual(filesUnder(copy), files);
    }

    it('passes go vet and gofmt', () => assertCompiles(cwd));

    it('has what the generators write', () => assertIsGenerated(cwd));

    it('does both after a rename', () => {
      const root = onDisk(filesUnder(cwd));
      assert.equal(calicoLsp(['rename', ...RENAMES[layout], '--write', '--root', root]).status, 0);
      assertCompiles(root);
      assertIsGenerated(root);
    });
  });
}
