import assert from 'node:assert/strict';
import { calicoLsp } from '../support/cli.js';
import { example, filesUnder, onDisk } from '../support/workspace.js';
import { inNeovim } from './neovim/run.js';

const WAYS = {
  'its own rename': "vim.lsp.buf.rename('Proxy')",
  'our command, with no preview': "vim.cmd('CalicoRenameKind! Proxy')",
};

describe('renaming a Kind in Neovim', () => {
  const expected = onDisk(example);
  before(() => calicoLsp(['rename', 'Beacon', 'Proxy', '--write', '--root', expected]));

  for (const [way, keys] of Object.entries(WAYS)) {
    it(`gives the tree of --write through ${way}`, () => {
      const root = onDisk(example);
      const current = inNeovim(
        root,
        `
        user.open('api/pkg/apis/projectcalico/v3/beacon.go', 'type Beacon\\\\>')
        ${keys}
        user.await('the summary', function() return user.messages[1] end)
        return vim.fn.expand('%:.')`,
      );
      assert.equal(current, 'api/pkg/apis/projectcalico/v3/proxy.go');
      assert.deepEqual(filesUnder(root), filesUnder(expected));
    });
  }
});

describe('renaming a field in Neovim', () => {
  it('gives the tree of --write, with the second word as the JSON name', () => {
    const [root, expected] = [onDisk(example), onDisk(example)];
    calicoLsp(['rename', 'BeaconSpec.Host', 'Target', '--json', 'address', '--write', '--root', expected]);
    inNeovim(
      root,
      `
      user.open('api/pkg/apis/projectcalico/v3/beacon.go', '^.Host')
      vim.cmd('CalicoRenameKind! Target address')
      user.await('the summary', function() return user.messages[1] end)
      return true`,
    );
    assert.notDeepEqual(filesUnder(root), example);
    assert.deepEqual(filesUnder(root), filesUnder(expected));
  });
});
