-- Asks a player who has no class to pick one.

local shrine = require("shrine")

local function ask_class(player)
  if player.class then return end
  player:ask("Welcome to Thistlewick. What is your calling? The shrines south of the square can change it later.", {
    { id = "warrior", text = "Warrior: I take the blows, and send enemies flying." },
    { id = "cleric", text = "Cleric: I mend and shield." },
    { id = "mage", text = "Mage: I slow enemies, and poison them from afar." },
  })
end

return {
  on_login = ask_class,

  -- For one who talked to the reeve before answering.
  on_quest_start = function(player, quest)
    if quest == "errands" then ask_class(player) end
  end,

  on_choice = function(player, class)
    local done, why = shrine.become(player, class)
    if not done then return false, why end
    local has_work = player:quest("errands").status == "available"
    player:tell(has_work and done .. " Alder the reeve, by the inn, has work for you." or done)
  end,
}
