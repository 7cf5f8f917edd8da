extends: coast
let:
  label: "{{ side.name }}"
  motto: ""
  emblem: "{{ side.symbol }}"
  ground: "{{ tint(side.color, 0.62) }}"
  tone: "{{ side.color }}"
  limit: "{{ home_cap }}"
  highest: "{{ highest_home_cap }}"
  squares: "{{ highest_home_cap }}"
  across: 5
  top: 33
elements:
  - { id: disc, box: [50% - 6.5, 10.5, 13, 13] }
  - { id: emblem, box: [50% - 4.5, 12.5, 9, 9] }
  - { id: label, box: [50% - 20, 24, 40, 8.6], size: 18 }
  - { id: motto, if: false }
  - { id: cap, box: [8.5, 26, 13, 5.6], size: 9.5 }
  # The square holds three avatars side by side, and the gate one closure marker.
  - { id: square, text: ":account-tie: Avatars", box: [50% - 32, 59.5, 64, 15], radius: 3, fill: "{{ tint(side.color, 0.82) }}", size: 10, valign: middle, color: "#56626a" }
  - id: gate
    box: [50% - 6, 75.5, 12, 12]
    radius: 1.2
    fill: "{{ tint(side.color, 0.82) }}"
    padding: 2.5
    group: [{ icon: closure, color: "#7d898f" }]
