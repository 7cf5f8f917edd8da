# The back of the party look: the game's title in a speech bubble. Change it with: { color, font, icon, title }.
extends: parts/back
let:
  ink: "{{ ink_on(accent) }}"
  faint: "{{ tint(accent, 0.3 if ink == '#ffffff' else 0.5) }}"
background: "{{ accent }}"
style: { font: "{{ piece.font or 'rounded' }}", weight: 600, align: center, valign: middle }
elements:
  - { id: pattern, include: parts/confetti }
  - id: label
    box: [50% - 24, 50% - 21, 48, 36]
    rotate: -7
    group:
      - { id: shadow, shape: rect, box: [1.1, 1.4, 100%, 100%], radius: 8, fill: "{{ shade(accent, 0.35) }}" }
      - { id: tail-shadow, shape: polygon, points: [[11.1, 100%], [8.1, 100% + 9.4], [24.1, 100%]], fill: "{{ shade(accent, 0.35) }}" }
      - { id: tail, shape: polygon, points: [[10, 100% - 1], [7, 100% + 8], [23, 100% - 1]], fill: white }
      - id: bubble
        fill: white
        radius: 8
        padding: 3.5
        gap: 1.2
        column:
          - { id: emblem, icon: "{{ piece.icon }}", if: piece.icon != '', size: 20, color: "{{ dark }}" }
          - { id: title, text: "{{ game.title }}", size: "{{ 26 * title_scale }}", bold: true, line_height: 0.98, color: "{{ dark }}" }
          - { id: deck, if: deck_shown != '', text: "{{ deck_shown }}", size: 10, color: "#1c1a24" }
