import assert from 'node:assert/strict';
import { chmodSync, existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { mergeBaseOf, snapshotAt } from '../../server/src/workspace/revision.js';
import { Workspace } from '../../server/src/workspace/workspace.js';
import { TYPES, widget } from '../fixtures/manifest-cases.js';
import { calicoLsp, jsonOf } from '../support/cli.js';
import { git } from '../support/git.js';
import { onDisk, writeFiles } from '../support/workspace.js';

const OLD = TYPES.replace('// +nullable', '// +nullabel');

describe('check --base', () => {
  let checkout, root;
  before(() => {
    checkout = onDisk({ 'sub/v1/types.go': OLD, 'sub/v1/same.go': 'package v1\n', 'sub/vendor/a.go': 'package a\n' });
    root = join(checkout, 'sub');
    git(checkout, 'init');
    git(checkout, 'add', '.');
    git(checkout, 'commit', '-m', 'first');
    rmSync(join(root, 'v1/types.go'));
    writeFiles(root, { 'v1/wïdget.go': `\n${OLD.replace('Maximum=10', 'Maximum=5')}`, 'a.yaml': widget('size: 7') });
    git(checkout, 'add', '.');
    git(checkout, 'commit', '-m', 'second');
  });

  function cloned(...options) {
    const clone = onDisk({});
    git(checkout, 'config', 'uploadpack.allowFilter', 'true');
    git(clone, 'clone', ...options, pathToFileURL(checkout).href, '.');
    return new Workspace(clone);
  }

  it('prints what is new and what breaks, in a subdirectory, without running anything of the repository', () => {
    const script = join(writeFiles(onDisk({}), { 'run.sh': '#!/bin/sh\ntouch "$0.ran"\ncat\n' }), 'run.sh');
    chmodSync(script, 0o755);
    writeFiles(checkout, { '.git/info/attributes': '* filter=x diff=x\n' });
    for (const key of ['core.fsmonitor', 'filter.x.clean', 'filter.x.smudge', 'diff.x.textconv'])
      git(checkout, 'config', key, `'${script}'`);
    const { status, stdout } = calicoLsp([
      'check',
      'v1',
      'a.yaml',
      '--root',
      root,
      '--base',
      'HEAD~',
      '--format',
      'json',
    ]);
    const found = JSON.parse(stdout).diagnostics.map(({ code, path }) => `${code} ${path}`);
    assert.deepEqual([status, found], [1, ['invalid-resource a.yaml', 'breaking-change v1/wïdget.go']]);
    assert.ok(!existsSync(`${script}.ran`));
  });

  it('exits with 2 where git is not installed', () => {
    const { status, stdout, stderr } = calicoLsp(['check', '--root', root, '--base', 'HEAD'], { env: { PATH: root } });
    assert.deepEqual([status, stdout], [2, '']);
    assert.match(stderr, /^calico-lsp: --base needs git/);
  });

  it('shares unchanged files, and skips what is never indexed', () => {
    const workspace = new Workspace(root);
    const base = snapshotAt(workspace, 'HEAD~');
    assert.deepEqual(
      base.files.map(({ path }) => path),
      ['v1/same.go', 'v1/types.go'],
    );
    assert.equal(base.file('v1/same.go'), workspace.snapshot.file('v1/same.go'));
    assert.equal(base.file('v1/types.go').text, OLD);
  });

  it('gives paths from the top of the checkout in SARIF and annotations, and from the root in JSON', () => {
    const printed = (format) => calicoLsp(['check', 'v1', '--root', root, '--format', format]).stdout;
    const [{ physicalLocation }] = JSON.parse(printed('sarif')).runs[0].results[0].locations;
    assert.equal(physicalLocation.artifactLocation.uri, encodeURI('sub/v1/wïdget.go'));
    assert.match(printed('github'), /^::warning file=sub\/v1\/wïdget\.go,/);
    assert.equal(JSON.parse(printed('json')).diagnostics[0].path, 'v1/wïdget.go');
  });

  it('compares with the merge base, so a branch that is behind has removed nothing', () => {
    const clone = cloned().root;
    git(clone, 'checkout', '-b', 'ahead');
    writeFiles(clone, { 'sub/v2/types.go': TYPES.replace('package v1', 'package v2') });
    git(clone, 'add', '.');
    git(clone, 'commit', '-m', 'v2');
    git(clone, 'checkout', '-');
    assert.deepEqual(jsonOf('check', clone, '--base', 'ahead').diagnostics, []);
    git(clone, 'checkout', '--orphan', 'unrelated');
    git(clone, 'commit', '-m', 'alone');
    assert.throws(() => mergeBaseOf(clone, 'ahead'), /no common ancestor/);
  });

  it('refuses what is no commit', () => {
    for (const revision of ['nope', '', '--all', '--output=x', 'HEAD~..HEAD', '^HEAD', 'HEAD:sub', 'HEAD\nHEAD'])
      assert.throws(() => snapshotAt(new Workspace(root), revision), /There is no commit/, revision);
    assert.throws(() => snapshotAt(new Workspace(onDisk({})), 'HEAD'), /needs a git checkout/);
  });

  it('says what a shallow or partial clone lacks, and fetches nothing', () => {
    assert.throws(() => snapshotAt(cloned('--depth=1'), 'HEAD~'), /The clone is shallow/);
    assert.throws(() => snapshotAt(cloned('--filter=blob:none'), 'HEAD~'), /never fetches/);
  });
});
