style: { color: ink, size: 8.8, line_height: 1.05 }
elements:
  - { shape: rect, box: [3, 3, 100% - 6, 100% - 6], radius: 3, stroke: berry, stroke_width: 0.6 }
  - box: [5, 5, 100% - 10, 100% - 10]
    gap: 1.1
    column:
      - { text: "{{ actions }} actions an hour", fill: berry, color: white, radius: 1.5, padding: 0.9, align: center, font: heading, bold: true, size: 11 }
      - { text: "One fewer for each :tired: or :hungry:, but at least {{ fewest_actions }}.", align: center }
      - widths: [12, 6.5, auto]
        gap: 0.5
        stripe: cream
        table:
          - ["**Move**", "1–2", "Along one road."]
          - ["**Browse**", "{{ browse_cost.adequate }}–{{ browse_cost.nice }}", "Adequate {{ browse_cost.adequate }}, nice {{ browse_cost.nice }}. See {{ shelf }}, keep 1. Not if you carry {{ armful }}."]
          - ["**Wrap**", "1", "One present, at :wrap:."]
          - ["**Give**", "1", "To a player, as you arrive; they may give one back."]
          - ["**Party**", "1", "Greeting, gift rule, gossip. Your turn ends."]
          - ["**Snack**", "1", "Lose a :hungry:, at :snack:."]
          - ["**Nap**", "{{ nap_cost }}", "Lose a :tired:, at :nap:."]
      - { text: "**Unwrapping:** nice :appreciated:, each like :appreciated:, each dislike :disappointed:. Save the paper!" }
      - { text: "**Missed a required party:** {{ ':disappointed:' | repeat(missed_tokens) }}" }
      - { text: "**At noon:** {{ ':appreciated:' | repeat(generous_tokens) }} from each player who gave you fewer presents than you gave them." }
      - { text: ":appreciated: +{{ appreciated_points }}     :disappointed: −{{ -disappointed_points }}", align: center, font: heading, bold: true, size: 11 }
