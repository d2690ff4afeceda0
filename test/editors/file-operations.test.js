import assert from 'node:assert/strict';
import { realpathSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { filesUnder, onDisk } from '../support/workspace.js';
import { inEmacs } from './emacs/run.js';
import { inNeovim } from './neovim/run.js';

const FILES = { 'gone.txt': 'gone\n', 'old/kept.txt': 'kept\n' };

function editIn(root) {
  const uriOf = (path) => pathToFileURL(join(realpathSync(root), path)).href;
  const start = { line: 0, character: 0 };
  const insertion = (path, newText) => ({
    textDocument: { uri: uriOf(path) },
    edits: [{ range: { start, end: start }, newText }],
  });
  const documentChanges = [
    { kind: 'delete', uri: uriOf('gone.txt') },
    { kind: 'create', uri: uriOf('old/added.txt') },
    insertion('old/added.txt', 'added\n'),
    insertion('old/kept.txt', 'still '),
    { kind: 'rename', oldUri: uriOf('old'), newUri: uriOf('new') },
  ];
  return JSON.stringify({ documentChanges });
}

/** Each applies the edit with `gone.txt` open, and `typed` typed into it. */
const EDITORS = {
  Neovim: (root, typed) =>
    inNeovim(
      root,
      `vim.cmd.edit('gone.txt')
      if '${typed}' ~= '' then vim.api.nvim_buf_set_lines(0, 0, 0, false, { '${typed}' }) end
      local edit = require('calico-lsp.edit')
      return edit.write(edit.plan(vim.json.decode([==[${editIn(root)}]==])))`,
    ),
  Emacs: (root, typed) =>
    inEmacs(
      root,
      `(require 'calico-lsp)
       (with-current-buffer (find-file-noselect "gone.txt") (insert "${typed}"))
       (condition-case nil
           (calico-lsp--write-edit (json-parse-string ${JSON.stringify(editIn(root))} :object-type 'plist))
         (user-error nil))
       (user-saw :done t)`,
    ),
};

describe('an edit that creates, changes, moves and deletes files', () => {
  for (const [name, apply] of Object.entries(EDITORS)) {
    it(`is written whole by ${name}`, () => {
      const root = onDisk(FILES);
      apply(root, '');
      assert.deepEqual(filesUnder(root), { 'new/added.txt': 'added\n', 'new/kept.txt': 'still kept\n' });
    });

    it(`is refused by ${name} if a file to delete has unsaved changes`, () => {
      const root = onDisk(FILES);
      apply(root, 'unsaved');
      assert.deepEqual(filesUnder(root), FILES);
    });
  }
});
