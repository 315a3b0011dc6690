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

  # A clock that was years ahead for a while does not hold back the days after it is put right.
  - clock: 2037-05-02 12:00
  - command: daily
  - clock: 2027-05-02 23:59
  - command: daily
    fails: forbidden
  - wait: 1 min
  - command: daily
  - expect: { pack: { gold: 20 } }
