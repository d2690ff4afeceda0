// Usage: node --import tsx test/real/fields.js CHECKOUT [--count N] [--seed N] [--every N] [--type-check PROGRAM]
// Renames a seeded sample of fields in a clone, one after the other, and then back in the opposite order. No tree may
// have a new finding or a newly stale file, and each rename back must restore the tree from before it.
// PROGRAM is given the clone and the Go packages that mention an old or a new name. With --every, only each Nth tree
// and the last are checked, which hold the renames before them too.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, posix, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { finished, finishedLater } from '../../server/src/base/steps.js';
import { layersOfField } from '../../server/src/layers/fields/index.js';
import { fieldsDeclaredIn, kindFieldOf, labelOf, typeFilesOf } from '../../server/src/layers/fields/kind-field.js';
import { indexOf } from '../../server/src/layers/index.js';
import { openWorkspace } from '../../server/src/cli/open.js';
import { check, compareGenerated, fieldNamed, isRefusal, renameField } from '../../server/src/service/index.js';
import { Installation } from '../../server/src/workspace/installation.js';
import { placeAt } from '../../server/src/workspace/place.js';
import { writeChanges } from '../../server/src/workspace/write.js';
import { PROJECT } from '../support/workspace.js';

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: Object.fromEntries(['count', 'seed', 'every', 'type-check'].map((name) => [name, { type: 'string' }])),
});
const [count, every] = [Number(values.count ?? 40), Number(values.every ?? 1)];
const clone = realpathSync(mkdtempSync(join(tmpdir(), 'calico-lsp-')));
const git = (...args) =>
  execFileSync('git', args, { cwd: clone, encoding: 'utf8', stdio: 'pipe', maxBuffer: Infinity });
const installation = new Installation(PROJECT);
const { gofmt } = installation;

let state = Number(values.seed ?? 1);
const random = () => (state = (state * 48271) % 2147483647) / 2147483647;
const shuffled = (items) =>
  items
    .map((item) => [random(), item])
    .sort(([a], [b]) => a - b)
    .map(([, item]) => item);

/** A quarter each are named in CEL and have a Felix parameter, where there are that many. The rest go round the Kinds. */
function sampleOf(snapshot) {
  const index = indexOf(snapshot);
  const all = typeFilesOf(index).flatMap((file) =>
    fieldsDeclaredIn(file).flatMap((field) => kindFieldOf(index, { file, field }) ?? []),
  );
  const fields = shuffled(all.filter(({ jsonName, name }) => jsonName && !/^(Spec|Status)$/.test(name)));
  const files = [...typeFilesOf(index), ...snapshot.search('', '`config:"', (file) => file.isGo)];
  const chosen = [];
  const take = (most, isWanted) => {
    for (const field of fields)
      if (chosen.length < most && !chosen.some((each) => each.has(field.field)) && isWanted(field)) chosen.push(field);
  };
  const isIn = (id) => (field) => finished(layersOfField(field, files)).some(({ layer }) => layer.id === id);
  take(count / 4, isIn('cel-rule'));
  take(count / 2, isIn('felix-parameter'));
  for (let round = 1; round <= count; round++)
    take(count, ({ entries }) => chosen.filter((each) => each.entries[0] === entries[0]).length < round);
  return shuffled(chosen).map((field) => ({
    path: `${field.file.directory}.${labelOf(field)}`,
    name: field.name,
    jsonName: field.jsonName,
  }));
}

/** Counts by rule and file, since messages and lines hold the names. */
async function problemsIn(workspace) {
  const { diagnostics } = await finishedLater(check(workspace, { paths: [] }, gofmt));
  const { differences, left } = await finishedLater(compareGenerated(workspace.snapshot));
  const stale = new Set(
    [...differences, ...left].map((line) => `stale: ${line.replace(/^\S+:\d+: /, '').split(' ')[0]}`),
  );
  return [...diagnostics.map(({ code, file }) => `${code}: ${file.path}`), ...stale];
}

async function rename(workspace, path, newName, jsonName) {
  const request = { workspace, newName, jsonName, gofmt };
  const { changes, summary } = await finishedLater(renameField(fieldNamed(workspace.snapshot, path), request));
  writeChanges(workspace, changes);
  workspace.refresh(changes.paths);
  return summary;
}

function treeNow() {
  git('add', '--update');
  return git('write-tree').trim();
}

function typeErrorsAfter(names) {
  const files = git('grep', '-l', '-w', ...names.flatMap((name) => ['-e', name]), '--', '*.go')
    .trim()
    .split('\n');
  const packages = [...new Set(files.map((path) => `./${posix.dirname(path)}`))];
  const { status } = spawnSync(values['type-check'], [clone, ...packages], { stdio: 'inherit' });
  return status === 0 ? [] : [`the type check exits with ${status}`];
}

function report(line, faults) {
  console.log(
    [`${faults.length > 0 ? 'FAULT' : 'ok   '} ${line}`, ...faults.map((each) => `      ${each}`)].join('\n'),
  );
  if (faults.length > 0) process.exitCode = 1;
}

try {
  git('clone', '--shared', resolve(positionals[0]), '.');
  const workspace = await openWorkspace(installation, clone);
  const sample = sampleOf(workspace.snapshot);
  const done = [];
  let [known, unchecked] = [await problemsIn(workspace), []];
  for (const [index, field] of sample.entries()) {
    const [newName, tree] = [`${field.name}Renamed`, treeNow()];
    try {
      const { headline, details, review } = await rename(workspace, field.path, newName);
      const needsJsonName = details.some(({ text }) => text.startsWith('To rename it back'));
      done.push({ ...field, newName, tree, jsonName: needsJsonName ? field.jsonName : undefined });
      unchecked.push(field.name, newName);
      const unresolved = review.filter(({ reason }) => reason === 'unresolved').map(placeAt);
      report(`${headline} ${review.length} places listed; unresolved: ${unresolved.join(' ') || 'none'}`, []);
    } catch (error) {
      if (!isRefusal(error)) throw error;
      report(field.path, [`refused: ${error.message}`]);
    }
    if (unchecked.length === 0 || ((index + 1) % every > 0 && index + 1 < sample.length)) continue;
    if (values['type-check']) report(`type check after ${index + 1} renames`, typeErrorsAfter(unchecked));
    const problems = await problemsIn(workspace);
    const countOf = (list, problem) => list.filter((each) => each === problem).length;
    const added = [...new Set(problems)].filter((each) => countOf(problems, each) > countOf(known, each));
    report(`findings and generated files after ${index + 1} renames`, added);
    known = problems;
    unchecked = [];
  }
  for (const { path, name, newName, jsonName, tree } of done.reverse()) {
    await rename(workspace, path.replace(/\w+$/, newName), name, jsonName);
    const differing = git('diff', '--name-only', tree, treeNow()).split('\n').filter(Boolean);
    const [sampleDiff] = differing.map((each) => git('diff', '--unified=0', tree, '--', each).slice(0, 1200));
    report(`${newName} back to ${name}`, [
      ...differing.map((each) => `${each} is not restored`),
      ...(sampleDiff ? [sampleDiff] : []),
    ]);
    git('read-tree', '--reset', '-u', tree);
    workspace.refresh(differing);
  }
} finally {
  rmSync(clone, { recursive: true });
}
