import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { onDisk, PROJECT } from '../support/workspace.js';

const REPORT_BYTECODE = `
const vm = require('node:vm');
vm.Script = class extends vm.Script {
  constructor(...args) {
    super(...args);
    console.error(this.cachedDataRejected === false ? 'bytecode' : 'source');
  }
};`;

/** What `--help` prints in a copy of the installation, after a change to one of its files. */
function helpAfter(name, change) {
  const root = onDisk({ 'package.json': '{ "version": "1" }', 'report.cjs': REPORT_BYTECODE });
  for (const file of ['package.json', 'calico-lsp.js', 'cli.js', 'cli.js.cache'])
    cpSync(join(PROJECT, 'dist', file), join(root, 'dist', file));
  const path = join(root, 'dist', name);
  const changed = change(readFileSync(path));
  if (changed === undefined) rmSync(path);
  else writeFileSync(path, changed);
  const args = ['--require', './report.cjs', 'dist/calico-lsp.js', '--help'];
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd: root, encoding: 'utf8' });
  assert.equal(status, 0, stderr);
  return { stdout, ranFrom: stderr.trim() };
}

describe('the bytecode of a bundle', () => {
  it('is used as it was built', () => {
    assert.equal(helpAfter('cli.js.cache', (bytes) => bytes).ranFrom, 'bytecode');
  });

  it('is not used after an edit of the bundle that keeps its length', () => {
    const { stdout } = helpAfter('cli.js', (bytes) => bytes.toString().replace('--stdio', '--stdix'));
    assert.match(stdout, /--stdix/);
  });

  const faults = {
    missing: () => undefined,
    empty: () => '',
    'cut short': (bytes) => bytes.subarray(0, bytes.length / 2),
    damaged: (bytes) => bytes.fill(0xff, 1000, 100_000),
  };
  for (const [fault, change] of Object.entries(faults))
    it(`may be ${fault}`, () => {
      const { stdout, ranFrom } = helpAfter('cli.js.cache', change);
      assert.match(stdout, /^Usage: calico-lsp/);
      assert.equal(ranFrom, 'source');
    });
});
