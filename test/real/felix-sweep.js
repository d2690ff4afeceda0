// Usage: node --import tsx test/real/felix-sweep.js CHECKOUT [PATTERN OF SLIPS]
// Nothing in the checkout is changed: the edits are laid over it in memory.
import { realpathSync } from 'node:fs';
import { workspaceAt } from '../../server/src/service/engine.js';
import '../support/analysis.js';
import { felixSweep } from '../support/felix-sweep.js';

const counts = {};
const { snapshot } = workspaceAt(realpathSync(process.argv[2]));
for (const { name, slip, added, isRight } of felixSweep(snapshot, new RegExp(process.argv[3] ?? ''))) {
  counts[slip] ??= { 'one finding': 0, other: 0 };
  counts[slip][isRight ? 'one finding' : 'other']++;
  if (isRight) continue;
  process.exitCode = 1;
  console.log([`${name}, ${slip}`, ...added.map(({ code, message }) => `  ${code}: ${message}`)].join('\n'));
}
console.table(counts);
