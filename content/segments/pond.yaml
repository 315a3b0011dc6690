# The pond, south of the village. Mud slows walkers, and only swimmers enter the water.
id: pond
name: Heron Pond
map: vale
origin: { x: 0, y: 30 }
legend:
  ".": grass
  "*": meadow
  ":": path
  "s": sand
  ",": mud
  "~": water
  "=": jetty
  "T": oak
  "P": pine
  "R": boulder
  "r": reeds
  "l": lilies
tiles:
  - "P.................::....R........*****.."
  - ".......R..........::sss.........******.."
  - ".T..T.......ssssss==sssss........*****.."
  - ".........sssssssss==~~ssss......R..*...."
  - ".T.....sssss~r~r~~==~~~~sss............."
  - "......sssr~r~~~~~~==~~~~~sss......T....."
  - ".....sss~~~l~~~~~~==~~~~~~ss............"
  - "P...sss~~~~~~l~~~~==~~~~~~~,s.,,........"
  - "....ss~~~~~~~~~~~~~~~~~~~~r,,,,,........"
  - ".P..ss~~~~~~~~~~~~~~~~~~~~~,,,,,........"
  - ".....sr~~~l~~~~~~~~~~~~~~~~,,,,,........"
  - ".....ss~r~~~~~~~l~~~~~~~~~ss,,,........."
  - ".T.....sssr~~~~~~~~~~r~~~ss.,,,........."
  - ".........sssssssrrrr~rssss...,...T......"
  - ".T.............sssssssss................"
  - ".................sss...................."
  - ".T..T..P.T...P.....T....T...T..........."
  - "...........T...T.P....T...T...T.P.T..T.."

rooms:
  - id: heron-pond
    name: Heron Pond
    x1: 4
    y1: 0
    x2: 32
    y2: 15
    description:
      base: A {send:look jetty|jetty} wades out into still, brown water. Carp turn under the lilies.
      time_variants:
        dawn: Mist stands on the water, and the heron stands in the mist.
        dusk: The whole pond has turned {color:orange|copper}.
        night: The frogs have the floor.
      season_variants:
        spring: The shallows are thick with tadpoles.
        winter: A rim of ice ticks against the reeds.
      weather_effects:
        rain: Rings spread and cross on the water.
        wind: The reeds all bow the same way.
      random_details:
        - A fish jumps just where you were not looking.
        - { text: A dragonfly stops in mid-air to consider you., weight: 2, conditions: { season: summer } }
      max_random_details: 1
      conditional_details:
        - text: The rusty key is the same colour as something on the west bank.
          conditions: { viewer_items: rusty_key }
      features:
        jetty: The last plank is polished by years of one man's sitting.

world_item_spawns:
  # Opens the locked room upstairs at the inn.
  - { id: jetty-key, item_template: brass_key, x: 19.0, y: 7.3, scatter_m: 0, once_per_character: true }
  # The chest is on the west bank, and its key has washed up on the south one.
  - { id: sea-chest, item_template: sea_chest, x: 5.5, y: 7.5, scatter_m: 0 }
  - { id: washed-up-key, item_template: rusty_key, x: 18.5, y: 15.5, once_per_character: true }
