# `wildkeep test .` in the world's folder plays this on the real server, with no waiting.
name: a newcomer finds the sword, gathers apples and kills a rat
steps:
  - join: wren
  - walk: sword
  - pickup: sword
  - walk: apple
  - pickup: apple
  - restart: crash
  - expect: { pack: { sword: 1, apple: 4 } }
  - expect: { regions: { meadow_rats: 3 } }
    within: 30 s
  - fight: rat
  - walk: gold
  - pickup: gold
  - expect: { pack: { gold: { min: 1, max: 4 } } }
