// Usage: node test/real/history.js CHECKOUT CASES.json
// Checks that each mistake from a repository's history is reported at its `parent` commit and gone at its `fix`.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { jsonOf } from '../support/cli.js';
import { onDisk } from '../support/workspace.js';

const [checkout, casesPath] = process.argv.slice(2);

function findingsAt(revision) {
  const root = onDisk({});
  const archive = execFileSync('git', ['-C', checkout, 'archive', revision], { maxBuffer: Infinity });
  execFileSync('tar', ['-x', '-C', root], { input: archive });
  return jsonOf('check', root).diagnostics;
}

for (const { parent, fix, kind, file, line, missingFrom, class: name } of JSON.parse(readFileSync(casesPath, 'utf8'))) {
  const remaining = findingsAt(fix).map(({ path, message }) => path + message);
  const isStillThere = ({ path, message }) =>
    remaining.includes(path + message) && remaining.splice(remaining.indexOf(path + message), 1);
  const isAboutCase = (found) =>
    missingFrom ? found.kind === kind : found.path === file && Math.abs(found.line - line) <= 2;
  const gone = findingsAt(parent).filter((found) => isAboutCase(found) && !isStillThere(found));
  console.log(`${gone.length > 0 ? 'reported' : 'MISSED  '} ${name} (${kind})`);
  for (const found of gone)
    console.log(`  ${found.path}:${found.line}: ${found.severity} ${found.code}: ${found.message}`);
}
