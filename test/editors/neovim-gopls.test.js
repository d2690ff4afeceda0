import assert from 'node:assert/strict';
import { onDisk } from '../support/workspace.js';
import { inNeovim, VERSIONS } from './neovim/run.js';
import { assertWrittenAs, BEACON, FILES, STORAGE } from './session.js';

/** Starting gopls is the slow part, so one session goes through everything. */
const SESSION = `
  local seen = { progress = {} }
  vim.api.nvim_create_autocmd('LspProgress', { callback = function(event)
    table.insert(seen.progress, event.data.params.value.title)
  end })
  user.enable_gopls()
  user.open('${STORAGE}')
  user.open('manifests/calicoctl.yaml')
  user.open('${BEACON}', 'validation:MaxLen')
  seen.hover = user.hover('maxLength')
  user.open('${BEACON}', 'Spec BeaconSpec')
  seen.goplsHover = user.hover('where to send')
  user.open('${BEACON}', 'type Beacon\\\\>')
  seen.definitions = user.definitions()

  for colour, role in ipairs({ 'Name', 'Argument', 'String', 'Value' }) do
    vim.api.nvim_set_hl(0, 'CalicoMarker' .. role, { fg = colour })
  end
  vim.api.nvim__inspect_cell(1, 0, 0)
  seen.colours = vim.tbl_map(user.colour_of, { '+genclient', ',type', '="Host', '=253', 'an address' })

  user.open('${BEACON}', 'address to probe')
  user.press('o<C-u><Tab>// +minlen<Esc>')
  seen.completions = user.completions()
  user.press('dd')

  user.open('${BEACON}', 'validation:MaxLeng')
  user.press('x')
  local function misspelt()
    return vim.tbl_filter(function(each) return each.message:find('MaxLenth') end, vim.diagnostic.get(0))
  end
  seen.diagnostics = #user.await('a diagnostic', misspelt)
  user.will_pick('MaxLength')
  vim.lsp.buf.code_action()
  user.await('its withdrawal', function() return #misspelt() == 0 end)
  seen.fixed = vim.trim(vim.api.nvim_get_current_line())

  vim.cmd.CalicoPreviewCrd()
  seen.crd = user.shown('crd')
  user.press('q')

  vim.fn.search('type Beacon\\\\>', 'e')
  seen.asked = vim.tbl_map(function(client) return client.name end,
    vim.lsp.get_clients({ bufnr = 0, method = 'textDocument/rename' }))
  local start = vim.api.nvim_get_current_buf()
  user.will_pick('Backend model')
  vim.cmd.CalicoGoToRegistration()
  seen.registration = user.destination_from(start).file

  user.open('${BEACON}', 'type Beacon\\\\>')
  vim.cmd.CalicoRenameKind('Proxy')
  user.shown('preview')
  user.press('q')
  seen.declined = vim.api.nvim_get_current_line()

  seen.prompts = user.will_type('Proxy')
  user.will_pick('Rename Kind')
  vim.lsp.buf.code_action()
  seen.preview = user.shown('preview')
  user.press('<CR>')
  user.await('the leftovers', vim.fn.getqflist)
  seen.rows = vim.tbl_map(function(item) return item.text end, vim.fn.getqflist())
  seen.renamed = { vim.fn.expand('%:.'), vim.api.nvim_get_current_line() }
  seen.leftovers = vim.tbl_map(function(item) return vim.fn.fnamemodify(vim.fn.bufname(item.bufnr), ':.') end,
    vim.fn.getqflist())
  seen.astray = vim.tbl_filter(function(info)
    return vim.bo[info.bufnr].buftype == '' and info.name ~= '' and (info.changed == 1 or not vim.uv.fs_stat(info.name))
  end, vim.fn.getbufinfo({ bufloaded = 1 }))
  user.open(seen.renamed[1], 'type Proxy\\\\>')
  seen.hoverAfter = user.hover('proxies')

  vim.cmd.checkhealth('calico-lsp')
  seen.health = user.await('the report', function()
    return table.concat(vim.fn.getline(1, '$'), '\\n'):match('.*gopls.*')
  end)
  return seen`;

for (const version of VERSIONS) {
  describe(`Neovim ${version} with gopls`, () => {
    let root, seen;
    before(() => {
      root = onDisk(FILES);
      seen = inNeovim(root, SESSION, version);
    });

    it('reports progress, explains a marker, and leaves Go to gopls', () => {
      assert.ok(seen.progress.includes('Indexing Kinds'));
      assert.match(seen.hover, /kubebuilder:validation:MaxLength[^]*maxLength/);
      assert.match(seen.goplsHover, /BeaconSpec says where to send probes/);
    });

    it('highlights the parts of a marker, and no other comment', () => {
      assert.deepEqual(seen.colours.slice(0, 4), [1, 2, 3, 4]);
      assert.ok(![1, 2, 3, 4].includes(seen.colours[4]));
    });

    it('lists a definition once, and leaves plain rename to gopls', () => {
      assert.deepEqual(seen.definitions, ['beacon.go']);
      assert.deepEqual(seen.asked, ['gopls']);
    });

    it('completes a marker', () => {
      assert.match(seen.completions[0], /kubebuilder:validation:MinLength/);
    });

    it('shows a diagnostic, and fixes it', () => {
      assert.equal(seen.diagnostics, 1);
      assert.equal(seen.fixed, '// +kubebuilder:validation:MaxLength=253');
    });

    it('previews the CRD of the type under the cursor', () => {
      assert.match(seen.crd, /name: beacons\.projectcalico\.org[^]*maxLength: 253/);
    });

    it('goes to a registration', () => {
      assert.equal(seen.registration, 'libcalico-go/lib/backend/model/resource.go');
    });

    it('previews a rename, asks for the name once, and lists what is left', () => {
      assert.equal(seen.declined, 'type Beacon struct {');
      assert.equal(seen.prompts.length, 1);
      assert.match(seen.preview, /^rename from \S+beacon\.go\nrename to \S+proxy\.go$/m);
      assert.match(seen.preview, /^\+type Proxy struct \{$/m);
      assert.ok(seen.leftovers.includes(seen.renamed[0]));
      assert.ok(seen.rows.some((text) => /^\/\/.*beacon/i.test(text)));
    });

    it('leaves the tree of --write, with every buffer written and following its file', () => {
      assertWrittenAs(root, 'rename', 'Beacon', 'Proxy');
      assert.deepEqual(seen.renamed, [BEACON.replace('beacon', 'proxy'), 'type Proxy struct {']);
      assert.deepEqual(seen.astray, []);
      assert.match(seen.hoverAfter, /proxies/);
    });

    it('is healthy', () => {
      assert.match(seen.health, /OK The server, version[^]*gopls is running/);
      assert.doesNotMatch(seen.health, /ERROR|WARNING/);
    });
  });
}
