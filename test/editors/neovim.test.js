import assert from 'node:assert/strict';
import { join } from 'node:path';
import { example, filesUnder, onDisk, PROJECT } from '../support/workspace.js';
import { inNeovim } from './neovim/run.js';
import { assertWrittenAs, BEACON, FILES, NEW_KIND } from './session.js';

const MODEL = 'libcalico-go/lib/backend/model/resource.go';
const help = filesUnder(join(PROJECT, 'client-neovim', 'doc'));

describe('Neovim', () => {
  it('explains a marker', () => {
    const text = inNeovim(
      onDisk(example),
      `
      user.open('${BEACON}', 'validation:MaxLen')
      vim.lsp.buf.hover()
      return user.floating_text()`,
    );
    assert.match(text, /kubebuilder:validation:MaxLength[^]*maxLength/);
  });

  it("shows a Kind's checklist", () => {
    const text = inNeovim(
      onDisk(example),
      `
      user.open('${BEACON}', 'type Beacon\\\\>')
      vim.lsp.buf.hover()
      return user.floating_text()`,
    );
    assert.match(text, /Cluster[^]*beacons[^]*API scheme \(2\)[^]*Backend model/);
    assert.doesNotMatch(text, /file:/);
  });

  it('completes a marker from a forgiving start', () => {
    const words = inNeovim(
      onDisk(example),
      `
      user.open('${BEACON}', 'Host is the')
      vim.api.nvim_set_current_line('\\t// +minlen')
      return user.completions()`,
    );
    assert.match(words[0], /kubebuilder:validation:MinLength/);
  });

  it('reports a registration that is deleted in another, unsaved buffer, and withdraws that on undo', () => {
    const messages = inNeovim(
      onDisk(example),
      `
      user.open('${BEACON}')
      local beacon = vim.api.nvim_get_current_buf()
      user.open('${MODEL}', 'KindBeacon, "beacons"')
      vim.cmd.delete()
      local diagnostics = user.await('a diagnostic', function() return vim.diagnostic.get(beacon) end)
      vim.cmd.undo()
      user.await('its withdrawal', function() return #vim.diagnostic.get(beacon) == 0 end)
      return vim.tbl_map(function(diagnostic) return diagnostic.message end, diagnostics)`,
    );
    assert.equal(messages.length, 1);
    assert.match(messages[0], /^Beacon is not registered in the backend model/);
  });

  it('picks among the registrations, missing ones too, and goes there', () => {
    const root = onDisk(FILES);
    const { labels, destination } = inNeovim(
      root,
      `
      user.open('${BEACON}', 'type Beacon\\\\>')
      local labels, start = user.will_pick('Backend model'), vim.api.nvim_get_current_buf()
      vim.cmd.CalicoGoToRegistration()
      return { labels = labels, destination = user.destination_from(start) }`,
    );
    assert.deepEqual(destination, {
      file: MODEL,
      line: 'registerResourceInfo[apiv3.Beacon](apiv3.KindBeacon, "beacons")',
    });
    assert.match(labels[0], /^✗ API server storage switch/);
    assert.deepEqual(
      labels.filter((label) => label.includes('Generated')),
      [labels.at(-1)],
    );
  });

  it('adds a Kind after a preview, as the command line would, and opens its type', () => {
    const root = onDisk(FILES);
    const { preview, destination, hover } = inNeovim(
      root,
      `
      user.open('${MODEL}')
      local start = vim.api.nvim_get_current_buf()
      user.will_type('${NEW_KIND.words}')
      user.will_pick('${NEW_KIND.shape}', 'None')
      vim.cmd.CalicoNewKind()
      local preview = user.shown('preview')
      user.press('<CR>')
      user.await('the summary', function() return user.messages[1] end)
      local destination = user.destination_from(start)
      user.open(destination.file)
      return { preview = preview, destination = destination, hover = user.hover('cacti') }`,
    );
    assert.match(preview, /^\+type Cactus struct \{$/m);
    assert.match(preview, /^Optional layers.*\n +\S/m);
    assert.deepEqual([destination.file, destination.line], NEW_KIND.place);
    assert.match(hover, /cacti/);
    assertWrittenAs(root, ...NEW_KIND.command);
  });

  it('says once what to do when Node.js is missing', () => {
    const messages = inNeovim(
      onDisk(example),
      `
      vim.env.PATH = vim.fn.getcwd()
      vim.cmd.edit('${BEACON}')
      vim.cmd.edit('${MODEL}')
      return user.messages`,
    );
    assert.equal(messages.length, 1);
    assert.match(messages[0], /Node\.js was not found\. Install/);
  });

  it('has a help tag for every command, and ships the tags that :helptags writes', () => {
    const { commands, tags } = inNeovim(
      onDisk({ 'doc/calico-lsp.txt': help['calico-lsp.txt'] }),
      `
      vim.cmd.helptags('doc')
      return { commands = vim.fn.getcompletion('Calico', 'command'), tags = vim.fn.readfile('doc/tags') }`,
    );
    assert.equal(help.tags, `${tags.join('\n')}\n`);
    for (const command of commands) assert.ok(help.tags.includes(`:${command}\t`), command);
  });

  it('jumps from an RBAC entry to the Kind', () => {
    const destination = inNeovim(
      onDisk(example),
      `
      user.open('manifests/calicoctl.yaml', '- beacons')
      local start = vim.api.nvim_get_current_buf()
      vim.lsp.buf.definition()
      return user.destination_from(start)`,
    );
    assert.deepEqual(destination, { file: BEACON, line: 'type Beacon struct {' });
  });
});
