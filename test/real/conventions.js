// Compares the conventions with kube-api-linter on one package, line by line.
// Usage: node --import tsx test/real/conventions.js CHECKOUT PACKAGE_DIRECTORY
import { readFileSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import { groupBy } from '../../server/src/base/group-by.js';
import { differencesOf, lintPackage } from '../oracle/support/kube-api-linter.js';
import { jsonOf } from '../support/cli.js';
import { LINTERS } from '../support/convention-cases.js';

const [checkout, directory] = process.argv.slice(2);
const root = resolve(checkout);
const rules = Object.keys(LINTERS).flatMap((code) => ['--rule', code]);
const { diagnostics } = jsonOf('check', root, resolve(root, directory), ...rules);
// Repeats of a finding are shown as its related places.
const ours = diagnostics.flatMap((each) => [each, ...each.related.map((place) => ({ ...place, code: each.code }))]);
const theirs = lintPackage(resolve(root, directory));

const placeOf = ({ path, file, line }) => {
  const name = path ?? relative(root, file);
  // A finding on a marker or a comment belongs to the field below it.
  const lines = readFileSync(resolve(root, name), 'utf8').split('\n');
  while (/^\s*\/\//.test(lines[line - 1])) line++;
  return `${name}:${line} ${lines[line - 1].trim().replace(/\s+/g, ' ')}`;
};
const [ourPlaces, theirPlaces] = [ours, theirs].map((all) => groupBy(all, placeOf));
const counts = { both: 0, onlyTheirs: 0, onlyOurs: 0 };
for (const place of new Set([...ourPlaces.keys(), ...theirPlaces.keys()])) {
  const codes = new Set(ourPlaces.get(place)?.map(({ code }) => code));
  const linters = new Set(theirPlaces.get(place)?.map(({ linter }) => linter));
  const { onlyTheirs, onlyOurs } = differencesOf(codes, linters);
  for (const name of [...onlyTheirs, ...onlyOurs]) console.log(`only ${name}: ${place}`);
  counts.both += linters.size - onlyTheirs.length;
  counts.onlyTheirs += onlyTheirs.length;
  counts.onlyOurs += onlyOurs.length;
}
console.log(counts);
