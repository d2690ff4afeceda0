local kinds = require('calico-lsp.kinds')

local M = {}

local function label(registration)
  local sign = registration.status == 'missing' and '✗' or '✓'
  return ('%s %s  %s:%d'):format(sign, registration.title, registration.path, registration.range.start.line + 1)
end

--- The generated ones are folded into a last row, which offers them in turn.
local function choose(prompt, registrations, generated)
  local folded = {}
  local items = vim.list_extend(vim.list_slice(registrations), #generated > 0 and { folded } or {})
  local function format_item(item)
    return item.title and label(item) or ('▸ Generated (%d)…'):format(#generated)
  end
  vim.ui.select(items, { prompt = prompt, format_item = format_item }, function(chosen)
    if chosen and chosen.title then
      vim.lsp.util.show_document(chosen, 'utf-16', { focus = true })
    elseif chosen then
      choose(prompt, generated, {})
    end
  end)
end

--- Offers the registrations of a Kind, missing ones first, and opens the one that is chosen.
---@param target? table As for `kinds.query`.
function M.pick(target)
  kinds.query('calico.goToRegistration', target, function(registrations)
    if #registrations == 0 then
      return vim.notify('This Kind has no registrations.')
    end
    local written, generated = {}, {}
    for _, registration in ipairs(registrations) do
      table.insert(registration.generated and generated or written, registration)
    end
    choose('Registrations of ' .. registrations[1].kind, written, generated)
  end)
end

return M
