# Quarter circles, leaves and discs in tints of the accent colour, 6 across and 8 down, one to every 13.625 mm.
# They are paths, so that the parts which are clipped away never count as lying over or under text.
- for: tile in range(48)
  let:
    turn: "{{ (tile * tile // 3 + tile + seed + tile // 6) % 7 }}"
    tones: "{{ [accent, tint(accent, 0.72), shade(dark, 0.45), tint(accent, 0.42)] }}"
    tone: "{{ (tile + tile // 6 + seed) % 4 }}"
  box: ["{{ tile % 6 * 13.625 + 0.2125 }}", "{{ tile // 6 * 13.625 + 0.2125 }}", 13.2, 13.2]
  rotate: "{{ turn * 90 }}"
  group:
    - { shape: path, path: "M 0 0 H 13.2 V 13.2 H 0 Z", fill: "{{ tones[tone] }}" }
    - { shape: path, if: turn < 4, path: "M 0 0 H 13.2 A 13.2 13.2 0 0 1 0 13.2 Z", fill: "{{ tones[(tone + 1) % 4] }}" }
    - { shape: path, if: turn == 4, path: "M 2.2 6.6 A 4.4 4.4 0 0 1 11 6.6 A 4.4 4.4 0 0 1 2.2 6.6 Z", fill: "{{ tones[(tone + 1) % 4] }}" }
    - { shape: path, if: turn > 4, path: "M 13.2 0 A 13.2 13.2 0 0 1 0 13.2 A 13.2 13.2 0 0 1 13.2 0 Z", fill: "{{ tones[(tone + 1) % 4] }}" }
