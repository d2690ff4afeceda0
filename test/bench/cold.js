// Usage: node test/bench/cold.js CHECKOUT [RUNS [KIND...]]
// Times whole commands from a cold process, in turn with the parse-all baseline, and prints the medians.
// A rename is timed for each Kind given, up to its printed diff.
import { spawnSync } from 'node:child_process';
import { join, resolve } from 'node:path';
import { EXECUTABLE } from '../support/cli.js';
import { Editor } from '../support/editor.js';

const [checkout, runs = '5', ...kindsToRename] = process.argv.slice(2);
if (!checkout) throw new Error('Give the path of a checkout.');
const root = resolve(checkout);

const REPORT_MEMORY = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';

function command(...args) {
  const start = performance.now();
  const { status, stderr } = spawnSync(
    process.execPath,
    ['--import', REPORT_MEMORY, EXECUTABLE, ...args, '--root', root],
    { encoding: 'utf8', maxBuffer: Infinity },
  );
  if (status > 1) throw new Error(stderr);
  return { milliseconds: performance.now() - start, megabytes: Number(stderr.trim().split('\n').at(-1)) / 1024 };
}

async function firstDiagnostics() {
  const start = performance.now();
  const editor = await Editor.start(root);
  await editor.findings();
  const milliseconds = performance.now() - start;
  await editor.stop();
  return { milliseconds };
}

const subjects = {
  'parse-all baseline': () =>
    JSON.parse(spawnSync(process.execPath, [join(import.meta.dirname, 'parse-all.js'), root]).stdout),
  check: () => command('check'),
  kinds: () => command('kinds'),
  'LSP, start to all diagnostics': firstDiagnostics,
  ...Object.fromEntries(kindsToRename.map((kind) => [`rename ${kind}`, () => command('rename', kind, 'RenamedThing')])),
};

const samples = Object.fromEntries(Object.keys(subjects).map((name) => [name, []]));
for (let run = 0; run < Number(runs); run++) {
  for (const [name, measure] of Object.entries(subjects)) samples[name].push(await measure());
}

const median = (name) => samples[name].map((sample) => sample.milliseconds).sort((a, b) => a - b)[Math.floor(runs / 2)];
const rowOf = (name) => {
  const peak = Math.max(...samples[name].map((sample) => sample.megabytes));
  return {
    ms: Math.round(median(name)),
    'of the baseline': Number((median(name) / median('parse-all baseline')).toFixed(2)),
    ...(peak && { 'peak MB': Math.round(peak) }),
  };
};
console.table(Object.fromEntries(Object.keys(subjects).map((name) => [name, rowOf(name)])));
