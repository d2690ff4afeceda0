-- Sets Neovim up as the manual says, runs a scenario from standard input, and prints what it returns as JSON.
vim.opt.runtimepath:append(arg[1])
vim.cmd.runtime('plugin/calico-lsp.lua')
vim.cmd('filetype on')
vim.lsp.enable('calico-lsp')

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
  assert(vim.wait(60000, is_there, 20), 'Timed out waiting for ' .. what .. '. ' .. table.concat(user.messages, ' '))
  return value
end

--- Opens a file, and puts the cursor at the end of the first match of a Vim pattern.
function user.open(path, pattern)
  vim.cmd.edit(vim.fn.fnameescape(path))
  user.await('the server', function()
    return vim.lsp.get_clients({ name = 'calico-lsp', bufnr = 0 })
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

--- The file and line under the cursor, once it has left the given buffer.
function user.destination_from(buffer)
  user.await('a jump', function()
    return vim.api.nvim_get_current_buf() ~= buffer
  end)
  return { file = vim.fn.expand('%:.'), line = vim.trim(vim.api.nvim_get_current_line()) }
end

--- From now on, answers each picker with the first item whose label holds some text. Returns the labels shown.
function user.will_pick(text)
  local labels = {}
  vim.ui.select = function(items, options, on_choice)
    local shown = vim.tbl_map(options.format_item or tostring, items)
    vim.list_extend(labels, shown)
    for index, label in ipairs(shown) do
      if label:find(text, 1, true) then
        return on_choice(items[index], index)
      end
    end
    on_choice(nil)
  end
  return labels
end

local scenario = assert(loadstring('local user = ...\n' .. io.read('*a')))
io.write(vim.json.encode(scenario(user)))
