# A cave under the well. Rock and cave floor have no sprites, so they are drawn in their colours.
id: burrow
name: Under the Well
legend: { "#": rock, ".": cave_floor, "~": water, "R": boulder, "m": toadstools, "B": barrel }
tiles:
  - " #######   ######"
  - "##.....#####..m.#"
  - "#.......##......#"
  - "#...........R...#"
  - "#.~~~..........B#"
  - "#~~~~~..###...BB#"
  - "#~~~~~m## #######"
  - "########"
entrance: { x: 4.5, y: 2.5 }

exits:
  - { name: rope, x: 4, y: 1, to: { map: vale, x: 16.5, y: 17.5 } }

rooms:
  - { id: spring, name: The Spring, x1: 1, y1: 1, x2: 7, y2: 6, description: Daylight is a coin far overhead. }
  - { id: hoard, name: Rats' Hoard, x1: 10, y1: 1, x2: 15, y2: 5, description: So this is where the spoons went. }

world_item_spawns:
  - { id: ruby, item_template: ruby, x: 14.5, y: 3.5, room_id: hoard, once_per_character: true }

resource_nodes:
  - { id: seam, label: Copper Seam, item_template: copper_ore, loot_table: copper, x: 9.5, y: 4.5, respawn_ticks: 3600 }
