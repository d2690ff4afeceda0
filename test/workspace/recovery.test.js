import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { hashOf } from '../../server/src/workspace/journal.js';
import { recoverWrites } from '../../server/src/workspace/recovery.js';
import { calicoLsp, environmentWith, EXECUTABLE } from '../support/cli.js';
import { Editor } from '../support/editor.js';
import { example, filesUnder, onDisk, PROJECT } from '../support/workspace.js';

const RENAME = ['rename', 'Beacon', 'Proxy', '--write'];
const NEW = ['new', 'Lantern', '--write'];

/** Runs a command until it has sent itself a signal, as `test/support/interrupt.js` describes. */
async function interrupted(command, INTERRUPT) {
  const root = onDisk(example);
  const preload = pathToFileURL(join(PROJECT, 'test/support/interrupt.js')).href;
  const child = spawn(process.execPath, ['--import', preload, EXECUTABLE, ...command, '--root', root], {
    env: environmentWith({ INTERRUPT }),
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const exit = once(child, 'exit');
  if (INTERRUPT.startsWith('SIGKILL')) assert.equal((await exit)[1], 'SIGKILL');
  else await once(child.stdout, 'data');
  return { root, child, exit };
}

const entriesOf = (root) => fs.readdirSync(root, { recursive: true }).sort();
const hiddenIn = (root) => entriesOf(root).filter((path) => basename(path).startsWith('.calico-lsp-'));

(process.platform === 'win32' ? describe.skip : describe)('a write that is killed', () => {
  it('is rolled back by the next command, after it has moved files', async () => {
    const { root } = await interrupted(RENAME, 'SIGKILL appendFileSync 1');
    assert.ok(entriesOf(root).some((path) => path.endsWith('/proxy')));
    assert.match(calicoLsp(['kinds', '--root', root]).stderr, /interrupted, and has been rolled back/);
    assert.deepEqual(filesUnder(root), example);
  });

  it('is rolled back when the server starts, with the directories that it made', async () => {
    const { root } = await interrupted(NEW, 'SIGKILL appendFileSync 1');
    const editor = await Editor.start(root);
    await editor.request('workspace/symbol', { query: '' });
    await editor.stop();
    assert.deepEqual([filesUnder(root), entriesOf(root)], [example, entriesOf(onDisk(example))]);
  });

  it('keeps a file that has been changed since', async () => {
    const { root } = await interrupted(NEW, 'SIGKILL renameSync 4');
    const now = filesUnder(root);
    const path = Object.keys(example).find((each) => now[each] !== example[each]);
    fs.appendFileSync(join(root, path), '// mine\n');
    assert.ok(recoverWrites(root)[0].endsWith(`left as they are: ${path}.`));
    assert.deepEqual(filesUnder(root), { ...example, [path]: `${now[path]}// mine\n` });
  });

  it('is completed if only its backups were left to remove', async () => {
    const { root } = await interrupted(NEW, 'SIGKILL rmSync 2');
    assert.match(recoverWrites(root)[0], /has been completed/);
    assert.deepEqual(hiddenIn(root), []);
    assert.ok(entriesOf(root).some((path) => path.endsWith('/lantern.go')));
  });

  it('is left alone while it is only stopped, and no other write starts', async () => {
    const { root, child, exit } = await interrupted(NEW, 'SIGSTOP renameSync 1');
    try {
      const before = filesUnder(root);
      const { status, stderr } = calicoLsp([...RENAME, '--root', root]);
      assert.match(stderr, /Another calico-lsp process is writing.*No file was changed/);
      assert.deepEqual([status, filesUnder(root)], [2, before]);
    } finally {
      child.kill('SIGCONT');
    }
    assert.deepEqual([(await exit)[0], hiddenIn(root)], [0, []]);
  });

  it('changes nothing on the word of a journal that is a copy, or that leads out of the root', async () => {
    const { root } = await interrupted(NEW, 'SIGKILL fsyncSync 1');
    const [name] = hiddenIn(root);
    const [journal, outside] = [join(root, name), onDisk({ 'theirs.go': 'theirs' })];
    const { inode } = JSON.parse(fs.readFileSync(journal, 'utf8'));
    fs.symlinkSync(outside, join(root, 'link'));
    fs.mkdirSync(join(root, '.git'));
    fs.writeFileSync(join(root, '.git/config'), 'theirs');
    const created = (path, text = 'theirs') => ({ files: [{ path, after: hashOf(text) }] });
    const recoveredWith = (content) => {
      fs.writeFileSync(journal, JSON.stringify({ inode, files: [], moves: [], directories: [], ...content }));
      return recoverWrites(root)[0];
    };
    const [path, text] = Object.entries(example)[0];
    for (const content of [
      created(`../${basename(outside)}/theirs.go`),
      created(join(outside, 'theirs.go')),
      created('.git/config'),
      { moves: [{ from: `../${basename(outside)}/taken`, to: path }] },
      { ...created(path, text), inode: '1' },
      { files: 3 },
    ])
      assert.match(recoveredWith(content), /is not the journal of a write/);
    recoveredWith({ ...created('link/theirs.go'), moves: [{ from: 'link/taken', to: path }] });
    assert.deepEqual(filesUnder(outside), { 'theirs.go': 'theirs' });
    fs.rmSync(join(root, 'link'));
    assert.deepEqual(filesUnder(root), { ...example, '.git/config': 'theirs' });
  });
});
