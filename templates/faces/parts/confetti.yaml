# Dots, rings and dashes scattered over the whole piece and its bleed, in the colour `faint`.
- for: bit in range(63)
  box: ["{{ bit % 7 * 17 - 6 + bit // 7 % 2 * 8 + bit * 7 % 5 }}%", "{{ bit // 7 * 12.5 - 3 + bit * 11 % 6 }}%", 3.4, 3.4]
  rotate: "{{ bit * 47 }}"
  group:
    - { shape: circle, if: bit % 4 == 0, inset: 0.7, fill: "{{ faint }}" }
    - { shape: rect, if: bit % 4 == 1, box: [0, 1.2, 100%, 1], radius: 50%, fill: "{{ faint }}" }
    - { shape: circle, if: bit % 4 == 2, inset: 0.5, stroke: "{{ faint }}", stroke_width: 0.6 }
    - { shape: star, if: bit % 4 == 3, fill: "{{ faint }}" }
