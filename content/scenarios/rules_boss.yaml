name: Old Gnarl comes at seven, also after a night with the server down, and his slayers are recorded
clock: 2027-05-01 18:59:58
steps:
  - join: wren
    role: gm
  - command: read board
    says: Nobody has felled him yet
  - expect: { heard: Old Gnarl has come down, npcs: { old_gnarl: 1 } }
    within: 3 s
  - command: .class wren warrior
  - command: .level wren 30
  - command: .tp 36.5 9.5
  - command: .effect wren braced
  - fight: old_gnarl
  - expect:
      heard: wren is the first to fell Old Gnarl
      stores: { old_gnarl: { first_kill: { name: wren, date: "2027-05-01" } }, old_gnarl_kills: { wren: 1 } }

  - restart: clean
    down: 72 h
  - expect: { npcs: { old_gnarl: 1 } }
  - call: leaderboard
    returns: [{ key: wren, value: 1 }]
  - command: .tp 13.5 13.5
  - interact: notice_board
    says: "1. wren: 1"
