# The back of every token. Its outer 2 mm are plain, so that a crooked cut or a printer's drift leaves no mark.
background: "{{ tint('rust', 0.72) }}"
elements:
  - { shape: circle, for: 3, inset: "{{ 4.5 - 0.75 * loop.index }}", stroke: "{{ tint('rust', 0.35) }}", stroke_width: 0.4 }
  - { shape: circle, box: [4.5, 4.5, 10, 10], fill: rust }
  - { shape: ellipse, box: [7.4, 6.4, 4.2, 6.2], stroke: white, stroke_width: 0.8 }
  - { shape: rect, box: [7.6, 9.1, 3.8, 0.8], fill: white }
