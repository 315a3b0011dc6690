name: the warden's round takes him down the south road
steps:
  - join: wren

  # He spawns on the east road, too far from here to be among those that "look" names.
  - walk: { x: 19.5, y: 27.5 }
  - wait: 50 s
  - command: look
    says: Warden Isk
