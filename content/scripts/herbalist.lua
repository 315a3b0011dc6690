-- A fetch quest. How far each player has got is a prop of theirs, so it lasts through reloads and restarts.

local wander = require("wander")

local wanted = 4
local greetings = { hello = true, hi = true, quest = true, mushroom = true, mushrooms = true }

local function is_greeting(text)
  for word in text:lower():gmatch("%a+") do
    if greetings[word] then
      return true
    end
  end
  return false
end

local function hand_in(player)
  local missing = wanted - player:count("mushroom")
  if missing > 0 then
    return ("I need %d more Penny Buns. Try the glade in Hushwood."):format(missing)
  end
  local reward = { template = "pedlars_lantern", name = "Glowcap", props = { earned_by = player.name } }
  local done, why = player:exchange { take = { mushroom = wanted }, give = { reward } }
  if not done then
    return why
  end
  player:set_prop("quest.mushrooms", "done")
  return "Beautiful! Take Glowcap, my old lantern. It is good company under the well."
end

return {
  on_think = wander.on_think,

  on_speech = function(self, player, text)
    if not is_greeting(text) then
      return
    end
    local stage = player:prop("quest.mushrooms")
    if stage == "done" then
      self:say(("The stew was a triumph, %s."):format(player.name))
    elseif stage == "asked" then
      self:say(hand_in(player))
    else
      player:set_prop("quest.mushrooms", "asked")
      self:say(("Bring me %d Penny Buns from the forest, and say hello again. I will reward you."):format(wanted))
    end
  end,
}
