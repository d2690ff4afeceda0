local server = require('calico-lsp.server')

local M = {}

--- Puts what is left for the user in the quickfix list, without the plain mentions, which can be thousands.
local function list(leftovers, client)
  local pressing = vim.tbl_filter(function(leftover)
    return leftover.reason == 'doubt' or leftover.reason == 'shortName'
  end, leftovers)
  local items = vim.lsp.util.locations_to_items(pressing, client.offset_encoding)
  vim.fn.setqflist({}, ' ', { title = 'Left by the rename', items = items })
end

--- Renames a Kind in every layer. Files move at once; the edits are in buffers until they are written.
---@param target? table A Kind's name as `kind`, or a `textDocument` and `position`. By default, the cursor.
---@param new_name? string Asked for if it is not given.
---@param plural? string
function M.rename(target, new_name, plural)
  target = target or vim.lsp.util.make_position_params(0, 'utf-16')
  if not new_name then
    return vim.ui.input({ prompt = 'New name of the Kind: ', default = target.kind }, function(answer)
      if answer and answer ~= '' then
        M.rename(target, answer)
      end
    end)
  end
  local argument = vim.tbl_extend('force', target, { newName = new_name, plural = plural })
  server.execute('calico.renameKind', argument, function(result, client)
    list(result.leftovers, client)
  end)
end

return M
