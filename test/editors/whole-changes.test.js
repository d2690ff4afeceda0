// What reaches into several files ends up on disk, whole, and can be undone so. VS Code's cases are in its own file.
import assert from 'node:assert/strict';
import { edited, filesUnder, onDisk } from '../support/workspace.js';
import { inEmacs } from './emacs/run.js';
import { inNeovim } from './neovim/run.js';
import { BEACON, committed, FILES, NEW_KIND, pathsWith, writtenBy } from './session.js';

const STALE = edited(FILES, [BEACON, 'MaxLength=253', 'MaxLength=199']);
const TYPED = edited(FILES, [BEACON, 'type Beacon struct {', '$& // typed']);
const LAYER = 'validator';
const FIX = 'Add Beacon to: API server storage switch';

const neovim = (scenario) => (root) =>
  inNeovim(
    root,
    `local function run(command)
      local told = #user.messages
      if type(command) == 'string' then vim.cmd(command) else command() end
      return user.await('a message', function() return user.messages[told + 1] end)
    end
    user.open('${BEACON}', 'type Beacon\\\\>')
    local seen = {}
    ${scenario}
    seen.line = vim.trim(vim.api.nvim_get_current_line())
    seen.unsaved = #vim.fn.getbufinfo({ bufmodified = 1 })
    return seen`,
  );

const emacs = (client, scenario) => (root) =>
  inEmacs(
    root,
    `(user-set-up '${client})
     (user-open "manifests/calicoctl.yaml" "- beacons")
     (user-open "${BEACON}" "type Beacon s")
     (backward-char 2)
     ${scenario}
     (user-saw :line (aref (user-place) 1))
     (user-saw :unsaved (seq-count (lambda (each) (and (buffer-file-name each) (buffer-modified-p each))) (buffer-list)))`,
  );

const inEmacsWith = (client) => ({
  undo: emacs(
    client,
    `(user-call #'calico-lsp-rename-kind "Proxy" #'always)
     (user-call #'calico-lsp-new-kind "${NEW_KIND.words}" "${NEW_KIND.shape}" "No more" #'always)
     (user-open "${NEW_KIND.place[0]}" "type Cactus s")
     (insert "x")
     (user-saw :refusal (condition-case failure (user-call #'calico-lsp-undo-refactoring)
                          (error (error-message-string failure))))
     (delete-char -1)
     (user-call #'calico-lsp-undo-refactoring)
     (user-open "${BEACON.replace('beacon', 'proxy')}" "type Proxy s")
     (user-call #'calico-lsp-undo-refactoring)`,
  ),
  fix: emacs(client, `(user-code-action "${FIX}") (user-call #'calico-lsp-update-generated)`),
  diff: emacs(
    client,
    `(user-go "MaxLength=253") (delete-char 1) (user-call #'calico-lsp-api-diff "HEAD")
     (user-saw :text (user-text "*calico-lsp API diff*"))`,
  ),
  add: emacs(
    client,
    `(user-saw :refusal (condition-case failure (user-call #'calico-lsp-new-kind "Beacon")
                          (error (error-message-string failure))))
     (user-call #'calico-lsp-new-kind "${NEW_KIND.words}" "${NEW_KIND.shape}" "${LAYER}: " "No more" #'always)`,
  ),
  field: emacs(
    client,
    `(end-of-line) (insert " // typed") (user-go "\\tHost")
     (user-call #'calico-lsp-rename-kind "Address" #'always)`,
  ),
});

const EDITORS = {
  Neovim: {
    undo: neovim(`
      user.open('manifests/calicoctl.yaml', '- beacons')
      run('CalicoRenameKind! Proxy')
      vim.cmd('silent undo')
      assert(not vim.bo.modified)
      user.will_pick('${NEW_KIND.shape}', 'None')
      run('CalicoNewKind! ${NEW_KIND.words}')
      user.open('${NEW_KIND.place[0]}')
      user.press('ix<Esc>')
      seen.refusal = run('CalicoUndoRefactoring')
      vim.cmd('silent undo')
      vim.cmd('copen | wincmd p')
      run('CalicoUndoRefactoring')
      assert(vim.fn.expand('%:t') == 'calicoctl.yaml')
      user.open('${BEACON.replace('beacon', 'proxy')}', 'type Proxy\\\\>')
      run('CalicoUndoRefactoring')`),
    fix: neovim(`user.will_pick('${FIX}') run(vim.lsp.buf.code_action) run('CalicoUpdateGenerated')`),
    diff: neovim(`
      user.open('${BEACON}', 'MaxLength=253')
      user.press('x')
      vim.cmd.CalicoApiDiff()
      seen.text = user.shown('api-diff')`),
    add: neovim(`
      local labels = user.will_pick('${NEW_KIND.shape}', '${LAYER}: ', 'No more')
      seen.refusal = run('CalicoNewKind! Beacon')
      assert(#labels == 0)
      run('CalicoNewKind! ${NEW_KIND.words}')`),
    field: neovim(`user.press('A // typed<Esc>') user.open('${BEACON}', '\\tHost') run('CalicoRenameKind! Address')`),
  },
  'Emacs with Eglot': inEmacsWith('eglot'),
  'Emacs with lsp-mode': inEmacsWith('lsp-mode'),
};

for (const [name, { undo, fix, field, diff, add }] of Object.entries(EDITORS)) {
  describe(name, () => {
    it('undoes a new Kind and a rename on disk, but not over unsaved text', () => {
      const root = onDisk(FILES);
      const { refusal, ...seen } = undo(root);
      assert.match(refusal, /cactus\.go is open with other text/);
      assert.deepEqual(seen, { line: 'type Beacon struct {', unsaved: 0 });
      assert.deepEqual(filesUnder(root), FILES);
    });

    it('saves a fix in another file, and the generated files', () => {
      const root = onDisk(STALE);
      assert.equal(fix(root).unsaved, 0);
      assert.equal(pathsWith(root, 'case "projectcalico.org/beacons":').length, 1);
      assert.notDeepEqual(pathsWith(root, 'maxLength: 199'), []);
    });

    it('shows the API diff of the unsaved text', () => {
      assert.match(diff(committed(onDisk(FILES))).text, /API changes since[^]*Beacon[^]*spec\.host.*25/);
    });

    it('refuses a taken name before any other question, and adds an optional layer', () => {
      const root = onDisk(FILES);
      assert.match(add(root).refusal, /Kind Beacon/);
      assert.deepEqual(filesUnder(root), writtenBy([...NEW_KIND.command, '--with', LAYER]));
    });

    it('renames a field, and keeps the unsaved text of its file', () => {
      const root = onDisk(FILES);
      const { line, unsaved } = field(root);
      assert.deepEqual([line.split(' ')[0], unsaved], ['Address', 0]);
      assert.deepEqual(filesUnder(root), writtenBy(['rename', 'BeaconSpec.Host', 'Address'], TYPED));
    });
  });
}
