// Usage: node test/real/gate.js CHECKOUT DIRECTORY [COMMIT…]
// Runs `check --base PARENT` on the last 45 merged changes of a directory, or on the given commits, and prints what fails.
import { execFileSync } from 'node:child_process';
import { resolve } from 'node:path';
import { calicoLsp } from '../support/cli.js';
import { onDisk } from '../support/workspace.js';

const COUNT = 45;
const [checkout, directory, ...given] = process.argv.slice(2);
const clone = onDisk({});
const git = (args, input) => execFileSync('git', args, { cwd: clone, input, encoding: 'utf8' }).trim();
const linesOf = (...args) => git(args).split('\n').filter(Boolean);

git(['clone', '--quiet', '--shared', '--no-checkout', resolve(checkout), '.']);
const commits = given.length > 0 ? given : linesOf('rev-list', '--first-parent', `-${COUNT}`, 'HEAD', '--', directory);
const tags = linesOf('for-each-ref', '--format=%(creatordate:unix) %(refname) %(objectname)', 'refs/tags');

/** A change must be judged by the releases that there were when it was merged. */
function keepTagsUntil(time) {
  const updates = tags
    .map((line) => line.split(' '))
    .map(([made, ref, id]) => (Number(made) <= time ? `update ${ref} ${id}\n` : `delete ${ref}\n`));
  git(['update-ref', '--stdin'], updates.join(''));
}

let failed = 0;
for (const commit of commits) {
  git(['checkout', '--quiet', '--force', '--detach', commit]);
  keepTagsUntil(Number(git(['log', '-1', '--format=%ct'])));
  const { status, stdout, stderr } = calicoLsp(['check', '--root', clone, '--base', 'HEAD^', '--format', 'json']);
  console.log(status === 0 ? 'passes' : 'FAILS ', git(['log', '-1', '--abbrev=10', '--format=%h %s']));
  if (status === 0) continue;
  failed++;
  if (status !== 1) console.log(`  ${stderr.trim()}`);
  for (const { path, line, severity, code, message } of status === 1 ? JSON.parse(stdout).diagnostics : [])
    if (severity === 'error' || severity === 'warning') console.log(`  ${path}:${line}: ${code}: ${message}`);
}
console.log(`${failed} of ${commits.length} fail.`);
