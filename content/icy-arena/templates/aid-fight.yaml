extends: aid-round
let: { heading: Your turn }
elements:
  - { id: body, if: false }
  - box: [5, 12.5, 53.5, 72]
    gap: 1.5
    size: 8.6
    column:
      - "Each fighter in number order may **move**, then **attack**, then **drink** 1 :broth: to heal {{ broth_heals }} :wound:."
      - "**Attack.** Roll :attack: dice: {{ hit_on }}+ hits. The target rolls :dodge: dice: {{ dodge_on }}+ dodges. Each hit left is 1 :wound:, up to the target's remaining :health:. Each wound puts 1 :fame: on the attacker's card."
      - fill: frost
        padding: 1
        radius: 1
        size: 8
        column:
          - { for: call in crowd, text: "**{{ loop.index }} :favour: {{ call }}:** {{ crowd[call] }}" }
      - "**Spare:** gain {{ spare_fame }} :fame: and {{ spare_favour }} :favour:."
      - "**Kill:** lose {{ kill_favour }} :favour:, and take its :gear:."
      - "**Withdraw** at any time. If it flees an attack, the attacker's card gains {{ flee_fame }} :fame:."
      - "**Any fighter that leaves** scores {{ exit_fame }} :fame: and all the :fame: on its card."
