# Mountains at dusk in the accent colour. They reach beyond their box, for the bleed, so clip them where needed.
let: { horizon: 62 }
elements:
  - { shape: rect, inset: -14, fill: ["{{ shade(dark, 0.5) }}", "{{ shade(dark, 0.15) }}", "{{ tint(accent, 0.5) }}", "{{ tint(accent, 0.9) }}", white] }
  - for: star in range(22)
    shape: circle
    box: ["{{ (star * star * 17 + star * 29 + seed * 11) % 97 }}%", "{{ (star * 23 + seed * 7) % 47 * horizon / 64 }}%", "{{ 0.25 + star % 3 * 0.13 }}", 0.6]
    fill: "#ffffffb0"
  - for: ridge in range(4)
    let:
      foot: "{{ horizon + (100 - horizon) * (0.18 + ridge * 0.23) }}"
      rise: "{{ (100 - horizon) * (0.075 - ridge * 0.013) }}"
    shape: polygon
    points: >-
      {{ [['-15', foot ~ '%'],
      ['0%', (foot - rise * (3 + (seed + ridge * 2) % 5)) ~ '%'],
      [(9 + ridge * 2) ~ '%', (foot - rise * (5 + (seed * 2 + ridge) % 4)) ~ '%'],
      [(22 + ridge * 3) ~ '%', (foot - rise * (1 + (seed + ridge) % 3)) ~ '%'],
      [(31 + ridge * 4) ~ '%', (foot - rise * (2 + (seed * 3 + ridge) % 3)) ~ '%'],
      [(48 + ridge * 2) ~ '%', (foot + rise * (ridge % 2)) ~ '%'],
      [(68 - ridge * 3) ~ '%', (foot - rise * (2 + (seed + ridge * 2) % 3)) ~ '%'],
      [(76 - ridge * 2) ~ '%', (foot - rise * (1 + (seed * 2 + ridge) % 2)) ~ '%'],
      [(90 - ridge * 2) ~ '%', (foot - rise * (4 + (seed * 3 + ridge * 2) % 5)) ~ '%'],
      ['100%', (foot - rise * (2 + (seed + ridge) % 4)) ~ '%'],
      ['100% + 15', foot ~ '%'], ['100% + 15', '100% + 15'], ['-15', '100% + 15']] }}
    fill: "{{ [tint(dark, 0.42), tint(dark, 0.1), shade(dark, 0.32), shade(dark, 0.62)][ridge] }}"
