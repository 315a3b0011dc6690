# Every coordinate below is measured from the origin.
id: hut
map: meadow
origin: { x: 26, y: 25 }
legend: { ",": grass, ".": floor, "#": wall, "~": water }
tiles:
  - ",#######,,~~"
  - ",#.....#,~~~"
  - ",#.....#,~~~"
  - ",#.....#,,~,"
  - ",###.###,,,,"
  - ",,,,,,,,,,,,"
  - ",,,,,,,,,,,,"
world_item_spawns:
  - { id: hut-sword, item_template: sword, x: 4.5, y: 1.5, once_per_character: true }
  - { id: windfall, item_template: apple, quantity: 3, x: 7.5, y: 6.5, respawn_ticks: 900 }
