local M = {}

--- Shows text in a read-only split, which `q` closes. It replaces an earlier one of the same name.
---@param name string
---@param text string
---@param filetype string
---@return integer buffer
function M.show(name, text, filetype)
  name = 'calico-lsp://' .. name
  if vim.fn.bufexists(name) == 1 then
    vim.api.nvim_buf_delete(vim.fn.bufadd(name), { force = true })
  end
  local buffer = vim.api.nvim_create_buf(false, true)
  vim.api.nvim_buf_set_name(buffer, name)
  vim.api.nvim_buf_set_lines(buffer, 0, -1, false, vim.split(text, '\r?\n', { trimempty = true }))
  vim.api.nvim_open_win(buffer, true, { split = 'below' })
  vim.bo[buffer].bufhidden = 'wipe'
  vim.bo[buffer].modifiable = false
  vim.bo[buffer].filetype = filetype
  vim.keymap.set('n', 'q', '<Cmd>bwipeout<CR>', { buffer = buffer, nowait = true, desc = 'Close' })
  return buffer
end

return M
