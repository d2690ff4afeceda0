local gopls = require('calico-lsp.gopls')
local server = require('calico-lsp.server')

local function write(command)
  require('calico-lsp.refactor').run_at_once(command.command, command.arguments[1])
end

---@type vim.lsp.Config
return {
  -- Looked up at each start, since a plugin manager may build the server after this is read.
  cmd = function(dispatchers)
    return vim.lsp.rpc.start(server.command(), dispatchers)
  end,
  filetypes = { 'go', 'yaml', 'helm' },
  root_dir = function(buffer, start_in)
    local problem = server.problem()
    if problem then
      return vim.notify_once('calico-lsp: ' .. problem, vim.log.levels.WARN)
    end
    start_in(vim.fs.root(buffer, '.git') or vim.fs.root(buffer, 'go.mod'))
  end,
  before_init = function(params)
    -- Neovim hides the target of a link, but wraps the line as if it were shown.
    params.initializationOptions = { besideGopls = gopls.is_running(), hoverLinks = false, writePlans = true }
  end,
  on_init = gopls.leave_rename,
  handlers = {
    ['textDocument/rename'] = function(err, result, context)
      if not result then
        return vim.notify(err and err.message or 'There is no Kind here.', vim.log.levels.ERROR)
      end
      require('calico-lsp.refactor').write(vim.lsp.get_client_by_id(context.client_id), result.refactoring)
    end,
  },
  commands = {
    ['calico.applyFix'] = write,
    ['calico.updateGenerated'] = write,
    -- The code lens above a Kind opens our picker instead of the server's own prompt.
    ['calico.goToRegistration'] = function(command)
      require('calico-lsp.registrations').pick(command.arguments[1])
    end,
    -- The code action comes without the new name, which the protocol has no way to ask for.
    ['calico.renameKind'] = function(command)
      require('calico-lsp.rename').rename(command.arguments[1])
    end,
    ['calico.renameField'] = function(command)
      require('calico-lsp.rename').rename(command.arguments[1])
    end,
  },
}
