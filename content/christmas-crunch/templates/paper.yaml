background: "{{ tint(side.color, 0.72) }}"
elements:
  - { for: "x, y in [[3.5, 3.5], [28.5, 3.5], [3.5, 28.5], [28.5, 28.5]]", icon: "{{ side.symbol }}", box: ["{{ x }}", "{{ y }}", 8, 8], color: "{{ tint(side.color, 0.25) }}" }
  - { shape: rect, box: [50% - 2.5, 0, 5, 100%], fill: "{{ side.color }}", stroke: white, stroke_width: 0.4 }
  - { shape: rect, box: [0, 50% - 2.5, 100%, 5], fill: "{{ side.color }}", stroke: white, stroke_width: 0.4 }
  - { shape: circle, box: [50% - 10, 50% - 10, 20, 20], fill: "{{ shade(side.color, 0.15) }}", stroke: white, stroke_width: 0.6 }
  - { icon: "{{ side.symbol }}", box: [50% - 5, 50% - 8, 10, 10], color: white }
  - { text: "From {{ side.name }}", box: [50% - 8, 50% + 2.2, 16, 4], font: heading, bold: true, size: 7.5, color: white, align: center }
