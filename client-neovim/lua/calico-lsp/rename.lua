local kinds = require('calico-lsp.kinds')
local refactor = require('calico-lsp.refactor')

local M = {}

--- Renames a Kind in every layer, after a preview.
---@param target? table As for `kinds.query`.
---@param words? string[] The new name and, if need be, its plural. Asked for if there are none.
---@param skips_preview? boolean
function M.rename(target, words, skips_preview)
  kinds.query('calico.goToRegistration', target, function(registrations, client, place)
    local prompt = ('Rename %s to (NAME [PLURAL]): '):format(vim.tbl_get(registrations, 1, 'kind') or 'the Kind')
    refactor.with_words(words, prompt, function(new_name, plural)
      local argument = vim.tbl_extend('force', place, { newName = new_name, plural = plural })
      refactor.run(client, 'calico.renameKind', argument, skips_preview)
    end)
  end)
end

return M
