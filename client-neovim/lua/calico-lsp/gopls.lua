local server = require('calico-lsp.server')

local M = {}

---@return boolean
function M.is_running()
  return vim.iter(vim.lsp.get_clients({ name = 'gopls' })):any(function(client)
    return not client:is_stopped()
  end)
end

--- Tells the server whether to leave definitions in Go code to gopls, which may start or stop after it.
function M.announce()
  local settings = { calico = { besideGopls = M.is_running() } }
  for _, client in ipairs(vim.lsp.get_clients({ name = server.name })) do
    client:notify('workspace/didChangeConfiguration', { settings = settings })
  end
end

--- Keeps our client out of plain rename in the buffers of gopls. Neovim asks each server in turn, so it would prompt
--- again, or say "Nothing to rename" after a rename that worked.
---@param client vim.lsp.Client
function M.leave_rename(client)
  local supports_method = client.supports_method
  function client:supports_method(method, buffer)
    if method == 'textDocument/rename' and #vim.lsp.get_clients({ name = 'gopls', bufnr = buffer or 0 }) > 0 then
      return false
    end
    return supports_method(self, method, buffer)
  end
end

--- Tells gopls of changes on disk, since Neovim watches no files for it on Linux.
---@param events table<string, lsp.FileChangeType> By URI.
function M.tell_of_files(events)
  local changes = {}
  for uri, change in pairs(events) do
    table.insert(changes, { uri = uri, type = change })
  end
  for _, client in ipairs(vim.lsp.get_clients({ name = 'gopls' })) do
    client:notify('workspace/didChangeWatchedFiles', { changes = changes })
  end
end

return M
