# One blueprint for both cottages. Each gets its own loaf: rose_cottage::loaf and moss_cottage::loaf.
id: cottage
legend: { "#": wall, ".": floor, "%": rug, "t": table, "B": barrel, "S": shelf, "F": hearth, "b": bed }
tiles:
  - "#########"
  - "#b..F.SS#"
  - "#..%%%..#"
  - "#..%%%.t#"
  - "#.......#"
  - "#B......#"
  - "#########"
entrance: { x: 4.5, y: 5.5 }

rooms:
  - { id: parlour, name: Parlour, x1: 1, y1: 1, x2: 7, y2: 5, description: The kettle is still warm. }

world_item_spawns:
  - { id: loaf, item_template: bread, x: 6.5, y: 3.5, room_id: parlour, respawn_ticks: 9000 }
