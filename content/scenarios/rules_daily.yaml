name: the daily reward comes once a day, whatever the server or the clock does
clock: 2027-05-01 23:59
steps:
  - join: wren
  - command: daily
  - restart: crash
  - command: daily
    fails: forbidden
  - wait: 1 min
  - command: daily
  - clock: 2027-05-01 12:00
  - command: daily
    fails: forbidden
  - expect: { pack: { stew: 2, antidote: 2, gold: 10 } }

  - use: antidote
    fails: forbidden
    says: would do nothing
  - use: stew
  - expect: { pack: { stew: 1, antidote: 2 }, effects: { well_fed: true } }
