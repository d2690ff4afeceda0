import assert from 'node:assert/strict';
import { chmodSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { calicoLsp } from '../support/cli.js';
import { filesUnder, onDisk } from '../support/workspace.js';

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
