local refactor = require('calico-lsp.refactor')
local server = require('calico-lsp.server')

local M = {}

local function label(shape)
  return shape.label
end

--- Asks for one optional layer after another, since `vim.ui.select` takes only one choice.
local function choose_layers(name, offers, chosen, on_done)
  if #offers == 0 then
    return on_done(chosen)
  end
  local function describe(offer)
    return offer.name and ('%s: %s'):format(offer.name, offer.gives) or (#chosen > 0 and 'No more' or 'None')
  end
  local options = { prompt = 'Optional layers of ' .. name, format_item = describe }
  vim.ui.select(vim.list_extend({ {} }, offers), options, function(offer, index)
    if offer and offer.name then
      table.insert(chosen, table.remove(offers, index - 1).name)
      choose_layers(name, offers, chosen, on_done)
    elseif offer then
      on_done(chosen)
    end
  end)
end

--- Adds a Kind to every layer, after a preview.
---@param words? string[] The name and, if need be, its plural and short names. Asked for if there are none.
---@param skips_preview? boolean
function M.add(words, skips_preview)
  local client = server.client()
  if not client then
    return
  end
  local document = vim.lsp.util.make_text_document_params()
  refactor.with_words(words, 'New Kind (NAME [PLURAL [SHORT-NAME...]]): ', function(name, plural, ...)
    local argument = { textDocument = document, name = name, plural = plural, shortNames = { ... } }
    server.request(client, 'calico/newKindChoices', argument, function(choices)
      if choices.problem then
        return vim.notify(choices.problem, vim.log.levels.ERROR)
      end
      vim.ui.select(choices.shapes, { prompt = 'Scope of ' .. name, format_item = label }, function(shape)
        if shape then
          choose_layers(name, choices.optionalLayers, {}, function(layers)
            argument.scope, argument.status, argument.with = shape.scope, shape.status, layers
            refactor.run(client, 'calico.newKind', argument, skips_preview)
          end)
        end
      end)
    end)
  end)
end

return M
