# A picture beside the words, for a card on its side; upright, the picture is above. Change it with: { color, font }.
extends: parts/front
let:
  heading: "{{ piece.font or 'condensed' }}"
  paper: "#faf8f4"
  wide: "{{ piece.width > 0.85 * piece.height }}"
  # The picture takes this percentage of the card.
  share: "{{ 54 if not load else max(18 if auto.has_art else 9, min(44, 54 - load // (16 if auto.has_art else 12))) // 2 * 2 }}"
background: "{{ deep }}"
style: { color: "#1b1c22" }
elements:
  - id: window
    box: "{{ ['0', '0', share ~ '% + 3', '100%'] if wide else ['0', '0', '100%', share ~ '% + 3'] }}"
    group:
      - { id: scenery, include: parts/scenery, if: not auto.scene }
      - { include: parts/moon, if: auto.art == '' and share > 20, box: "{{ ['23%', '24%', '50%', '36%'] if wide else ['30%', '20%', '40%', '48%'] }}" }
      - { include: parts/art, with: { fitting: cover, margin: "{{ [4, 6, 4, 3.5] if wide else [4, 4, 6, 4] }}" } }
  - id: stripe
    shape: polygon
    points: "{{ [[share ~ '% + 2.2', '-15'], ['100% + 15', '-15'], ['100% + 15', '100% + 15'], [share ~ '% - 5.2', '100% + 15']] if wide else [['-15', share ~ '% + 2.2'], ['100% + 15', share ~ '% - 5.2'], ['100% + 15', '100% + 15'], ['-15', '100% + 15']] }}"
    fill: "{{ accent }}"
  - id: ground
    shape: polygon
    points: "{{ [[share ~ '% + 3.5', '-15'], ['100% + 15', '-15'], ['100% + 15', '100% + 15'], [share ~ '% - 3.9', '100% + 15']] if wide else [['-15', share ~ '% + 3.5'], ['100% + 15', share ~ '% - 3.9'], ['100% + 15', '100% + 15'], ['-15', '100% + 15']] }}"
    fill: "{{ paper }}"
  - { id: edge, shape: outline, if: not piece.bleed, stroke: "#c4c4c8", stroke_width: 0.2 }
  - id: frame
    box: "{{ [share ~ '% + 5', '4.2', (100 - share) ~ '% - 9.2', '100% - 8.4'] if wide else ['4.5', share ~ '% + 4', '100% - 9', (100 - share) ~ '% - 8.2'] }}"
    gap: "{{ 1 if crowded else 1.6 }}"
    valign: "{{ 'top' if load else 'middle' }}"
    column:
      - id: header
        if: auto.name != '' or auto.cost != ''
        gap: 1.5
        valign: middle
        row:
          - { id: name, text: "{{ auto.name }}", grow: 1, font: "{{ heading }}", size: "{{ (16 if load else 19) * name_scale }}", weight: 600, line_height: 1.08, color: "{{ shade(dark, 0.5) }}" }
          - id: cost
            if: auto.cost != ''
            text: "{{ auto.cost }}"
            width: "{{ 8.4 if short_cost else '' }}"
            height: "{{ 8.4 if short_cost else 7 }}"
            padding: "{{ 0.3 if short_cost else [0.3, 1.6] }}"
            radius: [2.6, 0.4, 2.6, 0.4]
            fill: "{{ dark }}"
            color: white
            font: "{{ heading }}"
            size: "{{ 15 if short_cost else 10.5 }}"
            weight: 600
            align: center
      - id: type
        gap: 1.1
        valign: middle
        color: "{{ dark }}"
        row:
          - { id: type-icon, icon: "{{ mark }}", if: mark != '', size: 7.5 }
          - { id: type-name, if: auto.type != '', text: "{{ auto.type }}", size: 8, bold: true, letter_spacing: 0.05 }
          - { id: type-rule, shape: rect, grow: 1, height: 0.25, fill: "{{ accent }}" }
      - id: body
        if: load
        grow: 1
        gap: "{{ 0.8 if crowded else 1.4 }}"
        column:
          - { include: parts/rules, with: { text_size: "{{ 12 if words < 80 else 10.5 if words < 140 else 9.5 }}", label_color: "{{ dark }}", flavor_color: "#5f5f68" } }
      - id: figures
        if: auto.figures
        wrap: true
        gap: 1
        align: center
        row:
          - id: figure
            for: figure in auto.figures
            grow: 1
            fill: "{{ shade(dark, 0.55) }}"
            radius: [2, 0.3, 2, 0.3]
            padding: "{{ [0.3, 1.2] if crowded else [0.8, 2] }}"
            gap: 1.2
            valign: middle
            row:
              - { id: figure-label, if: figure.label != '', text: "{{ figure.label }}", size: 7, weight: 600, color: "{{ tint(accent, 0.75) }}" }
              - { id: figure-value, text: "{{ figure.value }}", font: "{{ heading }}", size: "{{ 12 if figure.value | length < 5 and not crowded else 8.5 }}", weight: 600, color: white }
      - { id: id, if: auto.id != '', text: "{{ auto.id }}", size: 6, line_height: 1, align: right, color: "#66666e" }
