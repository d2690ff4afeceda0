local kinds = require('calico-lsp.kinds')
local scratch = require('calico-lsp.scratch')

local M = {}

local function document(crd)
  local caveat = crd.incomplete and ('# Incomplete: %s\n'):format(crd.incomplete) or ''
  return ('# %s\n%s%s'):format(crd.path, caveat, crd.text)
end

--- Shows the CRDs that a Kind gives, with the unsaved changes.
---@param target? table As for `kinds.query`.
function M.preview(target)
  kinds.query('calico.previewCrd', target, function(preview)
    if #preview.crds == 0 then
      return vim.notify(preview.kind .. ' has no CRD.')
    end
    scratch.show('crd', table.concat(vim.tbl_map(document, preview.crds), '\n'), 'yaml')
  end)
end

return M
