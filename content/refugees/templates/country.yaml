# What all countries share. `shore` and `roads` are paths; each meets the card's edge where its neighbour's does.
let:
  highest: "{{ highest_neutral_cap }}"
  squares: "{{ highest_neutral_cap + 1 }}" # the last is only for the cap marker
  across: 3
  top: 41
  pointer: 5
  tone: ink
background: "{{ ground }}"
style: { color: ink, align: center }
elements:
  - { shape: path, path: "{{ shore }}", fill: sea, stroke: "#5f9db3", stroke_width: 0.5 }
  - { shape: outline, stroke: "#8b9087", stroke_width: 0.4 }
  - { shape: path, path: "{{ roads }}", stroke: "#857a68", stroke_width: 3.4 }
  - { shape: path, path: "{{ roads }}", stroke: white, stroke_width: 0.4, dash: [1.6, 1.4] }
  - { id: arrow, icon: arrow-up-bold, box: [50% - 2.5, "{{ pointer - 2.5 }}", 5, 5], color: assembly }
  - { id: disc, shape: circle, box: [50% - 8, "{{ top - 29.5 }}", 16, 16], fill: "{{ tone }}", stroke: white, stroke_width: 0.6 }
  - { id: emblem, icon: "{{ emblem }}", box: [50% - 5.5, "{{ top - 27 }}", 11, 11], color: "{{ ink_on(tone) }}" }
  - { id: label, text: "{{ label }}", box: [50% - 25, "{{ top - 13.6 }}", 50, 8.6], font: heading, bold: true, size: 19, max_lines: 1, valign: middle }
  - { id: motto, text: "{{ motto }}", box: [50% - 27, "{{ top - 5.2 }}", 54, 4.2], font: heading, italic: true, size: 8.5, max_lines: 1 }
  - box: ["50% - {{ across * 6.5 - 0.5 }}", "{{ top }}", "{{ across * 13 - 1 }}", "{{ ceil(squares / across) * 13 - 1 }}"]
    gap: 1
    column:
      - for: first in range(1, squares + 1, across)
        height: 12
        gap: 1
        row:
          - for: place in range(first, min(first + across, squares + 1))
            width: 12
            height: 12
            radius: 1.2
            fill: "{{ 'white' if place <= limit else 'none' }}"
            stroke: "{{ 'ink' if place <= limit else '#8b9087' }}"
            stroke_width: "{{ 0.5 if place <= limit else 0.25 }}"
            dash: "{{ '' if place <= limit else [1, 1] }}"
            group:
              - { if: place <= highest, text: "{{ place }}", bold: true, size: 14, valign: middle, color: "{{ '#7d898f' if place <= limit else '#9a9f94' }}" }
              - { if: place > highest, icon: home-off, box: [3, 3, 6, 6], color: "#9a9f94" }
  - id: cap
    box: [50% - 9, "{{ top + ceil(squares / across) * 13 + 1 }}", 18, 7]
    text: Cap {{ limit }}
    fill: "{{ tone }}"
    color: "{{ ink_on(tone) }}"
    stroke: white
    stroke_width: 0.5
    radius: 50%
    bold: true
    size: 13
    valign: middle
