// Usage: node test/real/renames.js CHECKOUT RENAMES.json
// Makes each rename in a clone. Of its spans, as [path, offset, length], the text of a `gone` one must then be nowhere
// in that file, and the text of a `kept` one must still be there.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { calicoLsp } from '../support/cli.js';

const [checkout, casesPath] = process.argv.slice(2);
const clone = mkdtempSync(join(tmpdir(), 'calico-lsp-'));
const git = (args, input) => execFileSync('git', args, { cwd: clone, input, stdio: 'pipe' });
const read = (path) => readFileSync(join(clone, path), 'utf8');

function faultsOf({ from, to, gone, kept }) {
  const withTexts = (spans) => spans.map(([path, start, length]) => [path, read(path).slice(start, start + length)]);
  const [unwanted, wanted] = [gone, kept].map(withTexts);
  const { status, stdout, stderr } = calicoLsp(['rename', from, to, '--root', clone]);
  if (status !== 0) return [stderr.trim()];
  git(['apply', '--index'], stdout);
  const moves = new Map([...stdout.matchAll(/^rename from (.*)\nrename to (.*)/gm)].map((match) => match.slice(1)));
  const isThere = ([path, text]) => read(moves.get(path) ?? path).includes(text);
  const described = (fault, spans) => spans.map(([path, text]) => `${path} ${fault} ${JSON.stringify(text)}`);
  const lost = wanted.filter((span) => !isThere(span));
  return [...described('still has', unwanted.filter(isThere)), ...described('has lost', lost)];
}

try {
  git(['clone', '--shared', resolve(checkout), '.']);
  for (const rename of JSON.parse(readFileSync(casesPath, 'utf8'))) {
    const faults = faultsOf(rename);
    const spans = rename.gone.length + rename.kept.length;
    console.log([...faults, `${rename.from} to ${rename.to}: ${spans} spans, ${faults.length} wrong`].join('\n'));
    if (faults.length > 0) process.exitCode = 1;
    git(['reset', '--hard']);
  }
} finally {
  rmSync(clone, { recursive: true });
}
