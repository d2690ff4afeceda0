local refactor = require('calico-lsp.refactor')
local server = require('calico-lsp.server')

local M = {}

local function label(shape)
  return shape.label
end

--- Adds a Kind to every layer, after a preview.
---@param words? string[] The name and, if need be, its plural and short names. Asked for if there are none.
---@param skips_preview? boolean
function M.add(words, skips_preview)
  local client = server.client()
  if not client then
    return
  end
  local document = vim.lsp.util.make_text_document_params()
  refactor.with_words(words, 'New Kind (NAME [PLURAL [SHORT-NAME...]]): ', function(name, plural, ...)
    local argument = { textDocument = document, name = name, plural = plural, shortNames = { ... } }
    server.request(client, 'calico/newKindChoices', { textDocument = document }, function(choices)
      vim.ui.select(choices.shapes, { prompt = 'Scope of ' .. name, format_item = label }, function(shape)
        if shape then
          argument.scope, argument.status = shape.scope, shape.status
          refactor.run(client, 'calico.newKind', argument, skips_preview)
        end
      end)
    end)
  end)
end

return M
