// These never send `calico/settled` after a change on disk, since that makes the server look.
import assert from 'node:assert/strict';
import { EventEmitter } from 'node:events';
import fs, { appendFileSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { join } from 'node:path';
import { mock } from 'node:test';
import { setTimeout as pause } from 'node:timers/promises';
import { workspaceAt } from '../../server/src/service/index.js';
import { Watcher } from '../../server/src/workspace/watcher.js';
import { Editor } from '../support/editor.js';
import { git } from '../support/git.js';
import { example, goFile, onDisk, pathOf, writeFiles } from '../support/workspace.js';

const CLEAN = goFile('// +kubebuilder:validation:MinLength=1\ntype Name string');
const MISSPELT = CLEAN.replace('MinLength', 'MinLenght');

async function until(holds) {
  const deadline = Date.now() + 40_000;
  while (!holds() && Date.now() < deadline) await pause(10);
  assert.ok(holds());
}

describe('the watcher', () => {
  let root, workspace, watcher, watches;
  const start = (watchesTree) => {
    root = onDisk({
      '.gitignore': '*.log\nout/\n',
      'api/types.go': CLEAN,
      'a.log': '',
      'out/a.go': '',
      'notes.md': '',
    });
    workspace = workspaceAt(root);
    assert.equal(workspace.snapshot.file('api/types.go').text, CLEAN);
    watches = new Map();
    mock.method(fs, 'watch', (path, options, fire) => {
      watches.set(workspace.pathOf(path), { fire, ...options });
      return Object.assign(new EventEmitter(), { close() {} });
    });
    syncBuiltinESMExports();
    mock.timers.enable({ apis: ['setTimeout', 'setInterval'] });
    watcher = new Watcher(workspace, () => {}, watchesTree);
  };
  afterEach(() => {
    watcher.close();
    mock.reset();
    syncBuiltinESMExports();
  });
  const fireEvery10ms = (name) => {
    for (let time = 0; time < 600; time += 10) {
      watches.get('').fire('change', name);
      mock.timers.tick(10);
    }
  };

  it('sees an edit though the disk is never quiet', () => {
    start(false);
    writeFiles(root, { 'api/types.go': MISSPELT });
    watches.get('api').fire('change', 'types.go');
    fireEvery10ms('notes.md');
    assert.equal(workspace.snapshot.file('api/types.go').text, MISSPELT);
  });

  it('reads nothing when an ignored file is written to', () => {
    start(true);
    const refresh = mock.method(workspace, 'refresh');
    for (const name of ['a.log', 'out/a.go', '.git/index']) fireEvery10ms(name);
    assert.equal(refresh.mock.callCount(), 0);
  });

  it('holds no directory below the root where the system can watch a tree', () => {
    start(true);
    assert.deepEqual([[...watches.keys()], watches.get('').recursive], [[''], true]);
    renameSync(join(root, 'api'), join(root, 'apis'));
    for (const name of ['api', 'apis']) watches.get('').fire('rename', name);
    mock.timers.tick(100);
    writeFiles(root, { 'apis/types.go': MISSPELT });
    watches.get('').fire('change', join('apis', 'types.go'));
    mock.timers.tick(100);
    assert.deepEqual(
      workspace.snapshot.files.map(({ path, text }) => [path, text]),
      [['apis/types.go', MISSPELT]],
    );
    assert.equal(watches.size, 1);
  });
});

describe('the server, unprompted', () => {
  let editor;
  afterEach(() => editor.stop());
  const reports = (path, count) => until(() => (editor.diagnostics.get(path)?.length ?? 0) === count);

  it('sees an edit while an ignored log is appended to', async () => {
    editor = await Editor.start(onDisk({ '.gitignore': '*.log\n', 'types.go': CLEAN }));
    await editor.findings();
    const logging = setInterval(() => appendFileSync(join(editor.root, 'build.log'), 'line\n'), 10);
    writeFiles(editor.root, { 'types.go': MISSPELT });
    await reports('types.go', 1).finally(() => clearInterval(logging));
  });

  it('follows a root that is deleted and made again', async () => {
    editor = await Editor.start(onDisk({ 'api/types.go': MISSPELT }));
    await reports('api/types.go', 1);
    rmSync(editor.root, { recursive: true });
    await reports('api/types.go', 0);
    writeFiles(editor.root, { 'api/types.go': MISSPELT });
    await reports('api/types.go', 1);
    writeFiles(editor.root, { 'api/types.go': CLEAN });
    await reports('api/types.go', 0);
  });

  it('follows info/exclude', async () => {
    const root = onDisk({ 'api/types.go': MISSPELT });
    git(root, 'init');
    editor = await Editor.start(root);
    await reports('api/types.go', 1);
    writeFiles(root, { '.git/info/exclude': 'api/\n' });
    await reports('api/types.go', 0);
  });

  it('has code lenses refreshed when a count of layers changes, and only then', async () => {
    const capabilities = { workspace: { codeLens: { refreshSupport: true } } };
    editor = await Editor.start(onDisk(example), { capabilities });
    let refreshes = 0;
    editor.connection.onRequest('workspace/codeLens/refresh', () => void refreshes++);
    const model = pathOf(example, 'model/resource.go');
    await editor.findings();
    await editor.open(model);
    await editor.findings();
    assert.equal(refreshes, 0);
    await editor.replace(model, 'registerResourceInfo[apiv3.Beacon]', '// ');
    await until(() => refreshes === 1);
  });

  it('keeps the text and the diagnostics of a file that is still open under another URI', async () => {
    const root = onDisk({ 'api/types.go': CLEAN });
    symlinkSync(join(root, 'api'), join(root, 'link'));
    editor = await Editor.start(root);
    await editor.open('api/types.go', MISSPELT);
    await editor.open('link/types.go', MISSPELT);
    await editor.close('link/types.go');
    assert.deepEqual(
      (await editor.findings()).map(({ path }) => path),
      ['api/types.go'],
    );
  });
});
