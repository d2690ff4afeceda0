local M = {}

M.name = 'calico-lsp'

--- The directory that holds this plugin, the grammars and the server.
M.checkout = vim.fn.fnamemodify(vim.uv.fs_realpath(debug.getinfo(1, 'S').source:sub(2)), ':h:h:h:h')

--- The server built in the checkout that this plugin is in, or else the one on the PATH.
---@return string[]
function M.command()
  local built = vim.fs.joinpath(M.checkout, 'dist', 'calico-lsp.js')
  return vim.uv.fs_stat(built) and { 'node', built, '--stdio' } or { vim.fn.exepath(M.name), '--stdio' }
end

--- The command that the user has configured in place of ours, if any.
---@return string[]?
function M.configured_command()
  local cmd = vim.lsp.config[M.name].cmd
  return type(cmd) == 'table' and cmd or nil
end

--- What keeps the server from starting, and what to do about it.
---@return string?
function M.problem()
  local configured = M.configured_command()
  if configured then
    local is_there = vim.fn.executable(configured[1]) == 1
    return not is_there and ('%s was not found. Correct `cmd` in vim.lsp.config.'):format(configured[1]) or nil
  elseif vim.fn.executable('node') == 0 then
    return 'Node.js was not found. Install version 20.19 or later, in a directory of $PATH.'
  elseif M.command()[1] == '' then
    return ('The server is not built. Run `npm ci` in %s, and open the file again.'):format(M.checkout)
  end
end

--- The client of the current buffer, or else the only one. If there is none, the user is told.
---@return vim.lsp.Client?
function M.client()
  local all = vim.lsp.get_clients({ name = M.name })
  local client = vim.lsp.get_clients({ name = M.name, bufnr = 0 })[1] or (#all == 1 and all[1] or nil)
  if not client then
    vim.notify('calico-lsp is not attached to this buffer. See :checkhealth calico-lsp.', vim.log.levels.WARN)
  end
  return client
end

--- Sends a request, and tells the user if it fails.
---@param client vim.lsp.Client
---@param method string
---@param params table
---@param on_result fun(result: any)
function M.request(client, method, params, on_result)
  client:request(method, params, function(err, result)
    if err then
      return vim.notify(err.message, vim.log.levels.ERROR)
    end
    on_result(result)
  end)
end

--- Runs one of the server's commands.
---@param client vim.lsp.Client
---@param command string
---@param argument table
---@param on_result fun(result: any)
function M.execute(client, command, argument, on_result)
  M.request(client, 'workspace/executeCommand', { command = command, arguments = { argument } }, on_result)
end

return M
