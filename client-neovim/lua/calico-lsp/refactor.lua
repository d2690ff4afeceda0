local buffers = require('calico-lsp.buffers')
local scratch = require('calico-lsp.scratch')
local server = require('calico-lsp.server')

local M = {}

local function list_leftovers(result)
  local items = {}
  for _, leftover in ipairs(result.leftovers or {}) do
    local place = leftover.after
    local text = place.text == '' and leftover.title or ('%s  (%s)'):format(place.text, leftover.title)
    local item = { filename = vim.uri_to_fname(place.uri), lnum = place.line, text = text }
    -- A line may hold the old name several times.
    if not vim.deep_equal(item, items[#items]) then
      table.insert(items, item)
    end
  end
  if #items > 0 then
    vim.fn.setqflist({}, ' ', { title = 'Left for you by calico-lsp', items = items })
    vim.cmd('botright copen | wincmd p')
  end
end

--- Has the server write what it has planned, or tells the user why not.
---@param client vim.lsp.Client
---@param plan table
function M.write(client, plan)
  local affected = buffers.of(plan)
  local problem = buffers.obstacle(affected)
  if problem then
    return vim.notify('Nothing was changed: ' .. problem .. '.', vim.log.levels.ERROR)
  end
  buffers.save(affected)
  server.execute(client, 'calico.writePlan', { id = plan.id }, function()
    buffers.follow(plan, affected)
    if plan.declaration then
      vim.lsp.util.show_document(plan.declaration, 'utf-16', { focus = true })
    end
    list_leftovers(plan)
    vim.notify(plan.brief)
  end)
end

--- Writes what a command plans, with no preview.
---@param command string
---@param argument? table By default, the current document.
function M.run_at_once(command, argument)
  local client = server.client()
  if client then
    M.run(client, command, argument or { textDocument = vim.lsp.util.make_text_document_params() }, true)
  end
end

--- Calls a function with a command's words. If there are none, the user is asked for some.
---@param words? string[]
---@param prompt string
---@param on_words fun(...: string)
function M.with_words(words, prompt, on_words)
  if words and #words > 0 then
    return on_words(unpack(words))
  end
  vim.ui.input({ prompt = prompt }, function(answer)
    if answer and answer:find('%S') then
      on_words(unpack(vim.split(answer, '%s+', { trimempty = true })))
    end
  end)
end

--- Previews what one of the server's commands would change, and writes that on <CR>.
---@param client vim.lsp.Client
---@param command string
---@param argument table
---@param skips_preview? boolean
function M.run(client, command, argument, skips_preview)
  argument = vim.tbl_extend('force', argument, { apply = false, diff = not skips_preview })
  server.execute(client, command, argument, function(result)
    if skips_preview then
      return M.write(client, result)
    end
    local text = ('<CR> applies this and writes the files. q cancels.\n\n%s\n\n%s'):format(result.summary, result.diff)
    local origin = vim.api.nvim_get_current_win()
    local preview = scratch.show('preview', text, 'diff')
    vim.keymap.set('n', '<CR>', function()
      vim.api.nvim_buf_delete(preview, {})
      vim.fn.win_gotoid(origin)
      M.write(client, result)
    end, { buffer = preview, desc = 'Apply and write' })
  end)
end

return M
