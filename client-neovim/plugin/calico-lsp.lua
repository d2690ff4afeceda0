vim.api.nvim_create_user_command('CalicoGoToRegistration', function(command)
  require('calico-lsp.registrations').pick(command.args ~= '' and { kind = command.args } or nil)
end, { nargs = '?', desc = 'Go to a registration of the Kind under the cursor, or of the one named' })

vim.api.nvim_create_user_command('CalicoRenameKind', function(command)
  require('calico-lsp.rename').rename(nil, command.fargs[1], command.fargs[2])
end, { nargs = '*', desc = 'Rename the Kind under the cursor in every layer: [NEW [PLURAL]]' })

vim.api.nvim_create_autocmd({ 'LspAttach', 'LspDetach' }, {
  group = vim.api.nvim_create_augroup('calico-lsp', {}),
  callback = vim.schedule_wrap(function()
    require('calico-lsp.gopls').announce()
  end),
})
