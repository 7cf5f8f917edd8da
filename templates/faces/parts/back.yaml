# What every look's back works out. It is the same for every row, so a back gives nothing away.
drawn_for: poker
let:
  accent: "{{ piece.color }}"
  dark: "{{ readable(accent) }}"
  deep: "{{ shade(dark, 0.72) }}"
  wide: "{{ piece.width > piece.height }}"
  emblem: "{{ piece.icon or 'star-four-points' }}"
  deck_shown: "{{ piece.title if piece.title | lower != game.title | lower else '' }}"
  title_scale: "{{ 1 if game.title | length < 14 else 0.8 if game.title | length < 30 else 0.62 }}"
