local server = require('calico-lsp.server')

local M = {}

--- Kinds' names for the command line.
---@param start string
---@return string[]
function M.complete(start)
  local client = vim.lsp.get_clients({ name = server.name, bufnr = 0 })[1]
  local response = client and client:request_sync('workspace/symbol', { query = start }, 5000)
  return vim.tbl_map(function(symbol)
    return symbol.name
  end, response and response.result or {})
end

local function ask(client, on_target)
  server.request(client, 'workspace/symbol', { query = '' }, function(symbols)
    if #symbols == 0 then
      return vim.notify('This repository has no Kinds.')
    end
    local function label(symbol)
      return symbol.name .. '  ' .. symbol.containerName
    end
    vim.ui.select(symbols, { prompt = 'Kind', format_item = label }, function(chosen)
      if chosen then
        on_target({ textDocument = { uri = chosen.location.uri }, position = chosen.location.range.start })
      end
    end)
  end)
end

--- Runs a command of the server that is about one Kind. If there is none under the cursor, the user picks one.
---@param command string
---@param target? table A Kind's name as `kind`, or a `textDocument` and `position`. By default, the cursor.
---@param on_result fun(result: any, client: vim.lsp.Client, target: table)
function M.query(command, target, on_result)
  local client = server.client()
  local function look_up(place, on_none)
    place = vim.tbl_extend('force', place, { prompt = false })
    server.execute(client, command, place, function(result)
      if result then
        on_result(result, client, place)
      elseif on_none then
        on_none()
      else
        vim.notify(('There is no Kind %s.'):format(place.kind or 'here'), vim.log.levels.WARN)
      end
    end)
  end
  if client and target then
    look_up(target)
  elseif client then
    look_up(vim.lsp.util.make_position_params(0, 'utf-16'), function()
      ask(client, look_up)
    end)
  end
end

return M
