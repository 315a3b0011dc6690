-- An item's script also hears of what happens to whoever carries it.

return {
  on_use = function(_, lantern)
    if lantern.props.earned_by then
      return ("%s glows. Scratched on its base: %s."):format(lantern.name, lantern.props.earned_by)
    end
    return "The lantern glows."
  end,

  on_enter_room = function(player, room, lantern)
    if player.space == "burrow" then
      player:tell(("%s lights up %s."):format(lantern.name, room.name))
    end
  end,
}
