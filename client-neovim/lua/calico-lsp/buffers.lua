-- Neovim's side of a plan that the server writes.
local gopls = require('calico-lsp.gopls')
local server = require('calico-lsp.server')

local M = {}

local function real_path(path)
  return vim.uv.fs_realpath(path) or path
end

--- The loaded buffers of a plan's files, each with the path that it will have, unless it is to be deleted.
---@return { buffer: integer, path: string, new_path?: string }[]
function M.of(plan)
  local loaded, found = {}, {}
  for _, buffer in ipairs(vim.api.nvim_list_bufs()) do
    if vim.api.nvim_buf_is_loaded(buffer) and vim.bo[buffer].buftype == '' then
      loaded[real_path(vim.api.nvim_buf_get_name(buffer))] = buffer
    end
  end
  local function add(uri, new_uri)
    local path = vim.uri_to_fname(uri)
    local buffer = loaded[real_path(path)]
    if buffer then
      table.insert(found, { buffer = buffer, path = path, new_path = new_uri and vim.uri_to_fname(new_uri) })
    end
  end
  for _, file in ipairs(plan.files) do
    add(file.uri, file.newUri)
  end
  for _, uri in ipairs(plan.deleted) do
    add(uri)
  end
  return found
end

--- Why the plan cannot be written, of the reasons that only Neovim knows.
---@return string?
function M.obstacle(buffers)
  for _, each in ipairs(buffers) do
    local options = vim.bo[each.buffer]
    if options.modified and #vim.lsp.get_clients({ name = server.name, bufnr = each.buffer }) == 0 then
      return each.path .. ' has changes that the server has not seen; write it first'
    elseif options.readonly or not options.modifiable then
      return each.path .. ' is in a read-only buffer'
    end
  end
end

--- Without autocommands, since a formatter would change the text that the plan was made for.
function M.save(buffers)
  for _, each in ipairs(buffers) do
    vim.api.nvim_buf_call(each.buffer, function()
      vim.cmd('silent noautocmd update')
    end)
  end
end

--- Clears the undo history, or `u` would take back one file's share of the change.
local function reload(buffer)
  local undoreload = vim.o.undoreload
  vim.o.undoreload = 0
  pcall(vim.api.nvim_buf_call, buffer, function()
    vim.cmd('silent edit')
  end)
  vim.o.undoreload = undoreload
end

--- The buffer is replaced, since Neovim 0.11 tells only one of its servers of a new name. Its windows stay open.
---@param path? string Nil for a deleted file.
local function replace(old, path)
  local new = path and vim.fn.bufadd(path) or nil
  if new then
    vim.bo[new].buflisted = vim.bo[old].buflisted
  end
  for _, window in ipairs(vim.fn.win_findbuf(old)) do
    vim.api.nvim_win_call(window, function()
      local view, previous = vim.fn.winsaveview(), vim.fn.bufnr('#')
      if new then
        vim.cmd('silent keepalt hide buffer ' .. new)
        vim.fn.winrestview(view)
      else
        vim.cmd(previous ~= old and vim.fn.buflisted(previous) == 1 and 'silent hide buffer #' or 'hide enew')
      end
    end)
  end
  vim.api.nvim_buf_delete(old, {})
end

--- Brings buffers and gopls in step with a plan that has been written. A buffer that was typed in meanwhile is left.
function M.follow(plan, buffers)
  for _, each in ipairs(buffers) do
    if vim.api.nvim_buf_is_loaded(each.buffer) and not vim.bo[each.buffer].modified then
      if each.new_path == each.path then
        reload(each.buffer)
      else
        replace(each.buffer, each.new_path)
      end
    end
  end
  local types, events = vim.lsp.protocol.FileChangeType, {}
  for _, uri in ipairs(plan.deleted) do
    events[uri] = types.Deleted
  end
  for _, file in ipairs(plan.files) do
    events[file.uri] = events[file.uri] or types.Deleted
    -- gopls reads a created file anew, whether or not it knew it.
    events[file.newUri] = types.Created
  end
  gopls.tell_of_files(events)
end

return M
