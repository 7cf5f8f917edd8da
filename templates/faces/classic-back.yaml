# The back of the classic look: a gilt compass on a tooled cover. Change it with: { color, font, icon, title }.
extends: parts/back
let:
  gold: "#d9b866"
  gilt: ["#f6e3a1", "#c39a45", "#8a6526"]
  across: "{{ 38 if piece.height > 1.2 * piece.width else 24 }}"
background: "#15110e"
style: { color: "#f1dc9c", align: center, valign: middle, font: "{{ piece.font or 'fantasy' }}" }
elements:
  - { id: ground, shape: outline, inset: 3.2, radius: 2, fill: { colors: ["{{ dark }}", "{{ shade(dark, 0.45) }}", "{{ deep }}"], radial: true }, stroke: "{{ gold }}", stroke_width: 0.5 }
  - id: pattern
    box: [5, 5, 100% - 10, 100% - 10]
    clip: true
    stroke: "{{ gold }}"
    stroke_width: 0.2
    group:
      - { for: step in range(36), shape: line, box: [50% - 70, 50%, 140, 0], rotate: "{{ step * 5 }}", stroke: "#f6e3a11a", stroke_width: 0.2 }
      - for: x, y in [['0', '0'], ['100%', '0'], ['0', '100%'], ['100%', '100%']]
        box: ["{{ x }} - 6", "{{ y }} - 6", 12, 12]
        group:
          - { shape: circle, fill: "{{ deep }}", stroke: "{{ gold }}", stroke_width: 0.35 }
          - { shape: circle, inset: 1, stroke: "{{ gold }}", stroke_width: 0.15 }
          - { shape: star, sides: 8, inset: 1.6, fill: "{{ gold }}" }
  - id: label
    box: [9, 9, 100% - 18, 100% - 18]
    gap: 2.5
    column:
      - { id: title, text: "{{ game.title }}", size: "{{ 18 * title_scale }}", bold: true, line_height: 1.05 }
      - id: medallion
        width: "{{ across }}"
        height: "{{ across }}"
        group:
          - { shape: circle, inset: "{{ across * 0.11 }}", fill: "{{ deep }}", stroke: "{{ gold }}", stroke_width: 0.5 }
          - { shape: circle, inset: "{{ across * 0.145 }}", stroke: "{{ gold }}", stroke_width: 0.5, dash: [0.2, 1] }
          - { shape: star, sides: 8, inset: "{{ across * 0.13 }}", rotate: 22.5, fill: "#8a6526" }
          - { shape: star, sides: 8, fill: "{{ gilt }}", stroke: "#15110e", stroke_width: 0.15 }
          - { shape: circle, inset: "{{ across * 0.3 }}", fill: { colors: ["{{ dark }}", "{{ deep }}"], radial: true }, stroke: "#15110e", stroke_width: 0.4 }
          - { id: emblem, icon: "{{ emblem }}", box: [37%, 37%, 26%, 26%] }
      - { id: deck, if: deck_shown != '', text: "{{ deck_shown }}", size: 9, bold: true, letter_spacing: 0.08 }
