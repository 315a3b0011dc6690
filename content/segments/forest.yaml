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
  "H": house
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
  - "...;HHHHHP;..::.......;P;;b;;;;T"
  - "...;HHHHH;;;:::;;P;;P;;;;;;;P;;;"
  - "::.;;;:;;;;;::;;;;;;;;;P;;b;;;;P"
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
  - id: hushwood
    name: Hushwood
    x1: 2
    y1: 0
    x2: 31
    y2: 47
    description:
      base: Oaks and pines stand well apart, like guests who have not been introduced. Moss swallows every footstep.
      mood: watchful
      mood_descriptions: { watchful: You have the feeling of having interrupted something. }
      time_variants:
        morning: Light comes down in long, dusty planks.
        night: The trunks are only places where the dark is harder.
      season_variants:
        autumn: The oaks have turned, and the pines pretend not to notice.
      weather_effects:
        rain: The rain arrives late, in big drops from the branches.
        storm: The treetops roar, though hardly a breath gets down here.
      random_details:
        - A woodpecker starts, and thinks better of it.
        - Something has been sharpening its claws on a pine.
        - A cone drops behind you.
      max_random_details: 1
  - id: glade
    name: Deer Glade
    x1: 11
    y1: 7
    x2: 21
    y2: 14
    description:
      base: The trees stand back from a round of long grass. Sunlight pools on the flowers.
      time_mode: replace
      time_variants:
        evening: The trees stand back from a round of long grass, where the flowers are closing.
        night: The trees stand back from a round of grey grass, pressed flat where deer have lain.
        midnight: The trees stand back from a round of grey grass, and above it a round of sky.
      mood: peaceful
      mood_descriptions: { peaceful: Nothing here wants anything from you. }
  - id: ring
    name: Toadstool Ring
    x1: 16
    y1: 32
    x2: 24
    y2: 39
    description:
      base: "{color:red|Red toadstools} stand in a circle too exact to have just grown. The air hums in the middle."
      time_variants:
        midnight: Each cap has a faint green light under it.
      conditional_details:
        - text: Your clover charm leans towards the centre, and you smell the village's chimneys.
          conditions: { viewer_items: clover_charm }

buildings:
  - { id: barrow, blueprint: barrow, x: 6.5, y: 16.5 }

# An exit with no name is taken by stepping on it. This one is a short cut home.
exits:
  - { x: 20, y: 36, to: { map: vale, x: 19.5, y: 16.5 } }
  # This one leads to a Tiled map, maps/orchard.tmx.
  - { name: orchard, x: 14, y: 14, to: { map: orchard, x: 12.5, y: 14.5 } }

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
