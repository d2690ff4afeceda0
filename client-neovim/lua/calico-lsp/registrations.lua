local server = require('calico-lsp.server')

local M = {}

local function label(registration)
  local sign = registration.status == 'missing' and '✗' or '✓'
  return ('%s %s  %s:%d'):format(sign, registration.title, registration.path, registration.range.start.line + 1)
end

--- Offers the registrations of a Kind, missing ones too, and opens the one that is chosen.
---@param target? table A Kind's name as `kind`, or a `textDocument` and `position`. By default, the cursor.
function M.pick(target)
  target = vim.tbl_extend('force', target or vim.lsp.util.make_position_params(0, 'utf-16'), { prompt = false })
  server.execute('calico.goToRegistration', target, function(registrations)
    if not registrations then
      return vim.notify(target.kind and ('There is no Kind ' .. target.kind .. '.') or 'There is no Kind here.')
    end
    local options = { prompt = 'Registrations of ' .. registrations[1].kind, format_item = label }
    vim.ui.select(registrations, options, function(chosen)
      if chosen then
        vim.lsp.util.show_document(chosen, 'utf-16', { focus = true })
      end
    end)
  end)
end

return M
