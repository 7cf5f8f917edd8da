# A blank has no clan, and leaves room to write.
let:
  ink: "{{ (clan or 'ice') | lower }}"
style: { color: night }
elements:
  - box: [3, 3, 57.5, 45]
    fill: ["{{ tint(ink, 0.66) }}", "{{ tint(ink, 0.92) }}"]
    radius: 2
    clip: true
    group:
      - { image: peaks, box: [0, 28, 57.5, 17.25] }
      - { icon: "quills-{{ ink if clan else 'floe' }}", color: "{{ ink }}", box: [11, 9.5, 35.5, 35.5] }
      - { image: "face-{{ face or 1 }}", box: [11, 9.5, 35.5, 35.5] }
      - { shape: circle, box: [43.5, 31, 12, 12], fill: white, stroke: "{{ ink }}", stroke_width: 0.4 }
      - { icon: "{{ icon }}", color: "{{ ink }}", box: [45.3, 32.8, 8.4, 8.4] }
      - { icon: icicles, color: "{{ ink }}", box: [0, 8.6, 57.5, 4.6] }
      - { shape: rect, box: [0, 0, 57.5, 9], fill: "{{ ink if clan else 'white' }}" }
  - { text: "{{ name }}", box: [15.5, 3, 43.5, 9], font: heading, bold: true, size: 11.5, max_lines: 1, color: white, valign: middle }
  - { shape: hex, box: [3.6, 3.6, 10.6, 12.2], fill: white, stroke: "{{ ink }}", stroke_width: 0.6 }
  - { id: cost, text: "{{ cost }}", box: [3.6, 4.6, 10.6, 6.4], size: 16, bold: true, align: center, valign: middle, line_height: 1 }
  - { icon: coin, box: [7.2, 10.6, 3.4, 3.4] }
  - { if: clan, icon: "{{ clan_icons[clan] }}", color: "{{ ink }}", box: [5.4, 18, 7, 7] }
  - { id: clan, text: "{{ clan | upper }}", box: [3.4, 25, 11, 3.5], size: 7.5, bold: true, align: center, color: "{{ shade(ink, 0.3) }}" }
  - { shape: rect, box: [3, 3, 57.5, 82.9], radius: 2, stroke: "{{ ink }}", stroke_width: 0.5 }
  - id: stats
    box: [3, 48, 57.5, 10]
    fill: "{{ tint(ink, 0.88) }}"
    stroke: "{{ ink }}"
    stroke_width: 0.5
    padding: [0, 1]
    valign: middle
    row:
      - { for: "stat in ['health', 'attack', 'dodge', 'move']", text: ":{{ stat }}: {{ item[stat] }}", grow: 1, size: 15, bold: true, align: center }
  - id: keywords
    box: [5.5, 59.5, 52.5, 18.5]
    gap: 1
    valign: middle
    column:
      - { for: word in keywords | split, text: "**{{ word }}.** {{ abilities[word] }}", size: 9, min_size: 7.5, line_height: 1.1 }
      - { if: clan and not keywords, icon: snowflake, color: "{{ tint(ink, 0.7) }}", height: 9, align: center }
  - { text: "{{ disgrace }}", box: [5, 78.5, 53.5, 6], font: serif, italic: true, size: 7.8, align: center, valign: middle, color: "{{ shade(ink, 0.2) }}" }
