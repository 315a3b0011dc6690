# The forest, east of the village.
id: forest
name: Hushwood
map: vale
origin: { x: 40, y: 0 }
legend:
  ".": grass
  "*": meadow
  ";": moss
  ":": path
  "T": oak
  "P": pine
  "b": bush
  "R": boulder
  "m": toadstools
tiles:
  - "...T.T.;;P;P;P;P;;;P;;;;;P;T;P.."
  - ".T....;P;;;;;;;;;T;;;P;T;;;;;;.P"
  - "...T.T;;;P;;T;;P;;;T;;;;;T;P;T;."
  - ".....;;;;;;;;;;;;;;;;;;;;;;;;;;;"
  - ".....T;;;;P;;T;;;;;;;;P;;;b;;;P;"
  - "....;;;;T;;;;;;;;T;;;;;;T;;;;;;;"
  - "....;;;;;;;;;;;;;;;;;;;;;;;T;;P;"
  - "....;P;;P;;;T;T;...;;P;;;;;;;;;;"
  - "...b;;;;;;P;;.......;;;;;;T;;;;P"
  - "...;;;;;;;;;...***...;P;;;;;;P;;"
  - "...;;P;;;;R...*****..;;;;;;;;;;T"
  - "...;;;;T;;...*******..b;b;;;;;;;"
  - "...;;;;;;;...*******...;;;;;P;P;"
  - "...b;;;;;;......***...;;;;;;;;;;"
  - "...;;;P;;P;..::.......;P;;b;;;;T"
  - "...;;;;;;;;;:::;;P;;P;;;;;;;P;;;"
  - "::.;;;;;;;;;::;;;;;;;;;P;;b;;;;P"
  - "::::::;;;;;:::;;;;;;P;;;;;;;;P;;"
  - ":::::::::::::;;P;;b;;;T;P;b;;;;;"
  - "...;::::::::;;;;;;;;P;;;;;;;P;P;"
  - "...;;;;;::::;;;;;;;;;;;R;;;;;;;;"
  - "...P;;;;;::::;;;;P;;P;;;;;;b;;T;"
  - "...;;P;;;;::::;;;;;;;;P;;T;;;;;;"
  - "...;;;;T;;;;:::;;;P;;;;;;;;;P;;P"
  - "...;;;;;;;;;;:::;;;;;;;;T;P;;;;;"
  - "...;b;;P;;;P;:::;;;;b;P;;;;;;;P;"
  - "...;;;;;;;;;;;::::;;;;;;P;;;;;;;"
  - "...T;;T;;;T;;;;:::;;;;;;;;;T;;;;"
  - "...;;;;;;;;;;P;;:::;;P;;;;;;;;T;"
  - "...T;;;P;P;;;;;;:::;;;;;;T;;;;;;"
  - "...;;R;;;;;T;;;;;:::;T;;;;;P;;;;"
  - "....;;;;;P;;;;;;;;::;;;;T;;;;P;P"
  - "....;;T;;;;b;T;;;;:::;;;;;P;;;;;"
  - "....;;;;;P;;;;;;P..:m...T;;;T;;;"
  - "....;;;P;;;;;;;;..m...m..;b;;;;P"
  - ".....;;;;P;b;P;;.........;;;;;;;"
  - ".....;;;;;;;;;;;.m.....m.;;;T;;;"
  - ".....;P;;;P;;P;T.........;;;;;P;"
  - ".....;;;b;;;;;;;;.m...m.P;;;;;;;"
  - "......;;;;;b;;b;P;;.m.;;;;P;;P;T"
  - "......;P;;;;;;;;;;;;.;;P;;;;;;;;"
  - "......;;;P;b;;;;;;b;b;;;;;b;T;;T"
  - "......;P;;;;;;;;;;;;;;;;;;;;;;;."
  - ".......;;;;;;P;;b;;b;;b;P;P;;;;."
  - ".......;;;P;;;;;;;;;;;;;;;;;;P.P"
  - "........;;;;;;;;;;;;;;P;;;;;;;.."
  - "P.T....T;;T;T;P;;;;;;;;;;;;;;.T."
  - ".....T..;;;;;;;;;T;;P;;P;P;;T..."

# Where rooms overlap, the client names the smaller.
rooms:
  - { id: hushwood, name: Hushwood, x1: 2, y1: 0, x2: 31, y2: 47, description: Moss swallows every footstep. }
  - { id: glade, name: Deer Glade, x1: 11, y1: 7, x2: 21, y2: 14, description: Sunlight pools on the flowers. }
  - { id: ring, name: Toadstool Ring, x1: 16, y1: 32, x2: 24, y2: 39, description: The air hums in the middle. }

# An exit with no name is taken by stepping on it. This one is a short cut home.
exits:
  - { x: 20, y: 36, to: { map: vale, x: 19.5, y: 16.5 } }

world_item_spawns:
  - { id: glade-mushrooms, item_template: mushroom, quantity: 2, x: 18.5, y: 12.5, scatter_m: 1, respawn_ticks: 3600 }
  - { id: ring-sapphire, item_template: sapphire, x: 22.5, y: 36.5 }
  # A name or props make an item unique. This one shares the fallen oak's cell.
  - id: old-hatchet
    item_template: hatchet
    item_name: Knotbiter
    item_props: { maker: Odo's grandmother, notches: 112 }
    x: 1.3
    y: 20.6
    scatter_m: 0

resource_nodes:
  - { id: fallen-oak, label: Fallen Oak, item_template: log, loot_table: timber, x: 1.5, y: 20.5, harvest_ticks: 90, blocking: true }
