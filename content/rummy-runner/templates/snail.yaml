background: night
elements:
  - { shape: outline, inset: 1.2, stroke: medal, stroke_width: 0.4 }
  - { icon: snail, color: medal, box: [20%, 18%, 60%, 60%] }
