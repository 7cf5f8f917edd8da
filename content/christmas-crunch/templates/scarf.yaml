# It lies inside a standee, on its base, and both ends stick out.
background: "{{ side.color }}"
elements:
  - { for: n in range(3), shape: rect, box: ["{{ 15.5 + 6 * n }}", 0, 3, 100%], fill: "{{ tint(side.color, 0.7) }}" }
  - { for: "x in [2, 36]", icon: "{{ side.symbol }}", box: ["{{ x }}", 2, 8, 8], color: white }
