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

return M
