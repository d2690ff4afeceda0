-- Sets Neovim up as the manual says, runs a scenario from standard input, and prints what it returns as JSON.
vim.opt.runtimepath:append(arg[1])
vim.cmd.runtime('plugin/calico-lsp.lua')
vim.cmd('filetype on')
vim.lsp.enable('calico-lsp')

local PATIENCE_MS = 180000

local user = { messages = {} }

vim.notify = function(message)
  table.insert(user.messages, message)
end

--- Waits until a function gives something, and returns that.
function user.await(what, produce)
  local value
  local function is_there()
    value = produce()
    return value and value ~= '' and (type(value) ~= 'table' or next(value) ~= nil)
  end
  assert(vim.wait(PATIENCE_MS, is_there, 20), ('Timed out waiting for %s. %s'):format(what, vim.inspect(user.messages)))
  return value
end

--- Runs gopls in the Go files that are opened from now on.
function user.enable_gopls()
  vim.lsp.config('gopls', { cmd = { 'gopls' }, filetypes = { 'go' }, root_markers = { '.git' } })
  vim.lsp.enable('gopls')
  user.has_gopls = true
end

--- Opens a file, and puts the cursor at the end of the first match of a Vim pattern.
function user.open(path, pattern)
  if vim.fn.expand('%:.') ~= path then
    vim.cmd.edit(vim.fn.fnameescape(path))
  end
  user.await('the servers', function()
    return #vim.lsp.get_clients({ bufnr = 0 }) == (user.has_gopls and vim.bo.filetype == 'go' and 2 or 1)
  end)
  if pattern then
    vim.fn.cursor(1, 1)
    assert(vim.fn.search(pattern, 'e') > 0, pattern .. ' is not in ' .. path)
  end
end

--- The text of the floating window, once there is one.
function user.floating_text()
  return user.await('a floating window', function()
    local window = vim.b.lsp_floating_preview
    return window and table.concat(vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(window), 0, -1, false), '\n')
  end)
end

--- The hover text at the cursor, once it holds some text: a server may not have caught up. Its window is closed again.
function user.hover(expected)
  local deadline = vim.uv.now() + PATIENCE_MS
  repeat
    local told = #user.messages
    vim.lsp.buf.hover()
    user.await('an answer', function()
      return vim.b.lsp_floating_preview or #user.messages > told
    end)
    if vim.b.lsp_floating_preview then
      local text = user.floating_text()
      vim.api.nvim_win_close(vim.b.lsp_floating_preview, true)
      vim.b.lsp_floating_preview = nil
      if text:find(expected, 1, true) then
        return text
      end
    end
  until vim.uv.now() > deadline
  error('No hover holds ' .. expected .. '. ' .. (user.messages[#user.messages] or ''))
end

--- The names of the files in which the servers find the definition.
function user.definitions()
  local items
  vim.lsp.buf.definition({
    on_list = function(list)
      items = list.items
    end,
  })
  return vim.tbl_map(function(item)
    return vim.fs.basename(item.filename)
  end, user.await('definitions', function()
    return items
  end))
end

--- The text of one of the plugin's own windows, once the cursor is in it.
function user.shown(name)
  user.await(name, function()
    return vim.fn.bufname() == 'calico-lsp://' .. name
  end)
  return table.concat(vim.fn.getline(1, '$'), '\n')
end

function user.press(keys)
  vim.api.nvim_feedkeys(vim.keycode(keys), 'x', false)
end

--- What <C-x><C-o> offers at the end of the line.
function user.completions()
  local complete, words = vim.fn.complete, nil
  vim.fn.complete = function(start, items)
    words = vim.tbl_map(function(item)
      return item.abbr
    end, items)
    complete(start, items)
  end
  vim.keymap.set('i', '<F2>', function()
    user.await('completions', function()
      return words
    end)
  end)
  user.press('A<C-x><C-o><F2><Esc>')
  return words
end

--- From now on, answers each request for text. Returns the prompts shown.
function user.will_type(text)
  local prompts = {}
  vim.ui.input = function(options, on_confirm)
    table.insert(prompts, options.prompt)
    on_confirm(text)
  end
  return prompts
end

--- The colour in which the last character of a pattern is drawn.
function user.colour_of(pattern)
  vim.fn.cursor(1, 1)
  vim.fn.search(pattern, 'e')
  vim.cmd('redraw!')
  local at = vim.fn.screenpos(0, vim.fn.line('.'), vim.fn.col('.'))
  return vim.api.nvim__inspect_cell(1, at.row - 1, at.col - 1)[2].foreground or 0
end

--- The file and line under the cursor, once it has left the given buffer.
function user.destination_from(buffer)
  user.await('a jump', function()
    return vim.api.nvim_get_current_buf() ~= buffer
  end)
  return { file = vim.fn.expand('%:.'), line = vim.trim(vim.api.nvim_get_current_line()) }
end

--- From now on, answers each picker with the first item whose label holds the first text that any does.
--- Returns the labels shown.
function user.will_pick(...)
  local texts, labels = { ... }, {}
  vim.ui.select = function(items, options, on_choice)
    local shown = vim.tbl_map(options.format_item or tostring, items)
    vim.list_extend(labels, shown)
    for _, text in ipairs(texts) do
      for index, label in ipairs(shown) do
        if label:find(text, 1, true) then
          return on_choice(items[index], index)
        end
      end
    end
    on_choice(nil)
  end
  return labels
end

local scenario = assert(loadstring('local user = ...\n' .. io.read('*a')))
io.write(vim.json.encode(scenario(user)))
