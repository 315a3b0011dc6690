name: the forest's chests are shared, stay where they are, and are replaced
steps:
  - join: wren
  - join: moss
  - expect: { regions: { forest_chests: 3 } }
    within: 10 s
  - walk: { x: 50.5, y: 21.5 }
  - walk: mossy_chest
  - as: wren
    walk: { x: 50.5, y: 21.5 }
  - walk: mossy_chest

  - open: mossy_chest
  - expect: { holds: { gold: { min: 12, max: 30 } } }
  - take: gold
  - put: { item: bread, quantity: 1 }
  - expect: { pack: { gold: { min: 12 }, bread: 1 }, holds: { gold: 0, bread: 1 } }
  - pickup: mossy_chest
    fails: forbidden

  - restart: crash
  - as: moss
    open: mossy_chest
  - take: bread
  - expect: { pack: { bread: 3 }, holds: { gold: 0, bread: 0 } }

  # They decay after 20 minutes, and others take their place.
  - expect: { regions: { forest_chests: { max: 2 } } }
    within: 21 min
  - expect: { regions: { forest_chests: 3 } }
    within: 7 min
