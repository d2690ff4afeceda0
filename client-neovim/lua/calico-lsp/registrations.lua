local kinds = require('calico-lsp.kinds')

local M = {}

local function label(registration)
  local sign = registration.status == 'missing' and '✗' or '✓'
  return ('%s %s  %s:%d'):format(sign, registration.title, registration.path, registration.range.start.line + 1)
end

--- Offers the registrations of a Kind, missing ones too, and opens the one that is chosen.
---@param target? table As for `kinds.query`.
function M.pick(target)
  kinds.query('calico.goToRegistration', target, function(registrations)
    if #registrations == 0 then
      return vim.notify('This Kind has no registrations.')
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
