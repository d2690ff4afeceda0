// Usage: node test/bench/rename.js CHECKOUT KIND...
// Times the planning of each rename in an indexed server, and the hovers and completions that are sent meanwhile.
import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { jsonOf } from '../support/cli.js';
import { Editor } from '../support/editor.js';

const PAUSE_MS = 10;

const [checkout, ...names] = process.argv.slice(2);
if (!checkout) throw new Error('Give the path of a checkout.');
const root = resolve(checkout);
const { kinds } = jsonOf('kinds', root);

async function timed(request) {
  const start = performance.now();
  await request;
  return Math.round(performance.now() - start);
}

async function measure(kind) {
  const { path } = kinds.find(({ name }) => name === kind);
  const capabilities = { workspace: { workspaceEdit: { documentChanges: true, resourceOperations: ['rename'] } } };
  const editor = await Editor.start(root, { capabilities });
  await editor.open(path);
  await editor.findings();
  const ask = (turn) => editor.ask(turn % 2 ? 'hover' : 'completion', path, '// +k8s:‸');
  await Promise.all([0, 1].map(ask));

  let isPlanning = true;
  const command = { command: 'calico.renameKind', arguments: [{ kind, newName: 'RenamedThing', apply: false }] };
  const planning = timed(editor.request('workspace/executeCommand', command)).finally(() => (isPlanning = false));
  // Sent by the clock, so that a stall counts for as many requests as it holds up.
  const answers = [];
  for (; isPlanning; await sleep(PAUSE_MS)) answers.push(timed(ask(answers.length)));
  const times = (await Promise.all(answers)).sort((a, b) => a - b);
  await editor.stop();
  const at = (part) => times[Math.ceil(part * times.length) - 1];
  return { 'plan ms': await planning, requests: times.length, median: at(0.5), '95th': at(0.95), slowest: at(1) };
}

const rows = {};
for (const name of names) rows[name] = await measure(name);
console.table(rows);
