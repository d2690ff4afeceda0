import assert from 'node:assert/strict';
import { join } from 'node:path';
import { filesUnder, LAYOUTS, onDisk } from '../support/workspace.js';
import { installControllerGen, installGoTool, run } from './support/go.js';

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

for (const [layout, generators] of Object.entries(GENERATORS)) {
  describe(`the ${layout} workspace, judged by the Go toolchain`, function () {
    this.timeout(600_000);
    const cwd = join(LAYOUTS, layout);

    it('passes go vet and gofmt', () => {
      run('go', ['vet', './...'], { cwd });
      assert.equal(run('gofmt', ['-l', '.'], { cwd }), '');
    });

    it('has what the generators write', () => {
      const files = filesUnder(cwd);
      const copy = onDisk(files);
      for (const [program, args] of generators()) run(program, args, { cwd: copy });
      assert.deepEqual(filesUnder(copy), files);
    });
  });
}
