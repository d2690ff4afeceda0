import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs, { mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { join } from 'node:path';
import { mock } from 'node:test';
import { diagnose } from '../../server/src/rules/diagnose.js';
import { Watcher } from '../../server/src/workspace/watcher.js';
import { workspaceAt } from '../../server/src/service/engine.js';
import { plain } from '../support/analysis.js';
import { calicoLsp, jsonOf } from '../support/cli.js';
import { Editor } from '../support/editor.js';
import { git } from '../support/git.js';
import { edited, example, onDisk, pathOf, writeFiles } from '../support/workspace.js';
import { kiln, markedField, MISSPELT } from './support/kiln.js';

const broken = edited(example, ['model/resource.go', /.*registerResourceInfo\[apiv3.Beacon\].*\n/]);
const MISSING = [`${pathOf(example, 'v3/beacon.go')} missing-layer`];
const brief = (findings) => findings.map(({ path, code }) => `${path} ${code}`);
const checkFrom = (cwd, ...args) =>
  brief(JSON.parse(calicoLsp(['check', '--format', 'json', ...args], { cwd }).stdout).diagnostics);

/** Stands in for one function of the file system, since the tests may run as a user who can read anything. */
function failing(name, code, isAffected) {
  const real = fs[name];
  mock.method(fs, name, (path, ...rest) => {
    if (isAffected(String(path))) throw Object.assign(new Error(code), { code });
    return real(path, ...rest);
  });
  syncBuiltinESMExports();
}

describe('a workspace as it comes', () => {
  afterEach(() => {
    mock.reset();
    syncBuiltinESMExports();
  });

  it('is found from a subdirectory with no git', () => {
    assert.deepEqual(checkFrom(join(onDisk(broken), 'api/pkg')), MISSING);
  });

  it('may be a git worktree, and does not take in one that lies inside it', () => {
    const root = onDisk(example);
    for (const command of ['init', 'add .', 'commit -m start', 'worktree add topic']) git(root, ...command.split(' '));
    const worktree = writeFiles(join(root, 'topic'), broken);
    assert.deepEqual(checkFrom(join(worktree, 'api'), '--base', 'HEAD'), MISSING);
    assert.deepEqual(checkFrom(root), []);
    assert.equal(jsonOf('kinds', root).kinds.length, jsonOf('kinds', worktree).kinds.length);
  });

  const modules = {
    'app/go.mod': 'module example.com/app\n',
    'app/v1/types.go': kiln(markedField('kubebuilder:validation:MaxLength=5', 'units.Degrees')).replace(
      'import ',
      'import "example.com/units"\nimport ',
    ),
    'units/go.mod': 'module example.com/units\n',
    'units/units.go': 'package units\n\ntype Degrees int32\n',
  };

  it('is all of a go.work, from any of its modules', () => {
    const root = onDisk({ ...modules, 'go.work': 'go 1.24\n\nuse (\n\t./app\n\t./units\n)\n' });
    assert.deepEqual(checkFrom(join(root, 'app/v1')), ['app/v1/types.go marker-type-mismatch']);
  });

  it('reports nothing in vendor/, in the editor either', async () => {
    const editor = await Editor.start(onDisk({ ...broken, 'vendor/example.com/v1/types.go': MISSPELT }));
    assert.deepEqual(brief(await editor.findings()), MISSING);
    await editor.stop();
  });

  it('may hold loops of links, dangling links, pipes and directories that are named like files', async () => {
    const root = onDisk(broken);
    const links = { 'api/up': '..', self: 'self', 'a.go': 'b.go', 'b.go': 'a.go', 'gone.yaml': 'nowhere' };
    for (const [path, target] of Object.entries(links)) symlinkSync(target, join(root, path));
    for (const path of ['pipe.go', '.gitignore', '.git/info/exclude']) {
      mkdirSync(join(root, path, '..'), { recursive: true });
      assert.equal(spawnSync('mkfifo', [join(root, path)]).status, 0);
    }
    mkdirSync(join(root, 'folder.go'));
    assert.deepEqual(checkFrom(root), MISSING);
    const editor = await Editor.start(root);
    await editor.open('a.go', 'package a\n');
    assert.deepEqual(brief(await editor.findings()), MISSING);
    await editor.stop();
  });

  it('may lose files between being listed and being read', () => {
    const root = onDisk({ 'a/types.go': MISSPELT, 'b/types.go': MISSPELT });
    const { snapshot } = workspaceAt(root);
    rmSync(join(root, 'a'), { recursive: true });
    assert.deepEqual(brief(diagnose(snapshot).map(plain)), ['b/types.go unknown-marker']);
  });

  it('may be removed altogether while it is served', async () => {
    const root = onDisk(broken);
    const editor = await Editor.start(root);
    assert.deepEqual(brief(await editor.findings()), MISSING);
    rmSync(root, { recursive: true });
    await editor.notify('workspace/didChangeWatchedFiles', { changes: [{ uri: editor.uriOf(''), type: 3 }] });
    assert.deepEqual(await editor.findings(), []);
    await editor.stop();
  });

  it('says which file it may not read, and calls nothing in it missing', () => {
    for (const name of ['readFileSync', 'openSync'])
      failing(name, 'EACCES', (path) => path.endsWith('model/resource.go'));
    const found = diagnose(workspaceAt(onDisk(example)).snapshot).map(plain);
    assert.deepEqual(brief(found), [`${pathOf(example, 'model/resource.go')} unparsable-file`]);
    assert.match(found[0].message, /cannot be read \(EACCES\)/);
  });

  it('goes on past a directory that it may not list', () => {
    const root = onDisk({ 'a/types.go': MISSPELT, 'b/types.go': MISSPELT });
    failing('readdirSync', 'EACCES', (path) => path.endsWith('/a'));
    assert.deepEqual(brief(diagnose(workspaceAt(root).snapshot).map(plain)), [
      'a unparsable-file',
      'b/types.go unknown-marker',
    ]);
  });

  it('is polled where the system has no watches left', () => {
    const root = onDisk({ 'types.go': kiln('') });
    const workspace = workspaceAt(root);
    const reported = () => brief(diagnose(workspace.snapshot).map(plain));
    failing('watch', 'ENOSPC', () => true);
    mock.timers.enable({ apis: ['setTimeout', 'setInterval'] });
    const seen = [reported()];
    const watcher = new Watcher(workspace, () => seen.push(reported()));
    writeFiles(root, { 'types.go': MISSPELT });
    for (let second = 0; second < 10; second++) mock.timers.tick(1000);
    watcher.close();
    assert.deepEqual(seen, [[], ['types.go unknown-marker']]);
  });

  it('may have any character in its paths', async () => {
    const path = 'a b/100% #1 ?[é😀]/ty pes.go';
    const editor = await Editor.start(onDisk({ [path]: MISSPELT }));
    assert.deepEqual(brief(await editor.findings()), [`${path} unknown-marker`]);
    await editor.open(path, kiln(''));
    assert.deepEqual(await editor.findings(), []);
    await editor.stop();
  });
});
