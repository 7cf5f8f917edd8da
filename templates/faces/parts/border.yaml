# A double line with a diamond at each corner, in the colour `dark`.
- { id: border, shape: outline, inset: 3.2, radius: 1.6, stroke: "{{ dark }}", stroke_width: 0.35 }
- { id: line, shape: outline, inset: 4.2, radius: 0.6, stroke: "{{ dark }}", stroke_width: 0.12 }
- id: corners
  for: x, y in [['3.1', '3.1'], ['100% - 5.7', '3.1'], ['3.1', '100% - 5.7'], ['100% - 5.7', '100% - 5.7']]
  box: ["{{ x }}", "{{ y }}", 2.6, 2.6]
  group:
    - { shape: rect, inset: 0.1, fill: white, stroke: "{{ dark }}", stroke_width: 0.25 }
    - { shape: polygon, sides: 4, inset: 0.6, fill: "{{ dark }}" }
