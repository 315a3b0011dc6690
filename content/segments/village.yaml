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
  - id: square
    name: Market Square
    x1: 14
    y1: 11
    x2: 24
    y2: 18
    description:
      base: >-
        Worn cobbles ring an old {send:look well|well}. The inn takes up the north side, and a
        {send:look stall|stall} leans against nothing in particular.
      time_variants:
        dawn: Shutters bang open one after another.
        noon: The well keeps the only shade to itself.
        dusk: Someone has been round with a taper, and the lamps are catching.
        night: The lamps make {color:yellow|yellow islands} in the dark.
        midnight: One window of the inn is still lit.
      season_variants:
        autumn: Leaves have drifted against every doorstep.
        winter: Ash has been thrown down where the bucket slops and freezes.
      weather_effects:
        rain: Water runs between the cobbles, all of it towards the pond.
        storm: The inn's sign swings so hard that the heron seems to fly.
        snow: Footprints fan out from the well to every door.
        fog: The houses have withdrawn, leaving only their smells.
      max_random_details: 1
      random_details:
        - { text: A cat is auditing the stall., weight: 2 }
        - Somebody has chalked a game on the stones and lost it.
        - { text: Sparrows quarrel over a crust., conditions: { time: [dawn, morning, noon, afternoon] } }
        - { text: A moth keeps knocking at a lamp., weight: 3, conditions: { time: [evening, night, midnight] } }
      conditional_details:
        - { text: With this many about it almost counts as market day., conditions: { player_count: { min: 4 } } }
        - { text: A child points at you and is told not to., conditions: { viewer_level: { min: 5 } } }
      features:
        well: The rope is newer than the well needs, and has knots in it for climbing.
        stall: A slate says TAKE WHAT YOU LIKE, and under that, smaller, WITHIN REASON.
      exit_descriptions:
        east: The east road runs off towards the dark line of Hushwood.
        south: A lane slopes down to the pond.
  - id: garden
    name: Cabbage Garden
    x1: 6
    y1: 19
    x2: 13
    y2: 23
    description:
      base: Two rows of {send:look cabbages|cabbages} sit in raked soil. Somebody counts these daily.
      season_mode: replace
      season_variants:
        winter: Two rows of frost-bitten stalks stand in iron-hard soil. Somebody still counts them.
      time_variants:
        dawn: Every leaf holds one drop.
        night: You can hear the snails at work.
      weather_effects:
        rain: Rain drums on the broad leaves.
      features:
        cabbages: There are twelve. It would be noticed.
  - id: hay-yard
    name: Hay Yard
    x1: 27
    y1: 17
    x2: 34
    y2: 22
    description:
      base: Stacks of hay slump round a yard of beaten earth. The hay rustles by itself.
      season_variants:
        summer: The new crop smells sweet enough to eat.
        winter: The stacks are half eaten away.
      weather_effects:
        wind: Wisps of straw keep leaving over the fence.
        rain: The stacks steam gently.
      random_details:
        - A tail whisks out of sight.
        - A pitchfork stands exactly where someone will tread on it.
        - { text: An owl is watching the same stack as you., conditions: { time: [night, midnight] } }
      max_random_details: 1

doors:
  - id: garden-gate
    name: garden gate
    x: 9
    y: 18
    description:
      open_desc: The garden gate hangs open, which somebody will hear about.
      closed_desc: The garden gate is held shut by a loop of twine.

# x and y are the doorway. The two cottages share a blueprint, and each has its own inside.
buildings:
  - id: inn
    name: The Dozing Heron
    blueprint: inn
    x: 19.5
    y: 11.5
    description:
      base: A painted heron dozes over the inn's door.
      time_variants: { evening: Singing leaks out under it., night: Firelight shows under it. }
  - { id: rose_cottage, name: Rose Cottage, blueprint: cottage, x: 8.5, y: 12.5 }
  - { id: moss_cottage, name: Moss Cottage, blueprint: cottage, x: 30.5, y: 12.5 }
  - { id: burrow, name: Under the Well, blueprint: burrow } # no doorway: only the exit below leads in

# An exit with a name is taken on purpose.
exits:
  - name: well rope
    x: 16
    y: 16
    to: { building: burrow }
    description:
      base: A knotted rope hangs down the well.

world_item_spawns:
  # Comes back 30 seconds (900 ticks) after it is taken.
  - { id: stall-apples, item_template: apple, quantity: 3, x: 22.5, y: 17.6, respawn_ticks: 900 }
  # Every character may take one.
  - { id: welcome-charm, item_template: clover_charm, x: 15.5, y: 13.5, once_per_character: true }
  # The first to find it keeps it.
  - { id: lost-socks, item_template: wool_socks, x: 12.5, y: 21.5 }
  - { id: parish-crate, item_template: parish_crate, x: 21.5, y: 22.5, scatter_m: 0 }
  # Only those who have finished the quest "rats" see it.
  - { id: reeves-purse, item_template: gold, quantity: 6, x: 21.5, y: 11.5, reward_only: true }

# With no loot_table, a harvest gives one of the item.
resource_nodes:
  - { id: bramble, label: Bramble, item_template: blackberries, x: 25.5, y: 25.5, harvest_ticks: 45, respawn_ticks: 900 }

# What players can use. A lever needs no script to work a door.
objects:
  - { id: warrior_shrine, name: warrior's shrine, sprite: shrine, x: 22.5, y: 20.5, script_id: shrine, props: { class: warrior } }
  - { id: cleric_shrine, name: cleric's shrine, sprite: shrine, x: 24.5, y: 20.5, script_id: shrine, props: { class: cleric } }
  - { id: mage_shrine, name: mage's shrine, sprite: shrine, x: 26.5, y: 20.5, script_id: shrine, props: { class: mage } }
  - { id: notice_board, name: notice board, sprite: sign, x: 13.5, y: 12.5, script_id: old_gnarl }
  - { id: gate_lever, name: lever, sprite: lever, x: 12.5, y: 17.5, doors: [garden-gate] }
  - { id: cooking_pot, name: cooking pot, sprite: cooking_pot, x: 18.5, y: 17.5 } # a station for recipes/

# Somebody does count the cabbages.
triggers:
  - { id: cabbage_trap, x: 6, y: 22, text: A dart springs from among the cabbages!, damage: 1d2, effect: poison }

# The warden's round.
waypoints:
  - { id: forest-gate, x: 38.5, y: 15.5 }
  - { id: crossroads, x: 26.5, y: 14.5 }
  - { id: south-road, x: 19.5, y: 26.5 }
