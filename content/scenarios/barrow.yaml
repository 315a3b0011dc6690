name: a party of two clears the Hollow Barrow, with a crash half-way
steps:
  - join: wren
  - walk: { x: 46.5, y: 16.5 }
  - join: moss
  - walk: { x: 46.5, y: 16.5 }
  - { as: wren, command: invite moss }
  - { as: moss, command: join wren }
  - enter
  - { as: wren, enter: }
  - expect: { party: 2, instances: 1, at: { space: barrow }, sees: { moss: 1, barrow_thrall: 3 } }

  # The grate has no key.
  - expect: { doors: { "barrow::grate": locked }, rooms: { "barrow::hall": uncleared } }
  - clear: "barrow::hall"
  - expect: { doors: { "barrow::grate": open, "barrow::kings_door": locked }, npcs: { barrow_king: 0 } }

  - wait: 2 s
  - restart: crash
  - expect: { party: 2, at: { space: barrow }, doors: { "barrow::grate": open }, npcs: { barrow_thrall: 0 } }

  - clear: "barrow::gallery"
  - expect: { doors: { "barrow::kings_door": open }, npcs: { barrow_king: 1 } }
    within: 1 s
  - clear: "barrow::niche"
  - walk: barrow_torc
  - pickup: barrow_torc
  - wait: 30 s

  - clear: "barrow::tomb"
  - expect: { heard: "To me, my court!", npcs: { barrow_king: 0 } }
  - walk: kings_chest
  - open: kings_chest
  - expect: { holds: { gold: { min: 64 } } }
  - take: gold

  # Some time after both have left it is gone, with all that lay in it.
  - walk: { x: 16.5, y: 1.5 }
  - go: root ladder
  - leave: moss
  - wait: 601 s
  - expect: { instances: 0, ground: { kings_chest: 0 } }
  - join: moss
  - expect: { at: { x: 46.5, y: 16.5, space: vale } }

  # A new one is full again, but has no second torc for who took the first.
  - enter
  - expect: { sees: { barrow_torc: 1 }, doors: { "barrow::grate": locked } }
  - { as: wren, enter: }
  - expect: { sees: { barrow_torc: 0, barrow_thrall: 3 } }
