// Usage: node test/real/kinds.js CHECKOUT KINDS.json
// Compares `kinds` with a list of Kinds, each with its scope, its plural and the `path:line` of its sites by layer.
import { readFileSync } from 'node:fs';
import { jsonOf } from '../support/cli.js';

const [checkout, expectedPath] = process.argv.slice(2);
const { kinds } = jsonOf('kinds', checkout);
const expected = JSON.parse(readFileSync(expectedPath, 'utf8'));

const differences = expected.flatMap(({ kind: name, file, scope, plural, layers }) => {
  const kind = kinds.find((each) => each.name === name && each.path === file);
  if (kind?.scope !== scope || kind.plural !== plural) return `${name}: not found as ${scope} ${plural}`;
  const found = new Set(kind.layers.flatMap(({ sites }) => sites.map(({ path, line }) => `${path}:${line}`)));
  return Object.entries(layers).flatMap(([layer, sites]) =>
    sites.filter((site) => !found.has(site)).map((site) => `${name}: ${layer} ${site}`),
  );
});
const sites = expected.flatMap(({ layers }) => Object.values(layers).flat());
console.log(
  [...differences, `${expected.length} Kinds, ${sites.length} sites, ${differences.length} not found`].join('\n'),
);
process.exitCode = differences.length > 0 ? 1 : 0;
