name: a guild has ranks and a channel, and one who is put out while away loses both
steps:
  - join: odo
  - choose: Mage
  - join: wren
  - command: guild found Thistle Guard
  - command: guild invite odo
  - { as: odo, choose: Join it }
  - command: guild found thistle guard
    fails: forbidden
  - command: guild kick wren
    fails: forbidden
  - restart: crash
  - chat: { channel: guild, text: Muster at the well }
  - { as: wren, expect: { heard: "[guild] odo: Muster at the well" } }
  - command: guild promote odo
  - command: guild
    says: odo, officer

  - leave: odo
  - command: guild kick odo
  - join: odo
  - chat: { channel: guild, text: "Hello?" }
    fails: not_found
