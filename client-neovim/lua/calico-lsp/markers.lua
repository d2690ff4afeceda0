-- Highlights markers in Go buffers, once it is loaded.
-- Extmarks lie over both tree-sitter's and the syntax file's colours, and need no parser.
local server = require('calico-lsp.server')

local NAMESPACE = vim.api.nvim_create_namespace('calico-lsp.markers')
local GROUPS = {
  name = { 'CalicoMarkerName', 'PreProc' },
  argument = { 'CalicoMarkerArgument', 'Identifier' },
  string = { 'CalicoMarkerString', 'String' },
  value = { 'CalicoMarkerValue', 'Constant' },
  delimiter = { 'CalicoMarkerDelimiter', 'Delimiter' },
}
for _, group in pairs(GROUPS) do
  vim.api.nvim_set_hl(0, group[1], { link = group[2], default = true })
end

local function at_start(pattern)
  return vim.regex('\\v\\C^(' .. pattern .. ')')
end

local patterns = vim.json.decode(table.concat(vim.fn.readfile(server.checkout .. '/grammars/marker-patterns.json')))
local COMMENT = at_start(patterns.comment)
local NAME = { { role = 'name', regex = at_start(patterns.name) } }
local TOKENS = vim.tbl_map(function(token)
  return { role = token.role, regex = at_start(token.pattern) }
end, patterns.tokens)

--- Highlights the first of some tokens that starts at a column, and returns its end.
local function take(buffer, row, line, column, tokens)
  for _, token in ipairs(tokens) do
    local _, length = token.regex:match_str(line:sub(column + 1))
    if length then
      local mark = { end_col = column + length, hl_group = GROUPS[token.role][1], priority = 130, ephemeral = true }
      vim.api.nvim_buf_set_extmark(buffer, NAMESPACE, row, column, mark)
      return column + length
    end
  end
end

vim.api.nvim_set_decoration_provider(NAMESPACE, {
  on_win = function(_, _, buffer)
    return vim.bo[buffer].filetype == 'go' and vim.g.calico_highlight_markers ~= false
  end,
  on_line = function(_, _, buffer, row)
    local limit, whole = vim.bo[buffer].synmaxcol, vim.api.nvim_buf_get_lines(buffer, row, row + 1, false)[1] or ''
    local line = limit > 0 and whole:sub(1, limit) or whole
    local _, column = COMMENT:match_str(line)
    column = column and take(buffer, row, line, column, NAME)
    while column do
      column = take(buffer, row, line, column, TOKENS)
    end
  end,
})
