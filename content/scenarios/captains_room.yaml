name: the key on the jetty opens the captain's room
steps:
  - join: wren
  - walk: { x: 19.5, y: 12.5 }
  - enter
  - walk: { x: 2.5, y: 2.5, level: 1 }
    fails: unreachable
  - walk: { x: 9.5, y: 9.5 }
  - exit

  - walk: brass_key
  - pickup: brass_key
  - walk: { x: 19.5, y: 12.5 }
  - enter
  - walk: { x: 3.5, y: 5.5, level: 1 }
  - door: unlock
  - walk: { x: 2.5, y: 2.5, level: 1 }
  - pickup: gold
  - expect: { pack: { gold: 50 }, doors: { "inn::brass-door": open }, at: { space: inn, level: 1 } }
