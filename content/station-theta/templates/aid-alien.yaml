extends: badge
let: { tone: bile, heading: The organism }
elements:
  - box: [6, 16, 51.5, 67]
    gap: 1.4
    size: 10
    min_size: 8
    line_height: 1.08
    column:
      - "**Given an :alien: Alien token?** You are an Alien for good. To give one, you need {{ aliens_to_give }} of them in your hand."
      - "**Found one** in a stack or by exploring? **Keep** it and be an Alien, or **reveal** it and cause havoc."
      - "**Havoc:** choose a location. Its stack goes to the main bag, and it is sealed until it has missed a visit."
      - "**Humans win** if rescue comes and no bag holds an Alien token."
      - "**Aliens win** by a launch, by the storm, or if rescue finds an Alien token."
