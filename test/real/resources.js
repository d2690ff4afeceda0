// Usage: node test/real/resources.js CHECKOUT CRD_DIRECTORY [COUNT]
// Compares `check` with a real API server on generated custom resources of the CRDs in a directory of the checkout.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { ApiServer } from '../oracle/support/api-server.js';
import { generateResource } from '../oracle/support/generated-resources.js';
import { Random } from '../oracle/support/random.js';
import { jsonOf } from '../support/cli.js';
import { onDisk } from '../support/workspace.js';

const [checkout, directory, count = '2000'] = process.argv.slice(2);
const FOLDER = 'generated-resources';

const root = onDisk({});
execFileSync('git', ['clone', '--quiet', '--shared', checkout, root]);
mkdirSync(join(root, FOLDER));
const crds = readdirSync(join(root, directory))
  .filter((name) => name.endsWith('.yaml'))
  .map((name) => parse(readFileSync(join(root, directory, name), 'utf8')))
  .filter((document) => document?.kind === 'CustomResourceDefinition');
// A Kind with CEL rules gets three times the share.
const shares = crds.flatMap((crd) => Array(JSON.stringify(crd).includes('x-kubernetes-validations') ? 3 : 1).fill(crd));

const random = new Random();
const cases = Array.from({ length: Number(count) }, (_, n) => {
  const crd = shares[n % shares.length];
  const [path, text] = [`${FOLDER}/${n}.yaml`, JSON.stringify(generateResource(random, crd))];
  writeFileSync(join(root, path), text);
  return { crd, path, text };
});

const server = await ApiServer.start();
try {
  await Promise.all(crds.map((crd) => server.install(crd)));
  for (const each of cases) Object.assign(each, await server.admit(each.crd, each.text));
} finally {
  await server.stop();
}

const { diagnostics } = jsonOf(
  'check',
  root,
  '--rule',
  'invalid-resource',
  ...cases.map(({ path }) => join(root, path)),
);
const totals = { accepted: 0, refused: 0, 'refused for CEL alone': 0, disagreements: 0 };
for (const { path, text, accepted, causes } of cases) {
  const errors = diagnostics.filter((found) => found.path === path && found.severity === 'error');
  totals[accepted ? 'accepted' : 'refused']++;
  if (!accepted && errors.length > 0 && errors.every(({ message }) => message.includes('CEL rule')))
    totals['refused for CEL alone']++;
  if (accepted === (errors.length === 0)) continue;
  totals.disagreements++;
  const reason = accepted
    ? `FALSE ALARM ${errors[0].message}`
    : `MISSED ${causes.map(({ field, message }) => `${field}: ${message}`).join('; ')}`;
  console.log(`${reason}\n  ${text}`);
}
console.log(totals);
process.exitCode = Number(totals.disagreements > 0);
