# Markers wait on the student's picture. Each department has a square for its tiles, under one that marks a major.
style: { color: ink, valign: middle }
elements:
  - { shape: outline, fill: white, stroke: oak, stroke_width: 0.35, radius: 1.5 }
  - box: [1.2, 1.2, 100% - 2.4, 14]
    fill: "{{ shirt }}"
    color: "{{ ink_on(shirt) }}"
    radius: 1
    padding: [0, 2]
    gap: 4
    row:
      - { icon: "{{ icon }}", size: 28 }
      - { text: "{{ name }}", font: serif, bold: true, size: 19, max_lines: 1, grow: 1 }
  - box: [0.8, 16.4, 100% - 1.6, 100% - 17.4]
    gap: 0.4
    row:
      - for: department in game.sides
        let: { hue: "{{ readable(department.color) }}" }
        grow: 1
        width: 0
        height: 100%
        gap: 0.6
        align: center
        column:
          - grow: 1
            height: 0
            stroke: "{{ hue }}"
            stroke_width: 0.35
            radius: 1
            color: "{{ hue }}"
            column:
              - { icon: school, size: 14 }
              - { text: Major, size: 7.5, bold: true, line_height: 1 }
          - grow: 1
            height: 0
            fill: "{{ tint(department.color, 0.85) }}"
            radius: 1
            column:
              - { icon: "{{ department.symbol }}", size: 17, color: "{{ tint(hue, 0.4) }}" }
