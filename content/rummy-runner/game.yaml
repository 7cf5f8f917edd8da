format: 1
title: Rummy Runner
tagline: Lay tricks, run the lap, and travel light.
license: MIT, for this edition's text and art
players: 2..3
time: 20–30 minutes
age: 8+

sides:
  - { name: Red, color: "#d8432f", symbol: hearts }
  - { name: Blue, color: "#5b9bd5", symbol: spades }
  - { name: Yellow, color: "#f7d358", symbol: clubs }

colors: { night: "#1b2a4a", cinder: "#c8502f", medal: "#f0b429", cream: "#fdf6e6", cherry: "#c62828" }
fonts: { heading: condensed }
icons: { points: star, burn: fire, draw: cards }

parameters:
  # The designer's numbers.
  hand_size: 7
  shortest_trick: 3
  trade_limit: 3
  steal_price: 2
  cards_per_step_back: 2
  no_discard_steps: 1
  space_penalty: 1
  first_gate: 6
  second_gate: 8
  last_gate: 10
  # By a card's band.
  bands: { low: 2–9, high: 10 J Q K, ace: Ace }
  points: { low: 2, high: 4, ace: 6 }
  gift_move: { low: 2, high: 4, ace: 6 }
  burn_move: { low: 1, high: 2, ace: 3 }
  gift_draw: { low: 2, high: 3, ace: 3 }
  # The designer's optional rule. This says whether a playtest uses it; the kit always offers it.
  two_for_one: true
  # This edition's.
  idle_rounds: 3

components:
  deck: { title: playing cards, data: deck.csv, front: runner-card, back: lanes }
  aids: { title: player aids, copies: 2, front: turn-aid, back: score-aid, items: [Player aid] }
  runners: { kind: standee, title: runners, per: player, size: 22 x 28, front: runner, items: [Runner] }
  snail: { kind: token, title: snail, size: 16, front: snail, items: [Snail] }
  box: { kind: box, title: card box, holds: [deck, aids], front: box-front, back: lanes, items: [Rummy Runner], with: { color: night } }
  track:
    kind: board
    title: race track
    front: stadium
    map: { spaces: track.csv, expand: needs, shape: circle, size: 20, template: stride }

zones:
  deck: { title: deck, place: bottom }
  discard: { title: discard pile, visible: all, place: bottom }
  burnt: { title: burnt cards, visible: all, place: bottom }
  aids: { place: right }
  box: { place: box }
  tricks: { owner: player, visible: all }

setup:
  - text: Lay out the track. Put the snail and a runner for each player on **Start**. Keep the aids within reach.
    shows: [track, aids, snail]
    steps:
      - { move: all, from: runners, to: track, space: 0, each: player }
  - text: Agree whether to allow the optional **{{ steal_price }} for 1**. Choose a dealer, who shuffles and deals {{ hand_size }} cards to each player. Keep your **hand** secret.
    steps:
      - shuffle: deck
      - { deal: hand_size, from: deck, to: hand, each: player }
  - text: Put the rest face down as the **deck**. Turn its top card face up beside it to begin the **discard pile**. Leave room for burnt cards.
    shows: [deck, burnt]
    steps:
      - { deal: 1, from: deck, to: discard }
  - text: The player on the dealer's left goes first.

checks:
  - name: The deck is the standard 52
    expect: count(deck) == 52 and complete(deck, suit=['spades', 'hearts', 'clubs', 'diamonds'], rank=range(1, 14))
  - name: Each card is marked with its rank, and is in that rank's band
    each: deck
    expect: >-
      index == {1: 'A', 11: 'J', 12: 'Q', 13: 'K'}.get(rank, rank)
      and band == ('ace' if rank == 1 else 'low' if rank <= 9 else 'high')
  - name: Cards are worth 2, 4 and 6, and 152 in all
    expect: "[points.low, points.high, points.ace] == [2, 4, 6] and total(deck, 'points[band]') == 152"
  - name: A gift runs 2, 4 or 6 spaces
    expect: "[gift_move.low, gift_move.high, gift_move.ace] == [2, 4, 6]"
  - name: A burn runs 1, 2 or 3 spaces
    expect: "[burn_move.low, burn_move.high, burn_move.ace] == [1, 2, 3]"
  - name: A gift draws 2 cards, or 3 for a 10 or better
    expect: "[gift_draw.low, gift_draw.high, gift_draw.ace] == [2, 3, 3]"
  - name: The track has 20 spaces after the start, in order
    expect: values(spaces(track), 'id | int') == range(21) | list
  - name: Spaces 10, 15 and 20 need 6, 8 and 10 cards in tricks
    expect: values(spaces(track), 'id | int', 'needs') == [10, 15, 20] and values(spaces(track), 'needs', 'needs') == [6, 8, 10]
  - name: Hands of 7 leave a deck of 37, or 30 with three players
    expect: hand_size == 7 and count(deck) - players * hand_size - 1 == (37 if players == 2 else 30)
  - name: A trick is 3 or more cards
    expect: shortest_trick == 3
  - name: A trade is up to 3 cards, or 2 for 1
    expect: trade_limit == 3 and steal_price == 2
  - name: It costs 1 space to pick up 2 cards, or to miss a discard
    expect: cards_per_step_back == 2 and no_discard_steps == 1
  - name: Each space short of the finish costs 1 point
    expect: space_penalty == 1
  - name: The snail stays on the track
    expect: idle_rounds * players < count(spaces(track)) - 1
  - name: Everyone has a runner
    expect: count(runners) == players

questions:
  - name: An opening hand holds a trick
    each: player
    ask: most(hand, 'rank') >= shortest_trick or longest_run(hand, 'rank', 'suit') >= shortest_trick
  - name: An opening hand holds an ace
    each: player
    ask: count(hand, band='ace') > 0
  - name: Spaces that an opening hand would run as gifts
    each: player
    ask: total(hand, 'gift_move[band]')
  - name: Points between the dearest and the cheapest opening hand
    ask: spread(totals(hand, 'points[band]'))

rulebook:
  color: night
  accent: cinder
  cover: art/cover.svg
  cover_page: true
  contents: false
