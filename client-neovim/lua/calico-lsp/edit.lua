-- Neovim moves files at once but leaves text edits in buffers, hundreds of them for a rename. This writes both.
local gopls = require('calico-lsp.gopls')

local M = {}

---@class calico.FileChange
---@field path string
---@field edits lsp.TextEdit[]
---@field is_open_in_server boolean
---@field before? string Nil for a new file.
---@field after string

---@class calico.Plan
---@field files calico.FileChange[]
---@field moves { from: string, to: string }[]
---@field deleted { path: string, before?: string }[]

local function real_path(path)
  return vim.uv.fs_realpath(path) or path
end

---@return table<string, integer> buffers By real path.
local function loaded_buffers()
  local buffers = {}
  for _, buffer in ipairs(vim.api.nvim_list_bufs()) do
    if vim.api.nvim_buf_is_loaded(buffer) and vim.bo[buffer].buftype == '' then
      buffers[real_path(vim.api.nvim_buf_get_name(buffer))] = buffer
    end
  end
  return buffers
end

local function text_of(path, buffers)
  local buffer = buffers[real_path(path)]
  if buffer then
    local newline = vim.bo[buffer].fileformat == 'dos' and '\r\n' or '\n'
    return table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, false), newline) .. newline
  end
  local file = io.open(path, 'rb')
  local text = file and file:read('*a')
  return file and file:close() and text
end

local function edited(text, edits)
  local lines, starts = vim.split(text, '\n', { plain = true }), { 0 }
  for index, line in ipairs(lines) do
    starts[index + 1] = starts[index] + #line + 1
  end
  local function offset(position)
    local line = lines[position.line + 1]
    return line and starts[position.line + 1] + vim.str_byteindex(line, 'utf-16', position.character, false) or #text
  end
  local spans = {}
  for index, edit in ipairs(edits) do
    spans[index] = { offset(edit.range.start), offset(edit.range['end']), edit.newText, index }
  end
  table.sort(spans, function(a, b)
    return a[1] < b[1] or (a[1] == b[1] and a[4] < b[4])
  end)
  local parts, done = {}, 0
  for _, span in ipairs(spans) do
    vim.list_extend(parts, { text:sub(done + 1, span[1]), span[3] })
    done = span[2]
  end
  return table.concat(parts) .. text:sub(done + 1)
end

--- Works out what an edit would do, and changes nothing.
---@param edit lsp.WorkspaceEdit
---@return calico.Plan
function M.plan(edit)
  local plan, buffers, is_new = { files = {}, moves = {}, deleted = {} }, loaded_buffers(), {}
  for _, change in ipairs(edit.documentChanges or {}) do
    if change.kind == 'rename' then
      table.insert(plan.moves, { from = vim.uri_to_fname(change.oldUri), to = vim.uri_to_fname(change.newUri) })
    elseif change.kind == 'create' then
      is_new[change.uri] = true
    elseif change.kind == 'delete' then
      local path = vim.uri_to_fname(change.uri)
      table.insert(plan.deleted, { path = path, before = text_of(path, buffers) })
    elseif change.edits then
      local path = vim.uri_to_fname(change.textDocument.uri)
      local before = not is_new[change.textDocument.uri] and text_of(path, buffers) or nil
      table.insert(plan.files, {
        path = path,
        edits = change.edits,
        is_open_in_server = type(change.textDocument.version) == 'number',
        before = before,
        after = edited(before or '', change.edits),
      })
    end
  end
  return plan
end

--- Why a plan could be applied only in part, or to the wrong text.
local function obstacle(plan, buffers)
  for _, move in ipairs(plan.moves) do
    if vim.uv.fs_stat(move.to) or buffers[move.to] then
      return move.to .. ' exists already'
    end
  end
  for _, file in ipairs(vim.list_extend(vim.list_slice(plan.files), plan.deleted)) do
    local buffer = buffers[real_path(file.path)]
    local options = buffer and vim.bo[buffer]
    if text_of(file.path, buffers) ~= file.before then
      return file.path .. (file.before and ' has changed since the preview' or ' exists already')
    elseif options and options.modified and not file.is_open_in_server then
      return file.path .. ' has changes that the server has not seen; write it first'
    elseif vim.uv.fs_stat(file.path) and vim.fn.filewritable(file.path) == 0 then
      return file.path .. ' is not writable'
    elseif options and (options.readonly or not options.modifiable) then
      return file.path .. ' is in a read-only buffer'
    end
  end
end

local function write(file, buffer)
  if buffer then
    vim.lsp.util.apply_text_edits(file.edits, buffer, 'utf-16')
    -- A formatter that runs on writing would see the repository half renamed.
    return vim.api.nvim_buf_call(buffer, function()
      vim.cmd('silent noautocmd write')
    end)
  end
  vim.fn.mkdir(vim.fs.dirname(file.path), 'p')
  local output = assert(io.open(file.path, 'wb'))
  assert(output:write(file.after))
  assert(output:close())
end

local function files_under(path)
  return vim.fn.isdirectory(path) == 0 and { path }
    or vim.fs.find(function()
      return true
    end, { path = path, type = 'file', limit = math.huge })
end

--- Neovim 0.11 tells only one of a buffer's servers of its new name, so they are all detached while it moves.
local function move_with_buffers(move)
  local attachments = {}
  for _, buffer in pairs(loaded_buffers()) do
    local path = real_path(vim.api.nvim_buf_get_name(buffer))
    local is_moved = vim.fs.relpath(real_path(move.from), path) ~= nil
    for _, client in ipairs(is_moved and vim.lsp.get_clients({ bufnr = buffer }) or {}) do
      vim.lsp.buf_detach_client(buffer, client.id)
      table.insert(attachments, { buffer, client.id })
    end
  end
  vim.lsp.util.rename(move.from, move.to)
  for _, attachment in ipairs(attachments) do
    vim.lsp.buf_attach_client(unpack(attachment))
  end
end

--- Applies a plan to the disk and to the loaded buffers, or tells the user why not.
---@param plan calico.Plan
---@return boolean is_written
function M.write(plan)
  local buffers = loaded_buffers()
  local problem = obstacle(plan, buffers)
  if problem then
    vim.notify('Nothing was changed: ' .. problem .. '.', vim.log.levels.ERROR)
    return false
  end
  local types, events = vim.lsp.protocol.FileChangeType, {}
  for _, file in ipairs(plan.deleted) do
    local buffer = buffers[real_path(file.path)]
    assert(os.remove(file.path))
    if buffer then
      vim.api.nvim_buf_delete(buffer, { force = true })
    end
    events[file.path] = types.Deleted
  end
  for _, file in ipairs(plan.files) do
    write(file, buffers[real_path(file.path)])
    events[file.path] = file.before and types.Changed or types.Created
  end
  for _, move in ipairs(plan.moves) do
    for _, path in ipairs(files_under(move.from)) do
      events[path], events[move.to .. path:sub(#move.from + 1)] = types.Deleted, types.Created
    end
    move_with_buffers(move)
  end
  gopls.tell_of_files(events)
  return true
end

return M
