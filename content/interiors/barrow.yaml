# A dungeon for two. Each player or party that enters gets a copy of its own; docs/dungeons.md describes the keys.
id: barrow
name: The Hollow Barrow
instanced: true
area_level: 2
encounter: barrow_dead
room_type_encounters: { treasure: barrow_vermin, boss: barrow_king }
legend: { "#": rock, ".": cave_floor, "_": cobbles, "~": water, "R": boulder, "L": lamp, "m": toadstools }
tiles:
  - "       ###################       "
  - "       #L...............L#       "
  - "       #......_____......#       "
  - "       #......_____......#       "
  - "       #...#.._____..#...#       "
  - "       #.................#       "
  - "       #.................#       "
  - "       #.................#       "
  - "       #...#.........#...#       "
  - "       #.................#       "
  - "       #.................#       "
  - "       #L...............L#       "
  - "       ###############.###       "
  - "    ############## ###.##########"
  - "    #R..........R# #...........L#"
  - "    #............# #............#"
  - "    #............###....#..#....#"
  - "    #...#....#...............~~~#"
  - "    #............###.........~~~#"
  - "    #............# #....#..#....#"
  - "    #..m.........# #............#"
  - "    #L..........R# #m..........R#"
  - "    ######.####### #########.####"
  - "         #.#            ####.####"
  - "       ###.####         #.....m.#"
  - "       #.....L#         #.......#"
  - "       #.___..#         #.......#"
  - "       #......#         #R.....R#"
  - "       ########         #########"
entrance: { x: 12.5, y: 26.5 } # Out of the line of fire from the hall.

# The two that are locked have no key: only clearing a room opens them.
doors:
  - { id: slab, name: stone slab, x: 10, y: 23 }
  - { id: grate, name: iron grate, x: 18, y: 17, state: locked }
  - { id: niche_door, name: low door, x: 28, y: 23 }
  - { id: kings_door, name: king's door, x: 22, y: 13, state: locked }

exits:
  - { name: root ladder, x: 16, y: 1, to: { map: vale, x: 46.5, y: 17.5 } }

rooms:
  - { id: threshold, name: The Threshold, x1: 8, y1: 25, x2: 13, y2: 27, description: Cold air seeps round the slab. }
  - id: hall
    name: Hall of Urns
    description: Every urn has been broken from the inside.
    x1: 5
    y1: 14
    x2: 16
    y2: 21
    on_cleared: { open_doors: [grate], message: The last bones settle. To the east an iron grate grinds open. }
  - id: gallery
    name: Dripping Gallery
    description: Roots hang from the roof, and something rustles among them.
    x1: 20
    y1: 14
    x2: 31
    y2: 21
    on_cleared: { open_doors: [kings_door], message: "To the north the king's door swings wide. Catch your breath first." }
  - id: niche
    name: Offering Niche
    description: The living left gifts here, so that the dead would stay put.
    room_type: treasure
    x1: 25
    y1: 24
    x2: 31
    y2: 27
  - id: tomb
    name: The King's Tomb
    description: Four pillars hold up the hill. They look thick enough to hide behind.
    room_type: boss
    x1: 8
    y1: 1
    x2: 24
    y2: 11
    on_cleared:
      chest: { item_template: kings_chest, x: 16.5, y: 3.5 }
      message: The crown rolls away across the floor, and a chest rises from the dais.

spawners:
  - id: hall_guards
    room_id: hall
    spawn_filter: Enemy.Role.Melee
    spawn_count_range: 3
    spawn_points: [{ x: 7.5, y: 18.5 }, { x: 10.5, y: 16.5 }, { x: 14.5, y: 18.5 }, { x: 12.5, y: 15.5 }]
  - id: hall_slingers
    room_id: hall
    spawn_filter: { all: [Enemy.Role.Ranged], none: [Enemy.Family.Spirit] }
    spawn_count_range: 1-2
    spawn_points: [{ x: 6.5, y: 14.5 }, { x: 15.5, y: 14.5 }]

  # Two waves: the first as someone walks in, the second when the first is beaten.
  - id: swarm
    room_id: gallery
    encounter: barrow_vermin
    trigger: { enter: gallery }
    spawn_count_range: 4-5
    spawn_points:
      [{ x: 25.5, y: 14.5 }, { x: 29.5, y: 15.5 }, { x: 26.5, y: 17.5 }, { x: 29.5, y: 20.5 }, { x: 25.5, y: 21.5 }]
  - { id: captain, room_id: gallery, encounter: barrow_captain, trigger: { defeated: swarm }, x: 22.5, y: 14.5 }
  - id: lights
    room_id: gallery
    trigger: { defeated: swarm }
    spawn_filter: Enemy.Family.Spirit
    spawn_count_range: 2
    spawn_points: [{ x: 28.5, y: 15.5 }, { x: 28.5, y: 20.5 }]

  - id: gleaners
    room_id: niche
    spawn_count_range: 2
    spawn_points: [{ x: 26.5, y: 25.5 }, { x: 29.5, y: 26.5 }]

  - { id: king, room_id: tomb, trigger: { cleared: gallery }, x: 15.5, y: 3.5 }
  # scripts/barrow_king.lua calls these when he is hurt.
  - id: court
    encounter: barrow_dead
    spawn_on_begin_play: false
    spawn_filter: Enemy.Role.Melee
    spawn_count_range: 2
    spawn_points: [{ x: 9.5, y: 6.5 }, { x: 23.5, y: 6.5 }]

world_item_spawns:
  - { id: draughts, item_template: healing_draught, quantity: 2, x: 26.5, y: 26.5, room_id: niche }
  - { id: torc, item_template: barrow_torc, x: 30.5, y: 25.5, room_id: niche, once_per_character: true }
