extends: aid
let:
  heading: Semester's end
  aside: No class left that fits, or after round {{ rounds }}
  words: |-
    **1. Last assignment.** Each player may put any student in any scheduled class.
    **2. Worst class.** Each student writes off the one with the fewest stars, class plus professor. On a tie, the later one.
    **3. Major tiles.** One for each other class, at most {{ tile_cap }} of a colour. At {{ tiles_for_major }}, keep one, on Major.
    **4. Income.** ${{ donation }} for each of your majors who took any class of yours.
    **5. Clear** the schedule, pass the bell, and take the ${{ grant }} grant.
  foot: The most majors after semester {{ semesters }} wins.
elements:
  - { id: edge, if: false }
