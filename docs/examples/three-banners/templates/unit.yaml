background: night
elements:
  - image: "{{ art }}"
    box: [0, 0, 100%, 50]
    fit: cover
    mask: torn.svg
    fallback: sigil.svg
    tint: "{{ '' if art else tint(color, 0.45) }}"
  - { shape: rect, box: [0, 0, 100%, 17], fill: ["#17141fdd", "#17141f88", "#17141f00"] }
  - { icon: "cost-{{ cost }}", box: [3.5, 3.2, 9, 9] }
  - text: "{{ name }}"
    box: [14, 3.5, 45.5, 8.4]
    font: heading
    size: 15
    bold: true
    color: white
    valign: middle
    max_lines: 1
    shadow: black
    same_size: true
  - { shape: rect, box: [3.5, 50, 56.5, 31.5], fill: parchment, stroke: "{{ color }}", stroke_width: 0.6, radius: 1.5 }
  - { include: ribbon, box: [6, 46.4, 51.5, 6], with: { starred: "{{ rare }}" } }
  - text: "{{ text }}"
    box: [6, 54.3, 51.5, 26]
    size: 10
    min_size: 8
    bullets: true
    hyphenate: en-GB
    flow_around: [bottom-right, 17, 5]
  - if: health
    box: [41.5, 76, 19, 9.5]
    row:
      - { icon: "might-{{ attack }}", width: 9.5 }
      - { icon: "life-{{ health }}", width: 9.5 }
  - { include: footer }
