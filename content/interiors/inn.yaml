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
  - id: kitchen-door
    name: kitchen door
    x: 5
    y: 5
    description:
      open_desc: Steam wanders out through the kitchen door.
      closed_desc: The kitchen door has a dent at the height of a tray.
  - { id: guest-door, name: guest room door, x: 7, y: 4, level: 1 }
  - id: brass-door
    name: brass-bound door
    x: 3
    y: 4
    level: 1
    state: locked
    key: brass_key
    description:
      open_desc: The brass-bound door stands open.
      closed_desc: The brass-bound door is shut, but not locked.
      locked_desc: The brass-bound door is locked, and its keyhole is shaped like a fish.
      time_variants: { night: A line of moonlight lies along its sill. }

rooms:
  - id: taproom
    name: Taproom
    x1: 6
    y1: 1
    x2: 15
    y2: 9
    description:
      base: Low beams, three tables and a {send:look hearth|hearth} you could stand in. It smells of woodsmoke and toast.
      mood: homely
      mood_descriptions: { homely: It is hard to imagine being in a hurry here. }
      time_variants:
        morning: The stools are still upside down on the tables.
        evening: Every seat near the fire has a coat on it.
        midnight: The fire has been banked, and so has the conversation.
      weather_effects:
        rain: Wet boots stand in a row by the door.
        storm: Now and then the chimney coughs smoke into the room.
      features:
        hearth: The fire is said to be older than the roof.
  - id: kitchen
    name: Kitchen
    x1: 1
    y1: 1
    x2: 4
    y2: 7
    description:
      base: Pans hang in order of size. A pot mutters over the fire.
      time_variants:
        dawn: Loaves are rising under a cloth.
      random_details:
        - The lid lifts, says something, and drops again.
        - There are floury paw prints on the table.
      max_random_details: 1
  - id: landing
    name: Landing
    x1: 11
    y1: 1
    x2: 15
    y2: 9
    level: 1
    description:
      base: The stairs come up beside a shelf of spare blankets. Every board has its own creak.
      weather_effects:
        rain: A drip is slowly filling a jug.
  - id: gallery
    name: Gallery
    x1: 1
    y1: 5
    x2: 10
    y2: 6
    level: 1
    description:
      base: A railed passage runs past two bedroom doors. Talk drifts up from below.
      time_mode: replace
      time_variants:
        midnight: A railed passage runs past two bedroom doors. Below, the embers tick.
  - id: guest-room
    name: Guest Room
    x1: 6
    y1: 1
    x2: 9
    y2: 3
    level: 1
    description:
      base: The bed is freshly made, and tucked in so tightly that it looks like a parcel.
      weather_effects:
        rain: Rain whispers in the thatch.
        wind: The window hums one low note.
  - id: captains-room
    name: Captain's Room
    x1: 1
    y1: 1
    x2: 4
    y2: 3
    level: 1
    description:
      base: A {send:look chart|chart} is pinned over a narrow bed. He went fishing years ago, and the rent is paid.
      features:
        chart: It shows the pond, with soundings.

world_item_spawns:
  - { id: cheese, item_template: cheese, x: 3.5, y: 3.5, room_id: kitchen, respawn_ticks: 1800 }
  - { id: candle, item_template: candle, x: 8.5, y: 2.5, level: 1, room_id: guest-room, respawn_ticks: 5400 }
  - { id: savings, item_template: gold, quantity: 50, x: 2.5, y: 2.5, level: 1, room_id: captains-room, once_per_character: true }
