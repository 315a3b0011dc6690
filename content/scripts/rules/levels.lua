-- A new level restores a player's health and mana.

return {
  on_level_up = function(player)
    player:heal(player.max_health)
    player:add_resource("mana", player:stat("max_mana"))
  end,
}
