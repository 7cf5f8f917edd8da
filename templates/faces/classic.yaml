# A fantasy frame with gilt edges, a window for the picture, and parchment. Change it with: { color, font }.
extends: parts/front
let:
  heading: "{{ piece.font or 'fantasy' }}"
  gold: "#d9b866"
  parchment: ["#fbf4df", "#ecdcb4"]
  sepia: "#2a1d10"
background: "#15110e"
style: { color: "{{ sepia }}", font: serif }
elements:
  - id: ground
    box: [2.6, 2.6, 100% - 5.2, 100% - 5.2]
    radius: 2
    fill: { colors: ["{{ shade(dark, 0.1) }}", "{{ shade(dark, 0.5) }}", "{{ shade(dark, 0.15) }}", "{{ shade(dark, 0.55) }}"], angle: 60 }
    stroke: "{{ gold }}"
    stroke_width: 0.3
    clip: true
    group:
      - { for: step in range(56), shape: line, points: [["{{ step * 3 - 84 }}%", 0], ["{{ step * 3 + 16 }}%", 100%]], stroke: "#ffffff14", stroke_width: 0.3 }
  - id: frame
    box: [4, 4.2, 100% - 8, 100% - 8.2]
    align: center
    column:
      - id: header
        if: auto.name != '' or auto.cost != ''
        min_height: 8.8
        fill: "{{ parchment }}"
        stroke: "{{ gold }}"
        stroke_width: 0.5
        radius: 2.4
        padding: [0.8, 0.9, 0.8, 2.4]
        gap: 1.2
        valign: middle
        row:
          - { id: name, text: "{{ auto.name }}", grow: 1, align: start, font: "{{ heading }}", size: "{{ 11.5 * name_scale }}", bold: true, line_height: 1.05 }
          - id: cost
            if: auto.cost != ''
            text: "{{ auto.cost }}"
            width: "{{ 7.2 if short_cost else '' }}"
            height: 7.2
            padding: "{{ 0.3 if short_cost else [0.3, 1.8] }}"
            radius: 50%
            fill: { colors: ["{{ dark }}", "{{ shade(dark, 0.55) }}"], radial: true }
            stroke: "#b98f3e"
            stroke_width: 0.55
            color: white
            size: "{{ 12.5 if short_cost else 9.5 }}"
            bold: true
      - id: window
        if: pictured
        width: 100% - 3
        grow: 5
        min_height: "{{ art_height or 12 }}"
        stroke: "{{ gold }}"
        stroke_width: 0.45
        clip: true
        group:
          - { id: scenery, include: parts/scenery, if: not auto.scene }
          - { include: parts/moon, if: auto.art == '', box: [30%, 16%, 40%, 48%] }
          - { include: parts/art }
      - id: type
        if: typed
        fill: "{{ parchment }}"
        stroke: "{{ gold }}"
        stroke_width: 0.5
        radius: 1.8
        padding: [0.9, 2.4]
        gap: 1.2
        valign: middle
        row:
          - { id: type-name, text: "{{ auto.type }}", grow: 1, align: start, font: "{{ heading }}", size: 8, bold: true }
          - { id: type-icon, icon: "{{ mark }}", if: mark != '', size: 8.5, color: "{{ shade(dark, 0.2) }}" }
      - id: body
        if: words or not pictured
        width: 100% - 3
        grow: 2
        fill: "{{ parchment }}"
        stroke: "{{ gold }}"
        stroke_width: 0.45
        padding: [2.2, 2.6]
        gap: 1.4
        valign: middle
        align: "{{ 'center' if words < 80 and not auto.details else 'start' }}"
        column:
          - { shape: rect, box: [-1.8, -1.4, 100% + 3.6, 100% + 2.8], stroke: "#b98f3e80", stroke_width: 0.15 }
          - { include: parts/rules, with: { text_size: "{{ 10 if words < 80 else 9 }}", label_color: "{{ shade(dark, 0.3) }}", flavor_color: "#5c4830" } }
      - id: figures
        if: auto.figures
        wrap: true
        gap: 0.9
        padding: [1, 0, 0, 0]
        row:
          - id: figure
            for: figure in auto.figures
            fill: ["{{ shade(dark, 0.55) }}", "#15110e"]
            stroke: "{{ gold }}"
            stroke_width: 0.35
            radius: 1.8
            padding: [0.5, 2]
            gap: 1.2
            valign: middle
            row:
              - { id: figure-label, if: figure.label != '', text: "{{ figure.label }}", font: "{{ heading }}", size: 6.2, bold: true, color: "#ecd596" }
              - { id: figure-value, text: "{{ figure.value }}", size: "{{ 11 if figure.value | length < 5 and not crowded else 8 }}", bold: true, color: white, min_height: "{{ '' if crowded else 4.7 }}" }
      - { id: id, if: auto.id != '', text: "{{ auto.id }}", size: 6, align: right, padding: [0.5, 1.5, 0, 1.5], color: "#f6e9c2" }
