local gopls = require('calico-lsp.gopls')
local server = require('calico-lsp.server')

local M = {}

local function version_of(command)
  local ran = vim.system(vim.list_extend(command, { '--version' }), { text = true }):wait(20000)
  return ran.code == 0 and vim.trim(ran.stdout) or nil, ran.stderr
end

local function check_server()
  local problem = server.problem()
  if problem then
    return vim.health.error(problem)
  end
  local node = vim.fn.executable('node') == 1 and version_of({ 'node' })
  if node and vim.version.lt(node, '20.19.0') then
    vim.health.error('Node.js ' .. node .. ' is too old.', 'Install version 20.19 or later.')
  elseif node then
    vim.health.ok('Node.js ' .. node)
  end
  local command = vim.tbl_filter(function(word)
    return word ~= '--stdio'
  end, server.configured_command() or server.command())
  local shown = table.concat(command, ' ')
  local version, stderr = version_of(command)
  if version then
    vim.health.ok(('The server, version %s: %s'):format(version, shown))
  else
    vim.health.error(shown .. ' does not run: ' .. (stderr or ''), 'Run `npm ci` in ' .. server.checkout .. '.')
  end
end

function M.check()
  vim.health.start('calico-lsp')
  if vim.fn.has('nvim-0.11') == 0 then
    return vim.health.error('Neovim 0.11 or later is needed.')
  end
  check_server()
  local clients = vim.lsp.get_clients({ name = server.name })
  for _, client in ipairs(clients) do
    vim.health.ok('Running in ' .. (client.root_dir or 'no repository'))
  end
  if #clients == 0 then
    vim.health.warn('Not running.', "Call vim.lsp.enable('calico-lsp'), and open a Go or YAML file.")
  end
  vim.health.info(
    gopls.is_running() and 'gopls is running, and keeps plain rename and definitions in Go code.'
      or 'No client named gopls is running.'
  )
end

return M
