local kinds = require('calico-lsp.kinds')
local refactor = require('calico-lsp.refactor')

local M = {}

--- Renames a Kind, or the field under the cursor, in every layer, after a preview.
---@param target? table As for `kinds.query`.
---@param words? string[] The new name and, if need be, the Kind's plural or the field's JSON name. Asked for if there are none.
---@param skips_preview? boolean
function M.rename(target, words, skips_preview)
  kinds.query('calico.goToRegistration', target, function(registrations, client, place)
    local first = registrations[1] or { kind = 'the Kind' }
    local prompt = ('Rename %s to (NAME [%s]): '):format(first.kind, first.field and 'JSON-NAME' or 'PLURAL')
    refactor.with_words(words, prompt, function(new_name, second)
      local names = { newName = new_name, [first.field and 'jsonName' or 'plural'] = second }
      local command = first.field and 'calico.renameField' or 'calico.renameKind'
      refactor.run(client, command, vim.tbl_extend('force', place, names), skips_preview)
    end)
  end)
end

return M
