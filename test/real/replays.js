// Usage: node test/real/replays.js CHECKOUT REPLAYS.json [--only COMMIT]... [--paths REGEX] [--clone DIR] [--diff]
// For each `{ commit, parent, generated, unjudged }`: takes the commit's hand-written files into its parent, runs
// `generate --write`, and compares the tree with the commit, which may be stale itself.
// `--diff` shows what we wrote as added lines. `--clone` keeps the clone, and reuses it the next time.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { calicoLsp } from '../support/cli.js';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    only: { type: 'string', multiple: true },
    paths: { type: 'string', default: '' },
    clone: { type: 'string' },
    diff: { type: 'boolean' },
  },
});
if (positionals.length !== 2) {
  console.error(
    'Usage: node test/real/replays.js CHECKOUT REPLAYS.json [--only COMMIT]... [--paths REGEX] [--clone DIR] [--diff]',
  );
  process.exit(2);
}
const [checkout, list] = positionals;
const root = resolve(values.clone ?? mkdtempSync(join(tmpdir(), 'calico-lsp-')));

const git = (...args) =>
  execFileSync('git', ['--literal-pathspecs', ...args], { cwd: root, encoding: 'utf8', maxBuffer: Infinity });
const changed = (...args) =>
  git('diff', '--name-only', '--no-renames', '-z', ...args)
    .split('\0')
    .filter(Boolean);

function replay({ commit, parent, generated, unjudged = [] }) {
  git('checkout', '--quiet', '--force', '--detach', parent);
  git('clean', '--quiet', '--force', '-d');
  const byHand = changed(parent, commit).filter((path) => !generated.includes(path));
  if (byHand.length > 0) git('restore', '--source', commit, '--staged', '--worktree', '--', ...byHand);
  const { status, stderr } = calicoLsp(['generate', '--write', '--root', root]);
  git('add', '--all', '--intent-to-add');

  const isJudged = (path) => new RegExp(values.paths).test(path) && !unjudged.some((each) => path.startsWith(each));
  const [written, different] = [changed(), changed(commit)].map((paths) => paths.filter(isJudged));
  const left = different.filter((path) => !written.includes(path));
  const named = [...stderr.matchAll(/^(\S+) was (?:left alone|updated only in part)/gm)].map(([, path]) => path);
  return {
    status,
    stderr,
    right: written.filter((path) => !different.includes(path)),
    wrong: written.filter((path) => different.includes(path)),
    left: left.filter((path) => stderr.includes(path)),
    missed: left.filter((path) => !stderr.includes(path)),
    needless: named.filter((path) => isJudged(path) && !different.includes(path)),
  };
}

const replays = JSON.parse(readFileSync(list, 'utf8')).filter(
  ({ commit }) => values.only?.some((start) => commit.startsWith(start)) ?? true,
);
const totals = { equal: 0, right: 0, wrong: 0 };
try {
  mkdirSync(root, { recursive: true });
  if (!existsSync(join(root, '.git'))) git('clone', '--quiet', '--shared', '--no-checkout', resolve(checkout), '.');
  for (const each of replays) {
    const { status, stderr, right, wrong, left, missed, needless } = replay(each);
    const isEqual = wrong.length + left.length + missed.length === 0;
    const verdict = isEqual ? 'equal' : wrong.length > 0 ? 'WRONG' : 'short';
    console.log(`${verdict} ${each.commit.slice(0, 8)}: ${right.length} right, exit ${status}`);
    const groups = { 'wrongly written': wrong, left, 'left in silence': missed, 'named needlessly': needless };
    for (const [label, paths] of Object.entries(groups)) for (const path of paths) console.log(`  ${label}: ${path}`);
    if (status === 2 || values.diff) console.log(stderr.trimEnd().replace(/^/gm, '  | '));
    if (values.diff && wrong.length > 0) console.log(git('diff', each.commit, '--', ...wrong));
    totals.equal += isEqual;
    totals.right += right.length;
    totals.wrong += wrong.length;
  }
} finally {
  if (!values.clone) rmSync(root, { recursive: true });
}
console.log(`${totals.equal} of ${replays.length} trees equal; ${totals.right} files right, ${totals.wrong} wrong.`);
process.exitCode = totals.wrong > 0 ? 1 : 0;
