# The village, where players start. Coordinates in a segment are relative to its origin.
id: village
name: Thistlewick
map: vale
origin: { x: 0, y: 0 }
legend:
  ".": grass
  "*": meadow
  ":": path
  "o": cobbles
  "d": soil
  "#": house
  "T": oak
  "P": pine
  "b": bush
  "-": fence
  "c": cabbages
  "W": well
  "L": lamp
  "M": stall
  "B": barrel
  "H": hay
tiles:
  - "...T..P..P.......T.T..T......P.T..T.T.T."
  - "P...........T.T..........T.P............"
  - "..P..P..T.T.....T.T.T..T.....T.T.T.P.P.T"
  - "P......................................."
  - ".........*****............*****........."
  - "P.......******............******........"
  - ".........*****............*****........."
  - ".T..........T..#########..T........T***."
  - "...T...........#########............***."
  - "P.....#####....#########....#####..****."
  - "......#####..bb#########BB..#####..*****"
  - "T....b#####B..ooooooooooo..b#####b...**."
  - "........:.....LoooooooooL.....:........."
  - ".T......:.....ooooooooooo.....:......L.."
  - "...***..::::::ooooooooooo:::::::::::::.."
  - ".P****..::::::ooWoooooooo:::::::::::::::"
  - "...***........ooooooooMoo...::.......:::"
  - ".T..*.........ooooooooooo..::::::H....::"
  - ".....b---.----.ooooooooo...:::::::H....."
  - ".....bdddddddd.....::......:::::::B....."
  - ".T...bdccccccdb...L::......:::::::......"
  - ".....bddddddddb....::......:::::::H....."
  - ".T.T.bdccccccdb....::..T...H::::B:...T.."
  - ".....bddddddddb....::......--------....."
  - "T....b--------b....::....**............."
  - "...................::..*****............"
  - "T..............T..:::.******............"
  - "....***...T.......:::.*******.T........."
  - "T..*****..........::..................T."
  - "...*****..........::................*..."

rooms:
  - { id: square, name: Market Square, x1: 14, y1: 11, x2: 24, y2: 18, description: Worn cobbles ring an old well. }
  - { id: garden, name: Cabbage Garden, x1: 6, y1: 19, x2: 13, y2: 23, description: Somebody counts these daily. }
  - { id: hay-yard, name: Hay Yard, x1: 27, y1: 17, x2: 34, y2: 22, description: The hay rustles by itself. }

doors:
  - { id: garden-gate, name: garden gate, x: 9, y: 18 }

# x and y are the doorway. The two cottages share a blueprint, and each has its own inside.
buildings:
  - { id: inn, name: The Dozing Heron, blueprint: inn, x: 19.5, y: 11.5 }
  - { id: rose_cottage, name: Rose Cottage, blueprint: cottage, x: 8.5, y: 12.5 }
  - { id: moss_cottage, name: Moss Cottage, blueprint: cottage, x: 30.5, y: 12.5 }
  - { id: burrow, name: Under the Well, blueprint: burrow } # no doorway: only the exit below leads in

# An exit with a name is taken on purpose.
exits:
  - { name: well rope, x: 16, y: 16, to: { building: burrow } }

world_item_spawns:
  # Comes back 30 seconds (900 ticks) after it is taken.
  - { id: stall-apples, item_template: apple, quantity: 3, x: 22.5, y: 17.6, respawn_ticks: 900 }
  # Every character may take one.
  - { id: welcome-charm, item_template: clover_charm, x: 15.5, y: 13.5, once_per_character: true }
  # The first to find it keeps it.
  - { id: lost-socks, item_template: wool_socks, x: 12.5, y: 21.5 }
  - { id: parish-crate, item_template: parish_crate, x: 21.5, y: 22.5, scatter_m: 0 }

# With no loot_table, a harvest gives one of the item.
resource_nodes:
  - { id: bramble, label: Bramble, item_template: blackberries, x: 25.5, y: 25.5, harvest_ticks: 45, respawn_ticks: 900 }

# The warden's round.
waypoints:
  - { id: forest-gate, x: 38.5, y: 15.5 }
  - { id: crossroads, x: 26.5, y: 14.5 }
  - { id: south-road, x: 19.5, y: 26.5 }
