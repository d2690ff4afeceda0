import assert from 'node:assert/strict';
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { refuseUnchecked } from '../../server/src/cli/unchecked.js';
import { diagnose } from '../../server/src/rules/diagnose.js';
import { snapshotAt } from '../../server/src/workspace/revision.js';
import { workspaceAt } from '../../server/src/service/engine.js';
import { plain } from '../support/analysis.js';
import { calicoLsp } from '../support/cli.js';
import { git } from '../support/git.js';
import { layoutExample, onDisk, writeFiles } from '../support/workspace.js';

const PROJECT = layoutExample('kubebuilder');
const OVEN = 'apiVersion: bakery.example.com/v1\nkind: Oven\nmetadata:\n  name: a\nbogus: 1\n';
const OVEN_JSON = JSON.stringify(
  { apiVersion: 'bakery.example.com/v1', kind: 'Oven', metadata: { name: 'a' }, bogus: 1 },
  null,
  '\t',
);

/** The findings in the added files, as `severity code`. */
function check(files, ...named) {
  const workspace = workspaceAt(onDisk({ ...PROJECT, ...files }));
  for (const path of named) workspace.name(path);
  return diagnose(workspace.snapshot)
    .map(plain)
    .filter(({ path }) => path in files)
    .map(({ severity, code }) => `${severity} ${code}`);
}

function committed(files) {
  const root = onDisk(files);
  git(root, 'init', '-q');
  git(root, 'add', '-f', '.');
  git(root, 'commit', '-qm', 'Start');
  return root;
}

const listed = (root) => workspaceAt(root).snapshot.files.map(({ path }) => path);

function withoutGit(call) {
  const { PATH } = process.env;
  process.env.PATH = '';
  try {
    return call();
  } finally {
    process.env.PATH = PATH;
  }
}

describe('a named file', () => {
  it('is refused if it is excluded or a test', () => {
    const workspace = workspaceAt(
      onDisk({ '.calico-lsp.yaml': 'exclude: [old]', 'old/a.go': '', 'b/a_test.go': '', 'b/a.go': '' }),
    );
    for (const path of ['old', 'old/a.go', 'b/a_test.go'])
      assert.throws(() => refuseUnchecked(workspace, ['b', path]), /cannot be checked, since/);
    assert.equal(refuseUnchecked(workspace, ['b', 'b/a.go']), undefined);
  });

  const places = ['.github/a.yaml', '_out/a.yaml', 'vendor/x/a.yaml', 'ignored/a.yaml', '.a.yaml', 'A.YAML', 'a.Yml'];
  for (const path of [...places, 'a.json', 'A.JSON']) {
    it(`is checked at ${path}`, () => {
      const files = { '.gitignore': 'ignored/', [path]: /json/i.test(path) ? OVEN_JSON : OVEN };
      assert.ok(check(files, path).includes('warning pruned-field'));
    });
  }

  for (const path of ['.deploy/a.yaml', 'ignored/deep/a.yaml', 'deploy/a.json']) {
    it(`is checked at ${path} when its top directory is named`, () => {
      const files = { '.gitignore': 'ignored/', [path]: OVEN_JSON };
      assert.ok(check(files, path.split('/')[0]).includes('warning pruned-field'));
    });
  }

  it('brings in its package, if it is Go', () => {
    const workspace = workspaceAt(onDisk({ '_old/a.go': '', '_old/b.go': '' }));
    workspace.name('_old/a.go');
    assert.equal(workspace.snapshot.filesIn('_old').length, 2);
  });

  it('is refused in a format that nothing checks', () => {
    const { status, stderr } = calicoLsp(['check', 'oven.txt'], { cwd: onDisk({ ...PROJECT, 'oven.txt': OVEN }) });
    assert.equal(status, 2);
    assert.match(stderr, /oven\.txt cannot be checked/);
  });

  it('fails the command from a hidden directory', () => {
    assert.equal(calicoLsp(['check', '.x/a.json'], { cwd: onDisk({ ...PROJECT, '.x/a.json': OVEN_JSON }) }).status, 1);
  });
});

describe("an object of the repository's own apiVersion", () => {
  it('is an error in the wrong letter case, named or not', () => {
    assert.deepEqual(check({ 'a.yaml': OVEN.replace('Oven', 'oven') }), ['error invalid-resource']);
    assert.deepEqual(check({ 'a.yaml': OVEN.replace('/v1', '/V1') }, 'a.yaml'), ['error invalid-resource']);
  });

  it('is said to be unchecked if no type declares its Kind', () => {
    assert.deepEqual(check({ 'a.yaml': OVEN.replace('Oven', 'Stove') }, 'a.yaml'), ['info invalid-resource']);
  });

  it("is not confused with another group's Kind of a like name", () => {
    assert.deepEqual(check({ 'a.yaml': OVEN.replace('Oven', 'OVEN').replace('bakery', 'other') }, 'a.yaml'), []);
  });
});

describe('a file that cannot be read', () => {
  const broken = {
    'a manifest in UTF-16': [{ 'role.yaml': Buffer.from(`\ufeff${OVEN}`, 'utf16le') }],
    'a go.mod': [{ 'x/go.mod': Buffer.from('module caf\xe9', 'latin1') }],
    'a Makefile that runs controller-gen': [{ Makefile: Buffer.from('# caf\xe9\n\tcontroller-gen crd', 'latin1') }],
    'a named role': [{ 'a.yaml': 'apiVersion: v1\nkind: Role\nrules: [a\n' }, 'a.yaml'],
    'a named CRD': [{ 'a.yaml': 'apiVersion: v1\nkind: CustomResourceDefinition\nspec: [a\n' }, 'a.yaml'],
    'named JSON': [{ 'a.json': OVEN_JSON.slice(0, -1) }, 'a.json'],
  };
  for (const [name, task] of Object.entries(broken))
    it(`is reported: ${name}`, () => assert.deepEqual(check(...task), ['warning unparsable-file']));

  it('is noted: a named template that is no YAML', () => {
    assert.deepEqual(check({ 'a.yaml': `${OVEN}spec: [{{ .a }}\n` }, 'a.yaml'), ['info unparsable-file']);
    assert.deepEqual(check({ 'a.yaml': `${OVEN}{% if a %}\nspec: [\n` }, 'a.yaml'), ['info unparsable-file']);
  });
});

describe('the files of a git checkout', () => {
  it('are those tracked and on disk, whatever the patterns, and those not ignored', () => {
    const root = committed({ '.gitignore': 'gen/\n*.pb.go', 'gen/x/a.go': '', 'a.pb.go': '', 'gone.go': '' });
    writeFiles(root, { 'gen/x/b.go': '', 'gen/y/a.go': '', 'b.pb.go': '', 'new.go': '' });
    rmSync(join(root, 'gone.go'));
    assert.deepEqual(listed(root), ['a.pb.go', 'gen/x/a.go', 'new.go']);
  });

  it('follow the index when a file changes', () => {
    const root = committed({ '.gitignore': '*.pb.go', 'a.pb.go': '' });
    const workspace = workspaceAt(root);
    git(writeFiles(root, { 'b.pb.go': '' }), 'add', '-f', 'b.pb.go');
    workspace.refresh(['b.pb.go']);
    assert.ok(workspace.snapshot.file('b.pb.go'));
  });

  it("leave out what the excludes file and a linked worktree's info/exclude match", () => {
    const main = committed({ 'a.go': '' });
    const linked = join(onDisk({}), 'linked');
    git(main, 'worktree', 'add', '-q', linked);
    git(main, 'config', 'core.excludesFile', join(onDisk({ ignore: 'mine.go' }), 'ignore'));
    writeFiles(main, { '.git/info/exclude': 'scratch/' });
    assert.deepEqual(listed(writeFiles(linked, { 'mine.go': '', 'scratch/a.go': '' })), ['a.go']);
  });

  it("follow an inner checkout's own patterns and index", () => {
    const root = committed({ '.gitignore': '*.pb.go' });
    const inner = writeFiles(join(root, 'sub'), { '.gitignore': 'gen', 'gen/a.go': '', 'gen/b.go': '', 'a.pb.go': '' });
    git(inner, 'init', '-q');
    git(inner, 'add', '-f', 'gen/a.go');
    assert.deepEqual(listed(root), ['sub/a.pb.go', 'sub/gen/a.go']);
  });

  it('make check refuse where a sparse checkout leaves them out', () => {
    const root = committed({ 'a/a.go': '', 'b/b.go': '', 'b/README.md': '' });
    git(root, 'sparse-checkout', 'set', 'a');
    const workspace = workspaceAt(root);
    for (const run of [(call) => call(), withoutGit])
      assert.throws(() => run(() => refuseUnchecked(workspace, ['a'])), /lacks 1 file .*b\/b\.go/);
    assert.equal(refuseUnchecked(workspaceAt(writeFiles(root, { '.calico-lsp.yaml': 'exclude: [b]' })), []), undefined);
  });

  it('are the same without git, in each format of the index', () => {
    const long = `gen/${'x'.repeat(150)}/é.go`;
    const root = committed({ '.gitignore': 'gen/\n*.pb.go', [long]: '', 'gen/y/a.go': '', 'a.pb.go': '' });
    const linked = join(onDisk({}), 'linked');
    git(root, 'worktree', 'add', '-q', linked);
    writeFiles(root, { 'gen/y/b.go': '', 'b.pb.go': '' });
    const tracked = ['a.pb.go', long, 'gen/y/a.go'];
    assert.deepEqual(
      withoutGit(() => listed(linked)),
      tracked,
    );
    for (const format of ['--index-version=2', '--index-version=4', '--split-index']) {
      git(root, 'update-index', format);
      assert.deepEqual(
        withoutGit(() => listed(root)),
        tracked,
        format,
      );
    }
  });

  it('are listed without running its file monitor or filters', () => {
    const root = committed({ '.gitignore': 'a.go', '.gitattributes': '* filter=mark', 'a.go': '' });
    for (const key of ['core.fsmonitor', 'filter.mark.clean']) git(root, 'config', key, 'touch ran #');
    assert.deepEqual(listed(writeFiles(root, { 'a.go': 'edited' })), ['a.go']);
    assert.equal(existsSync(join(root, 'ran')), false);
  });

  it('include documents on demand, now and at a revision', () => {
    const workspace = workspaceAt(committed({ 'docs/a.md': 'old' }));
    assert.equal(workspace.snapshot.anyFile('docs/a.md').text, 'old');
    writeFiles(workspace.root, { 'docs/a.md': 'new' });
    workspace.refresh(['docs/a.md']);
    assert.equal(workspace.snapshot.anyFile('docs/a.md').text, 'new');
    assert.equal(snapshotAt(workspace, 'HEAD').anyFile('docs/a.md').text, 'old');
    assert.deepEqual(workspace.snapshot.files, []);
  });
});
