# The title is in the column named after the department. The squares fit a professor's token and students' markers.
let:
  course: "{{ item[side.name] if side.number <= 4 else name }}"
  upper: "{{ level == 'upper' }}"
  dark: "{{ readable(side.color) }}"
style: { color: ink }
background: "{{ tint(side.color, 0.88) }}"
elements:
  - { shape: rect, box: [0, 0, 100%, 7.6], fill: "{{ side.color }}" }
  - box: [2, 1.6, 100% - 4, 5.4]
    color: "{{ ink_on(side.color) }}"
    gap: 1
    valign: middle
    row:
      - { icon: "{{ side.symbol }}", size: 12 }
      - { id: level, if: not upper, text: INTRO, size: 7.5, bold: true, letter_spacing: 0.05 }
      - { if: upper, text: UPPER, size: 7.5, bold: true, letter_spacing: 0.05, fill: white, color: ink, radius: 0.8, padding: [0.3, 1] }
      - { text: "", grow: 1 }
      - { id: rating, text: "{{ rating }}:rating:", size: 13, bold: true, line_height: 1 }
  - if: hours == 1
    text: "{{ course }}"
    box: [2, 8, 100% - 4, 8.6]
    font: serif
    bold: true
    size: 10
    line_height: 1
    align: center
    valign: middle
  - if: hours > 1
    box: [35, 10, 100% - 38, 100% - 13]
    align: center
    valign: middle
    gap: 1.5
    column:
      - { icon: "{{ side.symbol }}", size: 36, color: "{{ tint(dark, 0.25) }}" }
      - { text: "{{ course }}", font: serif, bold: true, size: 13, line_height: 1.05 }
      - { text: "{{ side.name }} {{ code }}", size: 8, italic: true, font: serif }
  - { id: length, if: hours > 1, text: ":clock-outline: {{ hours }} hours", box: [3, 9, 29, 7], size: 10, bold: true, align: center, valign: middle }
  - id: professor
    box: [3, 17.2, 14, 14]
    stroke: "{{ dark }}"
    dash: [0.8, 0.6]
    radius: 1
    align: center
    valign: middle
    color: "{{ dark }}"
    column:
      - { icon: "{{ 'dice-' ~ roll if roll else 'school' }}", size: 20 }
      - { text: "{{ name }}", size: 7, weight: semibold, line_height: 1, max_lines: 1, padding: [0, 0.5] }
  - id: seats
    for: seats
    box: ["{{ 3 + 15 * (loop.index % 2) }}", "{{ 17.2 + 15 * (loop.index // 2) }}", 14, 14]
    fill: white
    stroke: "{{ dark }}"
    stroke_width: 0.35
    radius: 1
    padding: 3
    column:
      - { icon: chair-school, color: "{{ tint(dark, 0.35) }}", grow: 1 }
  - { shape: outline, if: not piece.bleed, stroke: "{{ tint(dark, 0.4) }}", stroke_width: 0.2 }
