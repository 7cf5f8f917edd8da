# The back of the full-art look: the game's title under a moon. Change it with: { color, font, icon, title }.
extends: parts/back
let: { seed: 4, glow: "{{ tint(accent, 0.6) }}" }
style: { color: white, align: center, font: "{{ piece.font or 'condensed' }}" }
elements:
  - { id: scenery, include: parts/scenery, with: { horizon: 46 } }
  - { id: shadow, shape: rect, box: [0, 55%, 100%, 45%], fill: ["{{ deep }}00", "{{ deep }}cc", "{{ deep }}"] }
  - { id: moon, include: parts/moon, box: [25%, 17%, 50%, 28%] }
  - { id: line, shape: outline, inset: 4, radius: 2, stroke: "{{ glow }}", stroke_width: 0.25 }
  - id: label
    box: [7, 62%, 100% - 14, 38% - 8]
    valign: bottom
    gap: 1
    column:
      - { id: title, text: "{{ game.title }}", size: "{{ 25 * title_scale }}", weight: 600, line_height: 1.05, letter_spacing: 0.03 }
      - { id: deck, if: deck_shown != '', text: "{{ deck_shown }}", size: 9.5, letter_spacing: 0.14, color: "{{ glow }}" }
