name: the studio's site sells a spear once, calls Old Gnarl down, and hears of his death
steps:
  - join: wren
    role: gm
  - leave: wren
  - grant: { key: order-1, player: wren, items: { spear: 1 } }
  - restart: crash
  - grant: { key: order-1, player: wren, items: { spear: 1 } }
  - grant: { key: order-1, player: wren, items: { spear: 2 } }
    fails: conflict
  - join: wren
  - expect: { pack: { spear: 1 } }

  - service_call: { name: summon_old_gnarl }
  - command: .class wren warrior
  - command: .level wren 30
  - command: .tp 36.5 9.5
  - command: .effect wren braced
  - fight: old_gnarl
  - expect: { emitted: { boss_died: { boss: Old Gnarl, killer: wren } } }
