format: 1
title: Three Banners
tagline: A duel of fire, sea and forest
players: 2

fonts: { heading: fantasy, body: serif, emoji: fonts/mushroom.ttf }
colors: { gilt: "#e3bf6b", night: "#17141f", parchment: "#f7efdc" }

icons:
  mana: { fill: "#ddd3bd" }
  flame: { icon: fire, fill: "#b3332f" }
  wave: { icon: waves, fill: "#1f5f9e" }
  sprout: { icon: leaf, fill: "#2b7a4f" }
  cost: { shape: hex, fill: night, stroke: gilt, color: gilt }
  might: { shape: diamond, fill: night, stroke: gilt }
  life: { shape: heart, fill: "#a82338" }

replace:
  "{E}": ":flame:"
  "{T}": ":wave:"
  "{G}": ":sprout:"
  "{1}": ":mana-1:"
  "{2}": ":mana-2:"
  "💥": ":damage:"
  CARDNAME: "{{ name }}"

keywords:
  Flying: Only flyers block it.
  Guard: Attack it first.
  Venom: { color: darkgreen, icon: skull, reminder: "It deals {{ amount }} more." }

tables:
  factions: factions.csv

components:
  cards:
    data: cards.csv
    front: "{{ 'realm' if type == 'Realm' else 'unit' }}"
    back: back
    orientation: "{{ layout }}"
    overflow: continue
    computed:
      color: lookup(factions, name=faction).color
      symbol: lookup(factions, name=faction).symbol
      motto: lookup(factions, name=faction).motto
  aid: { title: Player aid, front: aid, back: back, copies: 2 }

rulebook: { theme: classic, color: "#8f2433", cover: cards }
