import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parse } from 'yaml';
import { installFromConda } from '../support/conda.js';
import { git, IDENTITY } from '../support/git.js';
import { edited, example, onDisk, PROJECT, writeFiles } from '../support/workspace.js';

// Without the settings that `npm run` passes down, as in a user's shell.
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^npm_(?!config_registry)/.test(name)));
const run = (cwd, program, ...args) => execFileSync(program, args, { cwd, env, encoding: 'utf8', stdio: 'pipe' });

const OLD_MISTAKE = edited(example, ['v3/beacon.go', '// +optional\n', '$&\t// +kubebuilder:validation:MaxLenght=9\n']);
const NEW_MISTAKE = edited(OLD_MISTAKE, ['model/resource.go', /.*KindBeacon.*\n/]);

function committed(root) {
  for (const args of [['init'], ['add', '--all'], ['commit', '--message', 'Test']]) git(root, ...args);
  return root;
}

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

  /** The project as it is on disk, committed to a new repository. */
  function cloneIn(name) {
    const clone = join(scratch, name);
    const paths = run(PROJECT, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0');
    for (const path of paths.filter((each) => each && existsSync(join(PROJECT, each))))
      cpSync(join(PROJECT, path), join(clone, path));
    return committed(clone);
  }

  it('works from a git URL', () => installAndUse(`git+file://${cloneIn('clone')}`, '--prefer-offline'));

  it('has, in the VS Code extension, each page that a rule links to', () => {
    const vsix = join(scratch, 'calico-lsp.vsix');
    run(PROJECT, process.execPath, 'client-vscode/build.js', vsix);
    const archive = readFileSync(vsix);
    const pages = readdirSync(join(PROJECT, 'docs')).filter((name) => name.endsWith('.md'));
    for (const page of [...pages, 'rules/missing-layer.md'])
      assert.ok(archive.includes(`extension/server/docs/${page}`), page);
  });

  it('works as a pre-commit hook, which stops a commit only for a new mistake', () => {
    const [repo, tools] = [cloneIn('hook'), join(PROJECT, '.ci', 'tools', 'pre-commit')];
    if (!existsSync(join(tools, 'bin', 'pre-commit'))) {
      run(scratch, 'python3', '-m', 'venv', tools);
      run(scratch, join(tools, 'bin', 'pip'), 'install', 'pre-commit');
    }
    const config = {
      repos: [{ repo, rev: run(repo, 'git', 'rev-parse', 'HEAD').trim(), hooks: [{ id: 'calico-lsp' }] }],
    };
    const root = committed(onDisk({ ...OLD_MISTAKE, '.pre-commit-config.yaml': JSON.stringify(config) }));
    const options = { cwd: root, env: { ...env, PRE_COMMIT_HOME: join(scratch, 'pre-commit') }, encoding: 'utf8' };
    execFileSync(join(tools, 'bin', 'pre-commit'), ['install'], options);
    const commit = (files) => {
      writeFiles(root, files);
      return spawnSync('git', [...IDENTITY, 'commit', '--all', '--allow-empty', '--message', 'Test'], options);
    };
    assert.match(commit({}).stderr, /Passed/);
    const { status, stderr } = commit(NEW_MISTAKE);
    assert.deepEqual([status, stderr.match(/\[[a-z-]+\]$/gm)], [1, ['[missing-layer]']]);
  });

  it('works as a GitHub Action, in the workflow of the docs', () => {
    const action = cloneIn('action');
    const workflow = /```yaml\n([^]*?)```/.exec(readFileSync(join(PROJECT, 'docs', 'ci.md'), 'utf8'))[1];
    writeFiles(action, { '.github/workflows/a.yml': workflow.replace('OWNER/calico-lsp@COMMIT', './') });
    run(action, join(installFromConda('actionlint', 'actionlint'), 'actionlint'));

    const root = writeFiles(committed(onDisk(OLD_MISTAKE)), NEW_MISTAKE);
    const runner = { GITHUB_ACTION_PATH: action, GITHUB_STEP_SUMMARY: join(scratch, 'summary.md') };
    const runStep = (step, inputs) => {
      const given = Object.entries(step.env ?? {}).map(([name, text]) => [name, inputs[/inputs\.(\w+)/.exec(text)[1]]]);
      const options = { cwd: root, env: { ...env, ...runner, ...Object.fromEntries(given) }, encoding: 'utf8' };
      const { status, stdout } = spawnSync('bash', ['-eo', 'pipefail', '-c', step.run], options);
      return [status, stdout.match(/(?<=title=)[a-z-]+/g)];
    };
    const [build, check] = parse(readFileSync(join(action, 'action.yml'), 'utf8')).runs.steps;
    assert.deepEqual(runStep(build), [0, null]);
    assert.deepEqual(runStep(check, { base: 'HEAD', root: '.' }), [1, ['missing-layer']]);
    assert.deepEqual(runStep(check, { base: '', root: '.' }), [1, ['missing-layer', 'unknown-marker']]);
    assert.match(readFileSync(runner.GITHUB_STEP_SUMMARY, 'utf8'), /^\| error .* missing-layer \|$/m);
  });
});
