import { installControllerGen, installGoTool, run } from './go.js';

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

/** Runs the generators of a layout's workspace. */
export function generate(layout, cwd) {
  for (const [program, args] of GENERATORS[layout]()) run(program, args, { cwd });
}
