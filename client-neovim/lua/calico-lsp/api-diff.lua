local scratch = require('calico-lsp.scratch')
local server = require('calico-lsp.server')

local M = {}

--- Shows how the API has changed since a revision, with the unsaved changes.
---@param base string HEAD, if it is empty.
function M.show(base)
  local client = server.client()
  if client then
    local argument = { textDocument = vim.lsp.util.make_text_document_params(), base = base }
    server.execute(client, 'calico.apiDiff', argument, function(result)
      scratch.show('api-diff', result.markdown, 'markdown')
    end)
  end
end

return M
