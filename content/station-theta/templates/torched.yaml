extends: badge
let: { tone: slate, heading: Torched }
elements:
  - { icon: fire, box: [16.75, 17, 30, 28], color: amber }
  - box: [7, 47, 49.5, 35]
    align: center
    gap: 1.3
    size: 9.5
    line_height: 1.1
    column:
      - "**No vote. No trades. No bonus.** You cannot be elected."
      - "You still draw, take rations and may play {{ torched_limit }} token a round, **face up**."
      - You still talk, and you still win or lose with your side.
