import assert from 'node:assert/strict';
import { join } from 'node:path';
import { calicoLsp } from '../support/cli.js';
import { filesUnder, LAYOUTS, onDisk } from '../support/workspace.js';
import { assertCompiles, installControllerGen, installGoTool, run } from './support/go.js';

const controllerGen = (...args) => [installControllerGen('v0.23.0'), args];
const gengo = (name) => [
  installGoTool(`k8s.io/code-generator/cmd/${name}-gen`, 'v0.37.2'),
  ['--output-file', `zz_generated.${name}.go`, './pkg/apis/...'],
];

const GENERATORS = {
  kubebuilder: () => [
    controllerGen('object', 'paths=./api/...'),
    controllerGen('crd', 'rbac:roleName=manager-role', 'paths=./...', 'output:crd:artifacts:config=config/crd/bases'),
  ],
  giantswarm: () => [controllerGen('object', 'crd', 'paths=./...', 'output:crd:artifacts:config=config/crd')],
  kubernetes: () => [gengo('deepcopy'), gengo('conversion')],
};

/** The new names sort where the old ones did, since generators write in that order. */
const RENAMES = { kubebuilder: ['Oven', 'Kiln'], giantswarm: ['Hedge', 'Hutch'], kubernetes: ['Atlas', 'Album'] };

for (const [layout, generators] of Object.entries(GENERATORS)) {
  describe(`the ${layout} workspace, judged by the Go toolchain`, function () {
    this.timeout(600_000);
    const cwd = join(LAYOUTS, layout);

    function assertIsGenerated(root) {
      const files = filesUnder(root);
      const copy = onDisk(files);
      for (const [program, args] of generators()) run(program, args, { cwd: copy });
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
