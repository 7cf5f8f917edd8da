# The back of the landscape look: the game's title on a band across the hills. Change it with: { color, font, icon, title }.
extends: parts/back
let: { seed: 7 }
style: { align: center, valign: middle, font: "{{ piece.font or 'condensed' }}" }
elements:
  - { id: scenery, include: parts/scenery, with: { horizon: 38 } }
  - { id: moon, include: parts/moon, box: [35%, 14%, 30%, 27%] }
  - { id: stripe, shape: polygon, points: [[-15, 62% + 1.7], [100% + 15, 62% - 4.3], [100% + 15, 100% + 15], [-15, 100% + 15]], fill: "{{ accent }}" }
  - { id: ground, shape: polygon, points: [[-15, 62% + 3], [100% + 15, 62% - 3], [100% + 15, 100% + 15], [-15, 100% + 15]], fill: "#faf8f4" }
  - id: label
    box: [6, 62% + 3, 100% - 12, 38% - 7]
    gap: 0.5
    column:
      - { id: title, text: "{{ game.title }}", size: "{{ 24 * title_scale }}", weight: 600, line_height: 1.05, letter_spacing: 0.03, color: "{{ shade(dark, 0.5) }}" }
      - { id: deck, if: deck_shown != '', text: "{{ deck_shown }}", size: 9, letter_spacing: 0.14, color: "{{ dark }}" }
