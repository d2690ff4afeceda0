local function complete_kind(start)
  return require('calico-lsp.kinds').complete(start)
end

local function named_kind(command)
  return command.args ~= '' and { kind = command.args } or nil
end

vim.api.nvim_create_user_command('CalicoGoToRegistration', function(command)
  require('calico-lsp.registrations').pick(named_kind(command))
end, {
  nargs = '?',
  complete = complete_kind,
  desc = 'Go to a registration of the Kind under the cursor, or of the one named',
})

vim.api.nvim_create_user_command('CalicoRenameKind', function(command)
  require('calico-lsp.rename').rename(nil, command.fargs, command.bang)
end, { nargs = '*', bang = true, desc = 'Rename the Kind or field under the cursor: [NEW [PLURAL|JSON-NAME]]' })

vim.api.nvim_create_user_command('CalicoNewKind', function(command)
  require('calico-lsp.new-kind').add(command.fargs, command.bang)
end, { nargs = '*', bang = true, desc = 'Add a Kind to every layer: [NAME [PLURAL [SHORT-NAME...]]]' })

vim.api.nvim_create_user_command('CalicoPreviewCrd', function(command)
  require('calico-lsp.crd').preview(named_kind(command))
end, { nargs = '?', complete = complete_kind, desc = 'Show the CRDs of the Kind under the cursor, or of the one named' })

vim.api.nvim_create_user_command('CalicoUpdateGenerated', function()
  require('calico-lsp.refactor').run_at_once('calico.updateGenerated')
end, { desc = 'Bring the generated files on disk in step with the API types' })

vim.api.nvim_create_user_command('CalicoUndoRefactoring', function()
  require('calico-lsp.refactor').run_at_once('calico.undoRefactoring')
end, { desc = 'Undo the last refactoring in all of its files' })

vim.api.nvim_create_user_command('CalicoApiDiff', function(command)
  require('calico-lsp.api-diff').show(command.args)
end, { nargs = '?', desc = 'Show how the API has changed since a revision: [REV]' })

local group = vim.api.nvim_create_augroup('calico-lsp', {})

vim.api.nvim_create_autocmd({ 'LspAttach', 'LspDetach' }, {
  group = group,
  callback = vim.schedule_wrap(function()
    require('calico-lsp.gopls').announce()
  end),
})

vim.api.nvim_create_autocmd('FileType', {
  group = group,
  pattern = 'go',
  callback = function()
    require('calico-lsp.markers')
  end,
})
