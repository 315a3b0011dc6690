-- A vendor. Near him, say or type "wares", "buy draught" or "sell hide 2".

local wander = require("wander")

local sells = { healing_draught = 10, candle = 2, bread = 3 }
local buys = { rat_tail = 2, hide = 4, feather = 1, fish = 3 }
local most_at_once = 100

local function price_list(prices)
  local entries = {}
  for id, price in pairs(prices) do
    entries[#entries + 1] = ("%s %d"):format(world.item_name(id), price)
  end
  return table.concat(entries, ", ")
end

-- Reads "draught" or "rat tail 2". Returns an item's id and a count, or nothing.
local function read_order(text, prices)
  local words = {}
  for word in text:lower():gmatch("[%w-]+") do
    words[#words + 1] = word
  end
  local count = math.tointeger(tonumber(words[#words] or "") or 0.5)
  local name = table.concat(words, " ", 1, count and #words - 1 or #words)
  count = count or 1
  for id in pairs(prices) do
    local known_as = (world.item_name(id) .. " " .. id:gsub("_", " ")):lower()
    if name ~= "" and count >= 1 and count <= most_at_once and known_as:find(name, 1, true) then
      return id, count
    end
  end
end

-- Each returns the pedlar's words, or false and why not.
local trades = {}

function trades.wares()
  return ("For gold I sell: %s. I buy: %s."):format(price_list(sells), price_list(buys))
end

function trades.buy(player, text)
  local id, count = read_order(text, sells)
  if not id then
    return false, "I sell no such thing, or not so many. Ask for my wares."
  end
  local cost = sells[id] * count
  local sold, why, code = player:exchange { take = { gold = cost }, give = { [id] = count } }
  if not sold then
    return false, code == "not_found" and ("That would be %d gold."):format(cost) or why
  end
  return ("%d x %s for %d gold. A pleasure."):format(count, world.item_name(id), cost)
end

function trades.sell(player, text)
  local id, count = read_order(text, buys)
  if not id then
    return false, "I buy no such thing, or not so many. Ask for my wares."
  end
  local bought, why = player:exchange { take = { [id] = count }, give = { gold = buys[id] * count } }
  if not bought then
    return false, why
  end
  return ("Here is %d gold."):format(buys[id] * count)
end

local function at_the_stall(trade)
  return function(player, text)
    for _, npc in ipairs(player:look(8, "npc")) do
      if npc.template == "pedlar" then
        return trade(player, text)
      end
    end
    return false, "There is no pedlar near you."
  end
end

return {
  on_think = wander.on_think,

  on_speech = function(self, player, text)
    local verb, rest = text:lower():match("^%s*(%a*)(.*)")
    if trades[verb] then
      local words, why = trades[verb](player, rest)
      self:say(words or why)
    elseif verb == "hello" or verb == "hi" then
      self:say(("Well met, %s. Say \"wares\" to hear what I have."):format(player.name))
    end
  end,

  commands = {
    wares = { help = "Asks the pedlar what he sells and buys.", run = at_the_stall(trades.wares) },
    buy = { usage = "ITEM...", help = "Buys from the pedlar, as in: buy candle 2", run = at_the_stall(trades.buy) },
    sell = { usage = "ITEM...", help = "Sells to the pedlar, as in: sell hide 2", run = at_the_stall(trades.sell) },
  },
}
