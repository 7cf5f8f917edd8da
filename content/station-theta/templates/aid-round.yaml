extends: badge
let: { tone: steel, heading: Each round }
elements:
  - box: [6, 16, 51.5, 67]
    gap: 1.4
    size: 10
    min_size: 8
    line_height: 1.08
    column:
      - "**1. PLAN.** Draw {{ hand_size }} from your bag. You may make one blind trade, 1 for 1."
      - "**2. PLAY** face down, up to {{ play_limit }}. Bag the rest."
      - "**Rations:** {{ rations }}, and {{ trade_rations }} more if you traded."
      - "**3. RESOLVE** each location in order. Elect someone new, who may open the stack (completed actions **must** happen), then may explore. More unsealed locations left than candidates? You may vote for **nobody**."
      - "**Then** move the storm 1, and pass the Watch left, skipping the torched."
