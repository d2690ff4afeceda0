// Usage: node test/bench/crd.js CHECKOUT [CONTROLLER_GEN] [RUNS]
// Times `crd` beside controller-gen on Calico's v3 types, neither running Prettier, and then the preview after an edit.
import { spawnSync } from 'node:child_process';
import { join, resolve } from 'node:path';
import { installControllerGen } from '../oracle/support/go.js';
import { EXECUTABLE } from '../support/cli.js';
import { Editor } from '../support/editor.js';

const [checkout, generator = installControllerGen('v0.18.0'), runs = '5'] = process.argv.slice(2);
if (!checkout) throw new Error('Give the path of a checkout.');
const root = resolve(checkout);
const TYPES = 'api/pkg/apis/projectcalico/v3/felixconfig.go';

const median = (values) => Math.round(values.toSorted((a, b) => a - b)[values.length >> 1]);

/** The shell's `times` gives the CPU time of all that it ran, which a busy machine distorts less. */
function timed(command) {
  const start = performance.now();
  const options = { cwd: join(root, 'api'), encoding: 'utf8', maxBuffer: Infinity };
  const { stdout, stderr } = spawnSync('sh', ['-c', '"$@"; times', 'sh', ...command], options);
  // Without Calico's patches the generator complains of numorstring, but it does all of the work.
  if (!stdout.includes('kind: FelixConfiguration')) throw new Error(stderr);
  const times = [
    ...stdout
      .trimEnd()
      .split('\n')
      .at(-1)
      .matchAll(/(\d+)m([\d.]+)s/g),
  ];
  const cpu = times.reduce((sum, [, minutes, seconds]) => sum + minutes * 60_000 + seconds * 1000, 0);
  return { wall: performance.now() - start, cpu };
}

const subjects = {
  'controller-gen': [generator, 'crd:allowDangerousTypes=true', 'paths=./pkg/apis/...', 'output:stdout'],
  'calico-lsp crd': [process.execPath, EXECUTABLE, 'crd', '--root', '.'],
};
// The first round warms the build cache.
const [, ...rounds] = Array.from({ length: Number(runs) + 1 }, () => Object.values(subjects).map(timed));
for (const [index, name] of Object.keys(subjects).entries()) {
  const [wall, cpu] = ['wall', 'cpu'].map((key) => median(rounds.map((round) => round[index][key])));
  console.log(`${name}: ${wall} ms, ${cpu} ms of CPU`);
}

const editor = await Editor.start(root);
await editor.open(TYPES);
const previews = [];
for (let edit = 0; edit < 30; edit++) {
  await editor.findings();
  const start = performance.now();
  await editor.replace(TYPES, '\n\t// ', `\n\t// ${edit} `);
  await editor.request('workspace/executeCommand', {
    command: 'calico.previewCrd',
    arguments: [{ kind: 'FelixConfiguration' }],
  });
  previews.push(performance.now() - start);
}
await editor.stop();
console.log(
  `edit to preview: median ${median(previews)} ms, best ${Math.round(Math.min(...previews))} ms, first ${Math.round(previews[0])} ms`,
);
