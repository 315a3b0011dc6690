-- A potion. How much it heals is the template's prop, so a stronger one needs no new script.

return {
  on_use = function(player, item)
    if player.health == player.max_health then
      return false, "You are not hurt."
    end
    -- Pay first: if the potion cannot be spent, it must not heal.
    local drunk, why = player:exchange { spend = { [item.id] = 1 } }
    if not drunk then
      return false, why
    end
    return ("You drink it, and regain %d health."):format(player:heal(world.roll(item.props.heals)))
  end,
}
