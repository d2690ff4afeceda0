// Usage: node --import tsx test/real/deepcopy.js CHECKOUT…
// Writes every deepcopy file of each checkout anew, in memory, and compares it with the committed one.
import { resolve } from 'node:path';
import { createPatch } from 'diff';
import { deepCopies } from '../../server/src/generate/deepcopy/index.js';
import { statesOf } from '../../server/src/generate/engine.js';
import { workspaceAt } from '../../server/src/service/engine.js';
import { loadGoParser } from '../../server/src/syntax/go/parser.js';
import { Installation } from '../../server/src/workspace/installation.js';
import { PROJECT } from '../support/workspace.js';

await loadGoParser(new Installation(PROJECT).wasm);

const totals = { files: 0, equal: 0, functions: 0, uncertain: 0, different: 0, touched: 0 };
for (const root of process.argv.slice(2)) {
  const snapshot = workspaceAt(resolve(root)).snapshot;
  const outputs = deepCopies.outputsOf(snapshot);
  for (const { path, produce } of outputs) {
    const [committed = '', product] = [snapshot.file(path)?.text, produce(snapshot)];
    const verdict = product === committed ? 'equal' : product?.cause ? 'uncertain' : 'different';
    totals.files++;
    totals[verdict]++;
    if (verdict === 'equal') totals.functions += committed.match(/^func /gm)?.length ?? 0;
    else console.log(`${verdict} ${root}/${path}: ${product?.cause ?? excerpt(committed, product ?? '')}`);
  }
  for (const { path, status, results } of await statesOf(snapshot, outputs)) {
    if (status === 'current') continue;
    totals.touched++;
    console.log(`${status} ${root}/${path}: ${results[0].cause ?? results[0].differences[0].clause}`);
  }
}
console.log(totals);
process.exitCode = totals.touched > 0 ? 1 : 0;

function excerpt(before, after) {
  return ['', ...createPatch('', before, after, '', '', { context: 1 }).split('\n').slice(4, 18)].join('\n');
}
