// Usage: node --import tsx test/real/clients.js CHECKOUT…
// The committed clients must be current. Each Kind's files are then made from a sibling's, in memory, and compared.
import { resolve } from 'node:path';
import { createPatch } from 'diff';
import { homesOf } from '../../server/src/generate/clients/committed.js';
import { clients } from '../../server/src/generate/clients/index.js';
import { filesFrom, modelFor } from '../../server/src/generate/clients/kind-files.js';
import { clientsIn } from '../../server/src/generate/clients/shapes.js';
import { statesOf } from '../../server/src/generate/engine.js';
import { projectOf } from '../../server/src/go/project.js';
import { workspaceAt } from '../../server/src/service/engine.js';
import { loadGoParser } from '../../server/src/syntax/go/parser.js';
import { Installation } from '../../server/src/workspace/installation.js';
import { PROJECT } from '../support/workspace.js';

await loadGoParser(new Installation(PROJECT).wasm);

const totals = { files: 0, touched: 0, equal: 0, different: 0, withoutSibling: 0 };
for (const root of process.argv.slice(2)) {
  const { snapshot } = workspaceAt(resolve(root));
  for (const { path, status, results } of await statesOf(snapshot, clients.outputsOf(snapshot))) {
    totals.files++;
    if (status === 'current') continue;
    totals.touched++;
    console.log(`${status} ${root}/${path}: ${results.map((each) => each.cause ?? each.differences?.[0].clause)}`);
  }
  const project = projectOf(snapshot);
  for (const home of [...homesOf(project).values()].flat())
    for (const client of clientsIn(project, home.api)) compare(snapshot, home, client);
}
console.log(totals);
process.exitCode = totals.touched + totals.different > 0 ? 1 : 0;

function compare(snapshot, home, client) {
  const own = home.kinds.find(({ name }) => name === client.name);
  if (!own) return;
  const kind = { ...client, plural: own.plural, resource: client.resource ?? own.plural.toLowerCase() };
  const others = { ...home, kinds: home.kinds.filter((each) => each !== own) };
  const model = modelFor(snapshot, others, kind);
  if (!model) totals.withoutSibling++;
  for (const [path, text] of model ? filesFrom(snapshot, others, model, kind) : []) {
    const committed = snapshot.file(path)?.text ?? '';
    totals[text === committed ? 'equal' : 'different']++;
    if (text !== committed) console.log(createPatch(path, committed, text, '', '', { context: 0 }).slice(0, 700));
  }
}
