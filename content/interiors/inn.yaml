# The inn: a taproom and a kitchen below, bedrooms above.
id: inn
name: The Dozing Heron
legend:
  "#": wall
  ".": floor
  "o": cobbles
  "%": rug
  "=": counter
  "t": table
  "B": barrel
  "S": shelf
  "F": hearth
  "b": bed
tiles:
  - "#################"
  - "#SFoB#SS...F....#"
  - "#oooo#....%%%...#"
  - "#oooo#===.%%%...#"
  - "#otoo#..........#"
  - "#oooo.........t.#"
  - "#oooo#.t..t.....#"
  - "#BBoo#..........#"
  - "######B.%%%...t.#"
  - "     #B.%%%.....#"
  - "     ############"
entrance: { x: 9.5, y: 9.5 }

# A space is a place with no cell, so the landing looks down into the taproom.
levels:
  - level: 1
    tiles:
      - "#################"
      - "#b..S#b..S#S....#"
      - "#.%%.#.%%.#.....#"
      - "#t...#....#.....#"
      - "###.###.###.....#"
      - "#...............#"
      - "#B..............#"
      - "######       ...#"
      - "     #       .t.#"
      - "     #       ...#"
      - "     ############"

stairs:
  - { x: 15, y: 2 }

doors:
  - { id: kitchen-door, name: kitchen door, x: 5, y: 5 }
  - { id: guest-door, name: guest room door, x: 7, y: 4, level: 1 }
  - { id: brass-door, name: brass-bound door, x: 3, y: 4, level: 1, state: locked, key: brass_key }

rooms:
  - { id: taproom, name: Taproom, x1: 6, y1: 1, x2: 15, y2: 9, description: It smells of woodsmoke and toast. }
  - { id: kitchen, name: Kitchen, x1: 1, y1: 1, x2: 4, y2: 7, description: A pot mutters over the fire. }
  - { id: landing, name: Landing, x1: 11, y1: 1, x2: 15, y2: 9, level: 1, description: Every board has its own creak. }
  - { id: gallery, name: Gallery, x1: 1, y1: 5, x2: 10, y2: 6, level: 1, description: Talk drifts up from below. }
  - { id: guest-room, name: Guest Room, x1: 6, y1: 1, x2: 9, y2: 3, level: 1, description: The bed is freshly made. }
  - { id: captains-room, name: Captain's Room, x1: 1, y1: 1, x2: 4, y2: 3, level: 1, description: He went fishing years ago. }

world_item_spawns:
  - { id: cheese, item_template: cheese, x: 3.5, y: 3.5, room_id: kitchen, respawn_ticks: 1800 }
  - { id: candle, item_template: candle, x: 8.5, y: 2.5, level: 1, room_id: guest-room, respawn_ticks: 5400 }
  - { id: savings, item_template: gold, quantity: 50, x: 2.5, y: 2.5, level: 1, room_id: captains-room, once_per_character: true }
