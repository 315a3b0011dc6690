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
  - id: spring
    name: The Spring
    x1: 1
    y1: 1
    x2: 7
    y2: 6
    description:
      base: Cold water wells up through the rock. Daylight is a coin far overhead.
      time_mode: replace
      time_variants:
        noon: Cold water wells up through the rock, and for this one hour a shaft of sun stands in it.
        evening: Cold water wells up through the rock. The mouth of the well is going grey.
        night: Cold water wells up through the rock, heard more than seen.
        midnight: Cold water wells up through the rock, heard more than seen.
      weather_effects:
        rain: A thin column of rain falls down the shaft.
        snow: Now and then a flake finds its way down.
  - id: hoard
    name: Rats' Hoard
    x1: 10
    y1: 1
    x2: 15
    y2: 5
    description:
      base: Buttons, corks and thimbles are heaped against the barrels. So this is where the spoons went.
      mood: watchful
      mood_descriptions: { watchful: You have the feeling of having interrupted something. }
      conditional_details:
        - { text: Your candle finds a great many small eyes., conditions: { viewer_items: candle } }

world_item_spawns:
  - { id: ruby, item_template: ruby, x: 14.5, y: 3.5, room_id: hoard, once_per_character: true }

resource_nodes:
  - { id: seam, label: Copper Seam, item_template: copper_ore, loot_table: copper, x: 9.5, y: 4.5, respawn_ticks: 3600 }
