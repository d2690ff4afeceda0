// Usage: node --import tsx test/real/sweep.js CHECKOUT [PATTERN OF LAYER IDS]
// Nothing in the checkout is changed: the edits are laid over it in memory.
import { realpathSync } from 'node:fs';
import { workspaceAt } from '../../server/src/service/engine.js';
import { sweep } from '../support/sweep.js';

const counts = { removed: {}, misspelt: {} };
for (const { kind, layer, what, verdict, added } of sweep(
  workspaceAt(realpathSync(process.argv[2])).snapshot,
  new RegExp(process.argv[3] ?? ''),
)) {
  counts[what][verdict] = (counts[what][verdict] ?? 0) + 1;
  if (verdict === 'one finding') continue;
  process.exitCode = 1;
  console.log(
    [`${verdict}: ${kind}, ${layer} ${what}`, ...added.map(({ code, message }) => `  ${code}: ${message}`)].join('\n'),
  );
}
console.table(counts);
