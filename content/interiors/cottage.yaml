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
  - id: parlour
    name: Parlour
    x1: 1
    y1: 1
    x2: 7
    y2: 5
    description:
      base: One room does for everything, and a rag rug does for most of the floor. The kettle is still warm.
      mood: homely
      mood_descriptions: { homely: It is hard to imagine being in a hurry here. }
      season_variants:
        autumn: Strings of apple rings hang over the hearth.
        winter: The bed has been dragged a little nearer the fire.

world_item_spawns:
  - { id: loaf, item_template: bread, x: 6.5, y: 3.5, room_id: parlour, respawn_ticks: 9000 }
