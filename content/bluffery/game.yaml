format: 1
title: Bluffery
tagline: Show your strength. Hide your numbers.
license: MIT, for this edition's text and art
designers: Stuart Haag (Stubert)
time: 20–40 minutes
age: 10+
players: 4..18
teams: { count: 2..3, size: 2..6, uneven: 1 }

sides:
  - { name: Foxes, color: "#c8481c", symbol: fox-mask }
  - { name: Owls, color: "#233572", symbol: owl-mask }
  - { name: Hares, color: "#56b8a0", symbol: hare-mask }

colors: { ink: "#1f1a2b", plum: "#3d1f47", gold: "#c9992e" }
fonts: { heading: fantasy }

parameters:
  # How many players of each team take part in a round.
  fielded: "{{ min(team_sizes) }}"

components:
  numbers:
    title: numbered cards
    per: team
    combine: { value: 1..60 }
    front: numbered
    back: numbered-back
  strengths:
    title: strength cards
    per: team
    items:
      - { name: NONE, calls: 0, count: 1, boast: "Oh, I only came to watch." }
      - { name: ONE, calls: 1, count: 2, boast: One is all that I shall need. }
      - { name: TWO, calls: 2, count: 2, boast: I have brought a friend. }
      - { name: THREE, calls: 3, count: 1, boast: You may as well go home. }
    front: strength
    back: strength-back
  aids:
    title: player aids
    per: team
    data: aids.yaml
    front: aid
    back: aid-back
  crown:
    title: crown card
    items: [{ name: The Crown }]
    front: crown
    back: front
  charts:
    title: charts
    items:
      - { name: Reading a rival, foot: A short hand plays fewer cards than it calls. You may always ask its size. }
      - { name: Counting up, foot: "**Tie:** the cache with the fewest cards wins." }
    front: chart
    back: front

zones:
  numbers: { visible: owner }
  strengths: { visible: owner }
  hand: { owner: player, visible: team }
  shown: { owner: player, visible: all, title: strength card }
  cache: { owner: team, visible: none }

setup:
  - text: >-
      Form two or three teams of 2 to 6, differing by one player at most. Sit with your teammates, where no rival can
      see your cards.
  - text: >-
      Each team picks a mask (Foxes, Owls or Hares), and takes its numbered cards, strength cards and two aids. Two teams need no Hares.
    shows: aids
  - text: >-
      Share out your numbered cards, **equally many** to each teammate. Who holds which is your secret choice.
    steps:
      - { shuffle: numbers, each: team }
      - { split: numbers, to: hand, each: player }
  - text: Mix your strength cards, and keep them where only your team can see their faces.
    steps:
      - { shuffle: strengths, each: team }
  - text: Put the crown and the charts in the middle. Leave room for each team's **cache**, the cards that it wins.
    shows: [crown, charts, cache]

checks:
  - name: Each team has one card of every number from 1 to 60
    expect: complete(numbers, team=range(1, teams + 1), value=range(1, 61)) and count(numbers) == 60 * teams
  - name: A deck is worth 1,830 points
    expect: total(numbers, 'value') == 1830 * teams
  - name: A strength set is NONE, ONE, ONE, TWO, TWO and THREE
    each: range(1, teams + 1)
    expect: curve(strengths, 'calls', team=value) == [1, 2, 2, 1] and lowest(strengths, 'calls', team=value) == 0
  - name: There are 2 or 3 teams of 2 to 6, and 4 to 18 players
    expect: 2 <= teams <= 3 and min(team_sizes) >= 2 and max(team_sizes) <= 6 and 4 <= players <= 18
  - name: Teams differ by one player at most
    expect: spread(team_sizes) <= 1
  - name: Every team can share its deck evenly
    expect: divisible(count(numbers, team=1), team_sizes)
  - name: Everyone in a round can have a strength card
    expect: fielded <= count(strengths, team=1)
  - name: Every round uses up a card, so the game ends
    expect: count(strengths, calls=0, team=1) < fielded

questions:
  - name: Cards that a team calls, if it picks its strength cards blind
    each: team
    ask: total(strengths[:fielded], 'calls')
  - name: Two teams that pick blind call equally many cards
    ask: total(at(strengths, 1)[:fielded], 'calls') == total(at(strengths, 2)[:fielded], 'calls')
  - name: Somebody is dealt no card above 50, before any swapping
    ask: min(counts(hand, 'value > 50')) == 0
  - name: Rounds that the shortest hand lasts, if it always shows THREE
    ask: ceil(min(counts(hand)) / highest(strengths, 'calls'))
    expect: at least 4

rulebook:
  theme: modern
  color: plum
  accent: gold
  contents: false
  cover: art/ball.svg
  cover_page: true
