format: 1
title: Christmas Crunch
tagline: One town, one night, and you have not bought a thing.
license: MIT, for this edition's text and art
players: 2..5
time: 60–90 minutes
age: 10+

# Hours count on past midnight, here and in the tables: 15 is 3 pm, 25 is 1 am, and 36 is noon on Christmas Day.
parameters:
  # The designer's numbers
  first_hour: 15
  last_hour: 36
  actions: 4
  tastes_each: 2
  appreciated_points: 1
  disappointed_points: -2
  missed_tokens: 2
  generous_tokens: 2
  # This edition's
  fewest_actions: 2
  browse_cost: { nice: 2, adequate: 1 }
  nap_cost: 2
  shelf: 3
  armful: 4
  wrappers_each: 9
  welcome: 1
  posh_welcome: 2
  swap_table: 2
  hurry: 2
  big_coat: 2
  all_ears: 2
  knack_cost: 1
  gift_rules:
    host: Gift the host
    thanks: One good turn
    swap: Leave one, take one
    posh: Only the best

colors:
  ink: "#2b2226"
  berry: "#b3202e"
  pine: "#1d5c45"
  gold: "#d9a021"
  cream: "#fff8ea"
  frost: "#e9f3f8"
  night: "#27386b"
  kraft: "#8a6238"
  # Kinds of present
  jewelry: "#7b3f98"
  sports: "#1f6fb2"
  gag: "#c8500f"
  treats: "#b3205e"
  gadgets: "#44525e"
  cosy: "#2c7a45"
  # Kinds of place
  shop: "#1d5c45"
  street: "#5c6b7a"
  friends: "#27569b"
  family: "#b3202e"
  grandma: "#7b3f98"

fonts: { heading: rounded, body: sans }

icons:
  appreciated: { icon: heart, color: berry }
  disappointed: { icon: emoticon-sad, color: night }
  tired: sleep
  hungry: food-drumstick
  wrap: gift
  snack: silverware-fork-knife
  nap: bed
  jewelry: diamond-stone
  sports: soccer
  gag: drama-masks
  treats: cupcake
  gadgets: power-plug
  cosy: fireplace

sides:
  - { name: Red, color: "#c62833", symbol: candycane }
  - { name: Green, color: "#1f7a4d", symbol: pine-tree }
  - { name: Blue, color: "#2a66b8", symbol: snowflake }
  - { name: Gold, color: "#c98a00", symbol: star }
  - { name: Plum, color: "#6d3585", symbol: bell }

ignore: unused-column # some columns are only for rules.py, or for another component

components:
  town:
    kind: board
    title: map of Bescherung
    size: 370 x 250 mm
    front: town
    with: { color: kraft }
    map: { spaces: places.csv, template: place, shape: rect, size: 72 x 56 }
    links: roads.csv
  clock:
    kind: board
    title: clock
    size: 186 mm
    front: clock
    track:
      path: ring
      start: 15
      area: [7, 7, 172, 172]
      shape: circle
      spaces: hours.csv
      template: hour
  hour_hand: { kind: tile, title: hour hand, size: 76 x 18 mm, front: hour-hand }
  characters: { title: character cards, data: characters.csv, front: character, expand: text }
  standees: { kind: standee, title: standees, data: characters.csv, size: 22 x 32 mm, front: standee, expand: text }
  hosts: { title: host cards, data: hosts.csv, front: host }
  aids: { title: player aids, front: aid, copies: players }
  nice:
    title: nice presents
    data: nice.csv
    size: 40 mm
    front: present
    back: present-back
    with: { grade: Nice, color: gold, icon: star }
    expand: text
  adequate:
    title: adequate presents
    data: adequate.csv
    size: 40 mm
    front: present
    back: present-back
    with: { grade: Adequate, color: kraft, icon: package-variant-closed }
    expand: text
  tastes:
    title: taste cards
    data: tastes.csv
    size: 40 mm
    front: taste
    back: present-back
    with: { grade: Taste, color: night, icon: help }
  schedules: { kind: tile, title: schedule cards, data: { file: schedules.csv, count: none }, size: 40 x 24 mm, front: schedule }
  wrappers: { kind: tile, title: wrappers, size: 40 mm, per: player, copies: wrappers_each, front: paper, items: [Wrapper] }
  scarves: { kind: tile, title: scarves, size: 46 x 12 mm, per: player, front: scarf, items: [Scarf] }
  greetings: { kind: token, title: greeting tokens, shape: square, size: 18 mm, per: player, copies: 7, front: greeting }
  feedback:
    kind: token
    title: players' feedback tokens
    shape: square
    size: 18 mm
    per: player
    front: feedback
    items:
      - { name: Appreciated, worth: 1, count: 12 }
      - { name: Disappointed, worth: 1, count: 3 }
  common_feedback:
    kind: token
    title: common feedback tokens
    shape: square
    size: 18 mm
    front: feedback
    items:
      - { name: Appreciated, worth: 1, count: 24 }
      - { name: Fivefold appreciated, worth: 5, count: 10 }
      - { name: Disappointed, worth: 1, count: 18 }
  needs:
    kind: token
    title: tired and hungry tokens
    shape: square
    size: 18 mm
    front: need
    copies: players
    items: [{ name: Tired, count: 3 }, { name: Hungry, count: 2 }]

zones:
  aid: { owner: player, visible: all, title: player aid }
  taste: { owner: player, visible: owner, title: taste cards }
  character: { owner: player, visible: all }
  hand: { owner: player, visible: owner }
  wrapped: { owner: player, visible: owner, title: wrapped presents }
  browsing: { owner: player, visible: owner }
  paper: { owner: player, visible: all, title: saved wrapping paper }
  discard: { visible: all, title: discard pile }
  town: { offsets: { schedules: [12, 0.8], tastes: [-28, 8], adequate: [-28, 8] } }
  characters: { place: box }
  standees: { place: box }
  scarves: { place: box }
  tastes: { place: box }
  schedules: { place: box }

setup:
  - text: Lay out the map and the clock, with the hour hand pointing at 3 pm. Beside them heap the common feedback tokens, and 3 tired and 2 hungry tokens for each player.
    shows: [town, clock, hour_hand, common_feedback, needs]
  - text: Each player takes a player aid, and the scarf, wrappers, greeting tokens and feedback tokens of one colour.
    shows: [wrappers, greetings, feedback]
    steps:
      - { deal: 1, from: aids, to: aid, each: player }
  - text: Shuffle the character cards and deal one to each player, face up. Slide your scarf through your character's standee, and stand it on Your Street.
    shows: [standees, scarves]
    steps:
      - shuffle: characters
      - { deal: 1, from: characters, to: character, each: player }
  - text: Lay the host cards face up beside the map, well apart.
    shows: hosts
  - text: "Shuffle the taste cards. Deal {{ tastes_each }} face down to each player, who may look at them. Deal one face down by each host; nobody looks."
    steps:
      - shuffle: tastes
      - { deal: tastes_each, from: tastes, to: taste, each: player }
      - { deal: 1, from: tastes, to: town, spaces: rule, face: down }
  - text: Shuffle the schedule cards, and deal one face up to each dashed frame on the map.
    steps:
      - shuffle: schedules
      - { deal: 1, from: schedules, to: town, spaces: rule and not hours, face: up }
  - text: Shuffle the nice presents and the adequate presents into two face-down decks. Leave room for a face-up discard pile.
    shows: discard
    shuffle: [nice, adequate]
  - text: "Deal {{ swap_table }} adequate presents face down by each host whose rule is *{{ gift_rules.swap }}*. These are that host's swap table."
    deal: swap_table
    from: adequate
    to: town
    spaces: rule == 'swap'
    face: down
  - text: Put the spare characters, standees, taste cards and schedule cards away unseen. Whoever last bought a present goes first.

checks:
  - name: The clock runs from 3 pm to noon
    expect: >-
      values(spaces(clock), 'name', number=first_hour) == ['3 pm'] and
      values(spaces(clock), 'name', number=last_hour) == ['noon'] and count(spaces(clock)) == 21 + 1
  - { name: Nobody has more than 84 actions by the clock, expect: (last_hour - first_hour) * actions == 84 }
  - { name: A disappointment costs two appreciations, expect: appreciated_points == 1 and disappointed_points == -2 }
  - { name: A missed party disappoints doubly, expect: missed_tokens == 2 }
  - { name: The more generous of two players earns 2, expect: generous_tokens == 2 }
  - name: There are two tastes for each player and one for each host
    expect: tastes_each == 2 and players * tastes_each + count(hosts) <= count(tastes)
  - name: Every party lasts 1 to 3 hours and ends by noon
    each: schedules + where(spaces(town), 'hours > 0')
    expect: 1 <= hours <= 3 and start > first_hour and start + hours <= last_hour
  - { name: Grandma dislikes gags, expect: "count(hosts, name='Grandma', dislikes='Gag') == 1" }
  - name: Every character must visit Grandma and two other hosts
    each: characters
    expect: "'grandma' in parties | split and count(hosts, place=parties | split) == 3"
  - name: Every party has one host
    expect: values(hosts, 'place') | sort == values(spaces(town), 'id', 'rule') | sort and unique(hosts, 'place')
  - { name: A player has a greeting for every host, expect: count(greetings) == players * count(hosts) }
  - name: Every kind of present is equally common
    expect: >-
      most(nice, 'category') * 6 == count(nice) and most(adequate, 'category') * 6 == count(adequate)
      and distinct(nice + adequate + tastes, 'category') == 6
  - name: Every kind is liked as often as it is disliked
    expect: most(tastes, 'category ~ feeling') * 12 == count(tastes)
  - { name: Every place can be reached, expect: connected(town) }
  - { name: Every place is within two hours of home, expect: "farthest(town, 'home') <= 2 * actions" }
  - name: The most worn-out player can still do anything
    expect: fewest_actions >= max(nap_cost, browse_cost.nice)

questions:
  - name: A player's required parties overlap
    each: player
    ask: >-
      clashes(where(at(town, character.top.parties | split), component='schedules')
      + where(spaces(town), 'hours > 0', id=character.top.parties | split), 'start', 'start + hours') > 0
  # Two parties fit if a guest who joins one as it opens has the actions to reach and join the other before it closes.
  # A party's time is printed on its place or on the schedule card there, and the other counts as 0. Knacks are left out.
  - name: A player cannot attend both of two required parties
    each: player
    ask: >-
      pairs(where(spaces(town), id=character.top.parties | split),
      '(b.start + b.hours + total(at(town, b.id), "start + hours") - a.start - total(at(town, a.id), "start") - 1)
      * actions > distance(town, a.id, b.id)') < 3
  - name: Parties that open before the Mall shuts
    ask: count(town, component='schedules', start=range(where(spaces(town), id='mall').top.closes))
  - name: Points for giving a player an adequate present, blind
    each: player
    ask: (count(taste, feeling='Likes') * appreciated_points + count(taste, feeling='Dislikes') * disappointed_points) / 6
  - name: A player likes nothing at all
    each: player
    ask: count(taste, feeling='Likes') == 0

rulebook:
  color: berry
  accent: pine
  cover: art/eve.svg
  cover_page: true
  contents: false
