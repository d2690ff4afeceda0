local M = {}

M.name = 'calico-lsp'

--- The server built in the checkout that this plugin is in, or else the one on the PATH.
---@return string[]
function M.command()
  local this_file = vim.uv.fs_realpath(debug.getinfo(1, 'S').source:sub(2))
  local built = vim.fs.joinpath(vim.fn.fnamemodify(this_file, ':h:h:h:h'), 'dist', 'calico-lsp.js')
  return vim.uv.fs_stat(built) and { 'node', built, '--stdio' } or { M.name, '--stdio' }
end

--- Runs one of the server's commands for the current buffer, and tells the user if it fails.
---@param command string
---@param argument table
---@param on_result fun(result: any, client: vim.lsp.Client)
function M.execute(command, argument, on_result)
  local client = vim.lsp.get_clients({ name = M.name, bufnr = 0 })[1]
  if not client then
    return vim.notify('calico-lsp is not attached to this buffer.', vim.log.levels.WARN)
  end
  client:request('workspace/executeCommand', { command = command, arguments = { argument } }, function(err, result)
    if err then
      return vim.notify(err.message, vim.log.levels.ERROR)
    end
    on_result(result, client)
  end)
end

return M
