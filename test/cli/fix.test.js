import assert from 'node:assert/strict';
import { chmodSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { calicoLsp, jsonOf } from '../support/cli.js';
import { git } from '../support/git.js';
import { edited, example, filesUnder, onDisk, writeFiles } from '../support/workspace.js';

const source = (...markers) => `package v1\n\n${markers.map((marker) => `// ${marker}\n`).join('')}type Mode string\n`;
const WRONG = source('+kubebuilder:validation:enum=A;B');
const RIGHT = source('+kubebuilder:validation:Enum=A;B');
const RULES = ['--rule', 'unknown-marker,trailing-comment', '--rule', 'marker-value'];
const fix = (root, ...args) => calicoLsp(['check', '--fix', ...RULES, '--root', root, ...args]);

describe('check --fix', () => {
  it('keeps the byte order mark, line ends and mode, and stays under its paths', () => {
    const onWindows = (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`;
    const root = onDisk({ 'a/types.go': onWindows(WRONG), 'b/types.go': WRONG });
    chmodSync(join(root, 'a/types.go'), 0o640);
    const { status, stdout, stderr } = fix(root, 'a');
    assert.deepEqual([status, stdout], [0, '']);
    assert.match(stderr, /^Fixed 1 finding in 1 file\./);
    assert.deepEqual(filesUnder(root), { 'a/types.go': onWindows(RIGHT), 'b/types.go': WRONG });
    assert.equal(statSync(join(root, 'a/types.go')).mode & 0o777, 0o640);
  });

  it('goes on until nothing is left to fix, and reports the rest where it now is', () => {
    const bogus = '+kubebuilder:validation:Bogus';
    const root = onDisk({ 'types.go': source('+kubebuilder:validation:Format=IPv4 // Why.', bogus) });
    const { status, stdout } = fix(root, '--format', 'json');
    assert.deepEqual(filesUnder(root), { 'types.go': source('Why.', '+kubebuilder:validation:Format=ipv4', bogus) });
    assert.deepEqual([status, ...JSON.parse(stdout).diagnostics.map(({ line }) => line)], [1, 5]);
  });

  it('writes nothing if one file cannot be written', () => {
    const files = { 'a/types.go': WRONG, 'b/types.go': WRONG };
    const root = onDisk(files);
    chmodSync(join(root, 'b/types.go'), 0o444);
    const { status, stdout, stderr } = fix(root);
    assert.deepEqual([status, stdout, stderr], [2, '', 'calico-lsp: b/types.go is read-only. No file was changed.\n']);
    assert.deepEqual(filesUnder(root), files);
  });
});

describe('safe fixes and the others', () => {
  const COPY = '+kubebuilder:validation:MinLength=1';
  const BOTH = source(COPY, COPY, '+kubebuilder:validation:enum=A;B');
  const check = (root, ...args) => calicoLsp(['check', '--root', root, ...args]);

  it('are told apart by --fix, which says how to get the rest', () => {
    const root = onDisk({ 'types.go': BOTH });
    assert.match(check(root).stderr, /^--fix applies 1 safe fix\.\n1 more fix may change/m);
    const { status, stderr } = check(root, '--fix');
    assert.deepEqual([status, filesUnder(root)], [1, { 'types.go': source(COPY, '+kubebuilder:validation:enum=A;B') }]);
    assert.match(stderr, /^1 more fix may change .*: unknown-marker \(1\)\.\n.*--rule CODE --fix/m);
  });

  it('are limited to the named rules, like the findings', () => {
    const root = onDisk({ 'types.go': BOTH });
    const { status, stdout } = check(root, '--fix', '--rule', 'unknown-marker');
    assert.deepEqual([status, stdout, filesUnder(root)], [0, '', { 'types.go': BOTH.replace('enum', 'Enum') }]);
    const refused = check(root, '--fix', '--rule', 'repeated-markers');
    assert.deepEqual([refused.status, filesUnder(root)], [2, { 'types.go': BOTH.replace('enum', 'Enum') }]);
    assert.match(refused.stderr, /The nearest is repeated-marker\./);
  });

  it('are shown by --diff, which git applies to the same effect, new files too', () => {
    const files = edited(example, ['resourcemgr/beacon.go'], ['model/resource.go', /.*Info\[apiv3.Beacon\].*\n/]);
    const [shown, written] = [onDisk(files), onDisk(files)];
    const { status, stdout } = check(shown, '--fix', '--diff', '--rule', 'missing-layer');
    assert.deepEqual([status, filesUnder(shown)], [1, files]);
    git(shown, 'apply', join(writeFiles(onDisk({}), { diff: stdout }), 'diff'));
    assert.equal(check(written, '--fix', '--rule', 'missing-layer').status, 0);
    assert.deepEqual(filesUnder(shown), filesUnder(written));
  });

  it('are listed in JSON', () => {
    const fixes = jsonOf('check', onDisk({ 'types.go': BOTH })).diagnostics.map(({ fix }) => fix);
    const newText = 'kubebuilder:validation:Enum';
    assert.equal(fixes[0].safe, true);
    assert.deepEqual(fixes[1], {
      title: `Change to +${newText} (changes the CRD or generated code)`,
      safe: false,
      edits: [{ path: 'types.go', line: 5, column: 5, endLine: 5, endColumn: 32, newText }],
      newFiles: [],
    });
  });

  it('never edit a file that says not to, in Go or YAML', () => {
    const slipped = edited(
      example,
      ['manifests/calicoctl.yaml', /.*- beacons\n/],
      ['manifests/apiserver.yaml', '- relaypolicies', '- relaypolicys'],
      ['v3/beacon.go', 'Minimum=1', 'Minimun=1'],
    );
    const marked = edited(
      slipped,
      ['manifests/calicoctl.yaml', /^/, '# Generated from the chart. DO NOT EDIT.\n'],
      ['manifests/apiserver.yaml', /^/, '---\n# Do not edit: run `make manifests`.\n'],
      ['v3/beacon.go', /^/, '/*\nCopied by a script, DO NOT EDIT\n*/\n\n'],
    );
    const changedOf = (files) => {
      const root = onDisk(files);
      check(root, '--fix', '--rule', 'missing-rbac,plural-mismatch,unknown-marker');
      return Object.entries(filesUnder(root)).filter(([path, text]) => text !== files[path]).length;
    };
    assert.deepEqual([slipped, marked].map(changedOf), [3, 0]);
  });
});
