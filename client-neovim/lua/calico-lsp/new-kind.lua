local refactor = require('calico-lsp.refactor')
local server = require('calico-lsp.server')

local M = {}

local SHAPES = {
  { scope = 'Cluster', status = false },
  { scope = 'Cluster', status = true },
  { scope = 'Namespaced', status = false },
  { scope = 'Namespaced', status = true },
}

local function label(shape)
  return shape.scope .. (shape.status and ', with status' or '')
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
    vim.ui.select(SHAPES, { prompt = 'Scope of ' .. name, format_item = label }, function(shape)
      if shape then
        refactor.run(client, 'calico.newKind', vim.tbl_extend('error', argument, shape), skips_preview)
      end
    end)
  end)
end

return M
