import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { edited, example, onDisk, PROJECT } from '../support/workspace.js';

// Without the settings that `npm run` passes down, as in a user's shell.
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^npm_(?!config_registry)/.test(name)));
const run = (cwd, program, ...args) => execFileSync(program, args, { cwd, env, encoding: 'utf8', stdio: 'pipe' });

describe('an installation', () => {
  let scratch;
  before(() => (scratch = mkdtempSync(join(tmpdir(), 'calico-lsp-install-'))));
  after(() => rmSync(scratch, { recursive: true, force: true }));

  function installAndUse(source, ...flags) {
    const prefix = mkdtempSync(join(scratch, 'prefix '));
    run(scratch, 'npm', 'install', '--global', '--prefix', prefix, '--no-audit', '--no-fund', ...flags, source);
    const root = onDisk(edited(example, ['v3/beacon.go', 'Maximum=', 'Maximun=']));
    const calicoLsp = (...args) =>
      spawnSync(join(prefix, 'bin', 'calico-lsp'), args, { cwd: root, env, encoding: 'utf8' });

    const { status, stdout } = calicoLsp('check');
    assert.match(stdout, /unknown-marker/);
    assert.equal(status, 1);
    assert.match(calicoLsp('explain', 'unknown-marker').stdout, /Wrong/);
    assert.match(calicoLsp('rename', 'Harbor', 'Marina').stdout, /type Marina struct/);

    const installed = join(prefix, 'lib', 'node_modules', 'calico-lsp');
    const promised = [
      'LICENSE',
      'client-emacs/calico-lsp.el',
      'client-neovim/lsp/calico-lsp.lua',
      'docs/editors.md',
      'grammars/marker-patterns.json',
    ];
    for (const path of promised) assert.ok(existsSync(join(installed, path)), path);
    assert.ok(!readdirSync(installed).includes('node_modules'));
    const notices = readFileSync(join(installed, 'dist', 'THIRD-PARTY-NOTICES.txt'), 'utf8');
    for (const name of ['tree-sitter-go', 'yaml', '@wasm-fmt/gofmt'])
      assert.match(notices, RegExp(`^${name} \\d`, 'm'));
  }

  it('works from the tarball, offline and with no scripts', () => {
    const tarball = run(PROJECT, 'npm', 'pack', '--silent', '--pack-destination', scratch).trim();
    installAndUse(join(scratch, tarball), '--offline', '--ignore-scripts');
  });

  it('works from a git URL', () => {
    const clone = join(scratch, 'clone');
    const paths = run(PROJECT, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0');
    for (const path of paths.filter((each) => each && existsSync(join(PROJECT, each))))
      cpSync(join(PROJECT, path), join(clone, path));
    run(clone, 'git', 'init', '--quiet');
    run(clone, 'git', 'add', '--all');
    run(clone, 'git', '-c', 'user.name=Test', '-c', 'user.email=test@example.com', 'commit', '--message', 'Test');
    installAndUse(`git+file://${clone}`, '--prefer-offline');
  });
});
