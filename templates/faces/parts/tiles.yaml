# Quarter circles, leaves and discs in tints of the accent colour. Each tile is 13.625 mm square; they fill 6 by 8.
# They are paths, so that the parts which are clipped away never count as lying over or under text.
- for: tile in range(48)
  let:
    turn: "{{ (tile * tile // 3 + tile + seed + tile // 6) % 7 }}"
    tones: "{{ [accent, tint(accent, 0.85), shade(dark, 0.45), tint(accent, 0.5)] }}"
    tone: "{{ (tile + tile // 6 + seed) % 4 }}"
  box: ["{{ tile % 6 * 13.625 }}", "{{ tile // 6 * 13.625 }}", 13.625, 13.625]
  rotate: "{{ turn * 90 }}"
  group:
    - { shape: path, path: "M -0.04 -0.04 H 13.665 V 13.665 H -0.04 Z", fill: "{{ tones[tone] }}" }
    - { shape: path, if: turn < 4, path: "M 0 0 H 13.625 A 13.625 13.625 0 0 1 0 13.625 Z", fill: "{{ tones[(tone + 1) % 4] }}" }
    - { shape: path, if: turn == 4, path: "M 2.2 6.81 A 4.61 4.61 0 0 1 11.42 6.81 A 4.61 4.61 0 0 1 2.2 6.81 Z", fill: "{{ tones[(tone + 1) % 4] }}" }
    - { shape: path, if: turn > 4, path: "M 13.625 0 A 13.625 13.625 0 0 1 0 13.625 A 13.625 13.625 0 0 1 13.625 0 Z", fill: "{{ tones[(tone + 1) % 4] }}" }
