name: a change withdraws both acceptances, and then two players swap
steps:
  - join: wren
    role: gm
  - command: .give ruby 2
  - join: odo
  - trade: wren
  - { as: wren, trade: odo }
  - offer: ruby
  - { as: odo, offer: { item: bread, quantity: 1 } }
  - accept
  - { as: wren, offer: { item: ruby, quantity: 1 } }
  - accept
  - expect: { trading: true, pack: { ruby: 2 } }
  - { as: odo, accept: ~ }
  - restart: crash
  - expect: { trading: false, pack: { ruby: 1, bread: 1 } }
  - { as: wren, expect: { pack: { ruby: 1, bread: 3 } } }
