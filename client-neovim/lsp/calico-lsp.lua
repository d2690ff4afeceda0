---@type vim.lsp.Config
return {
  cmd = require('calico-lsp.server').command(),
  filetypes = { 'go', 'yaml', 'helm' },
  root_markers = { '.git', 'go.mod' },
  before_init = function(params)
    params.initializationOptions = { besideGopls = require('calico-lsp.gopls').is_running() }
  end,
  commands = {
    -- The code lens above a Kind opens our picker instead of the server's own prompt.
    ['calico.goToRegistration'] = function(command)
      require('calico-lsp.registrations').pick(command.arguments[1])
    end,
    -- The code action comes without the new name, which the protocol has no way to ask for.
    ['calico.renameKind'] = function(command)
      require('calico-lsp.rename').rename(command.arguments[1])
    end,
  },
}
