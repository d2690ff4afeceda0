local kinds = require('calico-lsp.kinds')

local M = {}

local function label(registration)
  local sign = registration.status == 'missing' and '✗' or '✓'
  return ('%s %s  %s:%d'):format(sign, registration.title, registration.path, registration.range.start.line + 1)
end

local function with_status(registrations, status)
  return vim.tbl_filter(function(registration)
    return registration.status == status
  end, registrations)
end

--- Offers the registrations of a Kind, missing ones first, and opens the one that is chosen.
---@param target? table As for `kinds.query`.
function M.pick(target)
  kinds.query('calico.goToRegistration', target, function(registrations)
    if #registrations == 0 then
      return vim.notify('This Kind has no registrations.')
    end
    local options = { prompt = 'Registrations of ' .. registrations[1].kind, format_item = label }
    local missing_first = vim.list_extend(with_status(registrations, 'missing'), with_status(registrations, 'present'))
    vim.ui.select(missing_first, options, function(chosen)
      if chosen then
        vim.lsp.util.show_document(chosen, 'utf-16', { focus = true })
      end
    end)
  end)
end

return M
