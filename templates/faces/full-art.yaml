# The picture covers the card, and the words lie over it on dark glass. Change it with: { color, font }.
extends: parts/front
let:
  heading: "{{ piece.font or 'condensed' }}"
  glow: "{{ tint(accent, 0.6) }}"
background: "{{ deep }}"
style: { color: white }
elements:
  - { id: scenery, include: parts/scenery, if: not auto.scene, with: { horizon: "{{ 62 if load < 60 else 50 }}" } }
  - { include: parts/art, if: auto.scene, with: { fitting: cover } }
  - { id: shadow, shape: rect, box: [0, 0, 100%, 27], fill: ["{{ deep }}e6", "{{ deep }}99", "{{ deep }}00"], if: auto.name != '' }
  - id: frame
    box: [3.5, 3.5, 100% - 7, 100% - 7]
    gap: 1
    column:
      - id: header
        padding: [0.4, 0.4, 0, 1.2]
        gap: 2
        valign: middle
        row:
          - { id: name, text: "{{ auto.name }}", grow: 1, font: "{{ heading }}", size: "{{ 17 * name_scale }}", weight: 600, line_height: 1.08, letter_spacing: 0.015 }
          - id: cost
            if: auto.cost != ''
            text: "{{ auto.cost }}"
            width: "{{ 9.6 if short_cost else '' }}"
            height: "{{ 9.6 if short_cost else 7.5 }}"
            padding: "{{ 0.5 if short_cost else [0.5, 2.2] }}"
            radius: 50%
            fill: ["{{ dark }}", "{{ shade(dark, 0.45) }}"]
            stroke: "{{ glow }}"
            stroke_width: 0.45
            font: "{{ heading }}"
            size: "{{ 15 if short_cost else 11 }}"
            weight: 600
            align: center
      - id: window
        min_height: "{{ 12 if pictured else 0 }}"
        group:
          - { include: parts/moon, if: auto.art == '' and pictured, box: [25%, 20%, 50%, 56%] }
          - { include: parts/art, if: not auto.scene }
      - id: body
        if: load or typed
        fill: "{{ deep }}e0"
        stroke: "{{ glow }}"
        stroke_width: 0.25
        radius: 2.2
        padding: [2, 2.6]
        gap: 1.4
        column:
          - id: type
            if: typed
            gap: 1.2
            valign: middle
            color: "{{ glow }}"
            row:
              - { id: type-icon, icon: "{{ mark }}", if: mark != '', size: 8 }
              - { id: type-name, text: "{{ auto.type }}", font: "{{ heading }}", size: 8.5, weight: 500, letter_spacing: 0.06 }
              - { id: type-rule, shape: rect, grow: 1, height: 0.2, fill: "{{ glow }}", opacity: 0.5 }
          - { include: parts/rules, with: { text_size: "{{ 10 if words < 90 else 9 }}", label_color: "{{ glow }}", flavor_color: "{{ tint(accent, 0.75) }}" } }
          - id: figures
            if: auto.figures
            wrap: true
            gap: 1
            align: center
            row:
              - id: figure
                for: figure in auto.figures
                grow: 1
                fill: "#ffffff1f"
                radius: 1.2
                padding: [0.6, 1.4, 0.8, 1.4]
                column:
                  - { id: figure-value, text: "{{ figure.value }}", font: "{{ heading }}", size: "{{ 12 if figure.value | length < 5 and not crowded else 9 }}", weight: 600, min_height: "{{ '' if crowded else 5.1 }}", valign: middle }
                  - { id: figure-label, if: figure.label != '', text: "{{ figure.label | upper }}", size: 6, weight: 600, letter_spacing: 0.06, color: "{{ glow }}" }
          - { id: id, if: auto.id != '', text: "{{ auto.id }}", size: 6, align: right, color: "{{ glow }}" }
      - { id: lone-id, if: auto.id != '' and not (load or typed), text: "{{ auto.id }}", size: 6, align: right, padding: [0, 1], outline: "{{ deep }}" }
