# What every look works out about a row.
drawn_for: poker
let:
  accent: "{{ auto.color }}"
  dark: "{{ readable(accent) }}"
  deep: "{{ shade(dark, 0.72) }}"
  words: "{{ (auto.text | length) + (auto.flavor | length) + (auto.details | map(attribute='value') | join | length) + 30 * (auto.details | length) + (auto.tags | join | length) }}"
  # How full the card is, in characters, counting its figures too.
  load: "{{ words + 22 * (auto.figures | length) }}"
  wide: "{{ piece.width > piece.height }}"
  crowded: "{{ load > (170 if wide or min(piece.width, piece.height) < 50 else 340) }}"
  # A picture of the look's own stands in for missing art, unless the words need the room.
  pictured: "{{ auto.art != '' or not crowded }}"
  # Real art keeps this height for as long as the words can shrink.
  art_height: "{{ (29 if load < 200 else 22) if auto.has_art and not wide else 0 }}"
  mark: "{{ auto.icon or auto.symbol }}"
  emblem: "{{ mark or piece.icon or 'star-four-points' }}"
  typed: "{{ auto.type != '' or (auto.icon != '' and (auto.art != '' or not pictured)) }}"
  short_cost: "{{ auto.cost | length < 3 }}"
  name_scale: "{{ 1 if auto.name | length < 17 else 0.86 if auto.name | length < 40 else 0.72 }}"
  # This varies the stand-in pictures from card to card.
  seed: "{{ (auto.name | length) + 3 * (auto.name | wordcount) }}"
