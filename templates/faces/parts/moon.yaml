# The emblem on a glowing disc, as large as its box allows.
- { shape: circle, for: 3, inset: "{{ -1.7 * loop.index }}", fill: "#ffffff1c" }
- { shape: circle, fill: [white, "{{ tint(accent, 0.78) }}"] }
- { id: emblem, icon: "{{ emblem }}", box: [19%, 19%, 62%, 62%], color: "{{ shade(dark, 0.25) }}" }
