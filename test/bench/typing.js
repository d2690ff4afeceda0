// Usage: node test/bench/typing.js CHECKOUT [SAMPLES]
// Times requests through the real server, as an editor sees them, in the largest hand-written API file.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { jsonOf } from '../support/cli.js';
import { CURSOR, Editor } from '../support/editor.js';
import { RICH_CLIENT } from '../support/typing.js';

const [checkout, samples = '200'] = process.argv.slice(2);
if (!checkout) throw new Error('Give the path of a checkout.');
const root = resolve(checkout);
const COLD_STARTS = 7;

const [{ path, text, name }] = jsonOf('kinds', root)
  .kinds.map((kind) => ({ ...kind, text: readFileSync(join(root, kind.path), 'utf8') }))
  .filter((file) => !/^\/\/ Code generated/m.test(file.text))
  .sort((a, b) => b.text.length - a.text.length);

const markers = [...text.matchAll(/\/\/ \+.+/g)];
const anchor = markers.findLast(([line]) => line.includes('kubebuilder:validation:')) ?? markers.at(-1);
const TYPED = '+kubebuilder:validation:MaxLength=';
const rows = {};

async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

async function measure(title, count, sample) {
  const times = [];
  for (let index = 0; index < count; index++) times.push(await sample(index));
  times.sort((a, b) => a - b);
  const percentile = (share) => Number(times[Math.ceil(times.length * share) - 1].toFixed(1));
  rows[title] = { 'p50 ms': percentile(0.5), 'p95 ms': percentile(0.95) };
}

async function startEditor() {
  const editor = await Editor.start(root, { capabilities: RICH_CLIENT });
  await editor.open(path);
  return editor;
}

function at(editor, offset) {
  return { textDocument: { uri: editor.uriOf(path) }, position: editor.document(path).positionAt(offset) };
}

/** Goes through the file's markers, and along each: names, arguments and values. */
function inMarker(index) {
  const { 0: line, index: start } = markers[index % markers.length];
  return start + '// +'.length + ((index * 7) % (line.length - '// +'.length));
}

await measure('node -e 0', COLD_STARTS, () => timed(() => spawnSync(process.execPath, ['-e', '0'])));
await measure('start to first marker hover', COLD_STARTS, async () => {
  let editor;
  const time = await timed(async () => {
    editor = await startEditor();
    const hover = await editor.request('textDocument/hover', at(editor, anchor.index + '// +'.length));
    if (!hover) throw new Error('The marker has no hover.');
  });
  await editor.stop();
  return time;
});

const editor = await startEditor();
await editor.findings();
const timeRequest = (method, parameters) => timed(() => editor.request(`textDocument/${method}`, parameters));
for (const method of ['hover', 'completion'])
  await measure(method, samples, (index) => timeRequest(method, at(editor, inMarker(index))));
await measure('definition', samples, () => timeRequest('definition', editor.at(path, `type ${CURSOR}${name} struct`)));

// A marker is typed key by key, over and over, on a new line above another.
await editor.open(path, `${text.slice(0, anchor.index)}// +\n\t${text.slice(anchor.index)}`);
let typed = '+';
async function typeKey() {
  const before = typed;
  typed = TYPED.slice(0, (typed.length % TYPED.length) + 1);
  const following = `\n\t${text.slice(anchor.index, anchor.index + 200)}`;
  await editor.replace(path, `// ${before}${following}`, `// ${typed}${following}`);
}

async function afterEdit(request) {
  await editor.request('calico/settled');
  return timed(() => typeKey().then(request));
}

const cursor = () => anchor.index + '// '.length + typed.length;
await measure('edit to diagnostics of the file', samples, () => afterEdit(() => editor.nextDiagnostics(path)));
await measure('edit to diagnostics of all files', samples, () => afterEdit(() => editor.request('calico/settled')));
await measure('hover straight after an edit', samples, () =>
  afterEdit(() => editor.request('textDocument/hover', at(editor, cursor() + '\n\t// +'.length))),
);
await measure('completion straight after an edit', samples, () =>
  afterEdit(() => editor.request('textDocument/completion', at(editor, cursor()))),
);
await editor.stop();

console.log(`${path}: ${Math.round(text.length / 1000)} kB, ${markers.length} markers`);
console.table(rows);
