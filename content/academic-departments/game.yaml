format: 1
title: Academic Departments
tagline: Plan the classes, work the timetable, and win the students over.
license: MIT, for this edition's text and art
designers: Comfect
time: 90–150 minutes
age: 12+
teams: { count: 2..4, size: 2 }

sides:
  - { name: Astronomy, color: "#22386f", symbol: telescope }
  - { name: Botany, color: "#3f8a4f", symbol: leaf }
  - { name: History, color: "#9c2a2e", symbol: pillar }
  - { name: Music, color: "#e3a82b", symbol: music }

colors: { ink: "#2a2320", oak: "#5b3a29", brass: "#a9843c", ivory: "#fbf6e9" }
fonts: { heading: fantasy }
icons:
  rating: star

parameters:
  # The designer's numbers.
  semesters: 8
  starting_professors: 4
  class_limit: 4
  tile_cap: 2
  tiles_for_major: 4
  # This edition's.
  rounds: 8
  starting_money: 8
  grant: 2
  schedule_cost: 1
  develop_cost: 3
  hire_cost: 3
  donation: 1

ignore: unused-column # some columns are only for rules.py, or for another component

components:
  schedule:
    kind: board
    title: schedule board
    front: schedule
    grid:
      area: [10, 36, 252, 150]
      columns: 7
      rows: 3
      shape: rect
      size: 36 x 50
      gap: 0
      labels: false
      template: slot
      spaces: slots.csv
  students:
    kind: board
    title: student board
    front: students
    grid:
      area: [3, 14, 259, 173]
      columns: 5
      rows: 4
      shape: rect
      gap: 1
      labels: false
      template: student
      spaces: students.csv

  # A class tile is a millimetre smaller than the slots that it covers.
  short_classes: { kind: tile, title: one-hour classes, per: team, data: { file: classes.csv, count: none }, where: hours == 1, size: 35 x 49, front: class }
  double_classes: { kind: tile, title: two-hour classes, per: team, data: { file: classes.csv, count: none }, where: hours == 2, size: 71 x 49, front: class }
  triple_classes: { kind: tile, title: three-hour classes, per: team, data: { file: classes.csv, count: none }, where: hours == 3, size: 107 x 49, front: class }

  professors: { title: professor cards, data: { file: professors.csv, count: none }, size: 38 x 51, front: professor, back: professor-back }
  professor_tokens: { kind: token, title: professor tokens, data: { file: professors.csv, count: none }, shape: square, size: 14, front: professor-token }
  markers: { kind: token, title: student markers, data: { file: students.csv, count: none }, copies: class_limit, shape: square, size: 14, front: marker }
  major_tiles: { kind: tile, title: major tiles, per: team, copies: 18, size: 12, front: major-tile }
  money:
    kind: token
    title: banknotes
    shape: rect
    size: 24 x 12
    front: banknote
    items:
      - { name: $1, value: 1, count: 16 }
      - { name: $5, value: 5, count: 8 }
  trackers:
    kind: token
    title: trackers
    shape: square
    size: 12
    front: tracker
    items:
      - { name: Semester, icon: school }
      - { name: Round, icon: timer-sand }
      - { name: Bell, icon: bell }
  aids:
    title: player aids
    per: team
    data: aids.csv
    expand: [actions]
    front: aid
    back: aid-back
  die: { kind: supply, title: six-sided die, items: [{ name: Six-sided die, icon: dice-5 }] }

zones:
  office: { owner: team, visible: all }
  catalogue: { owner: team, visible: all }
  faculty: { owner: team, visible: all }
  staff: { owner: team, visible: all, title: faculty's tokens }
  purse: { owner: team, visible: all, title: banknotes }
  money: { title: bank }
  bell: { owner: team, visible: all }

setup:
  - text: Lay out the two boards. Stack each student's {{ class_limit }} markers on that student's picture.
    shows: [schedule, students]
    steps:
      - { move: all, from: markers, where: name == space.name, to: students }
  - text: >-
      Form departments of two. Each picks a colour and takes its classes, major tiles and aids, and
      ${{ starting_money }} in banknotes. The rest are the bank, which makes change.
    shows: [major_tiles, aids, money]
    steps:
      - { move: "min(starting_money // 5, 8 // teams)", from: money, where: value == 5, to: purse, each: team }
      - { move: "min(starting_money % 5, 16 // teams)", from: money, where: value == 1, to: purse, each: team }
  - text: >-
      Sit beside your partner, and decide who is the advisor and who is the chair.
  - text: >-
      Lay your classes that show a die to one side, face up: they are your **catalogue** of classes yet to be
      developed. Put those that show a :school: in front of you, as your **office**.
    steps:
      - { move: all, from: short_classes, to: catalogue, each: team }
      - { move: all, from: double_classes, to: catalogue, each: team }
      - { move: all, from: triple_classes, to: catalogue, each: team }
      - { move: all, from: catalogue, where: not roll, to: office, each: team }
  - text: >-
      Shuffle the professor cards and deal {{ starting_professors }} face up to each department, as its
      **faculty**. The rest form a face-down deck. Lay all the professor tokens face up beside it.
    shows: professor_tokens
    steps:
      - shuffle: professors
      - { deal: starting_professors, from: professors, to: faculty, each: team }
  - text: >-
      On the schedule board, put the :school: semester and :timer-sand: round trackers on 1. Each department rolls the
      die, again on a tie: the highest takes the :bell: bell, and goes first.
    shows: [trackers, die]
    steps:
      - { move: 1, from: trackers, where: name == 'Bell', to: bell, each: team, if: team == 1 }

checks:
  - name: A department is a chair and an advisor
    expect: players == 2 * teams and count(aids) == players
  - name: The schedule has 3 slots an hour, from 9 to 4
    expect: complete(spaces(schedule), hour=range(9, 16), room=values(spaces(schedule), 'room')) and distinct(spaces(schedule), 'room') == 3
  - name: There are 20 students
    expect: count(spaces(students)) == 20
  - name: Each student has a marker for each of 4 classes
    expect: most(markers, 'name') == 4 and fewest(markers, 'name') == 4 and found_in(spaces(students), 'name', markers, 'name')
  - name: A department starts with 3 intro classes and 1 upper class
    expect: >-
      count(short_classes + double_classes + triple_classes, 'not roll', level='intro') == 3 * teams
      and count(short_classes + double_classes + triple_classes, 'not roll', level='upper') == teams
  - name: A class seats 1 to 3 students
    expect: every(short_classes + double_classes + triple_classes, '1 <= seats <= 3')
  - name: Each department starts with 4 professors
    expect: starting_professors == 4 and count(professors) >= starting_professors * teams
  - name: Every professor has one token
    expect: unique(professor_tokens) and count(professor_tokens) == count(professors) and found_in(professors, 'name', professor_tokens, 'name')
  - name: A major takes 4 tiles, at most 2 a semester, in a game of 8 semesters
    expect: tiles_for_major == 4 and tile_cap == 2 and semesters == 8
  - name: The advisor has 4 actions and the chair has 6
    each: aids
    expect: (actions | split('\n') | length) == (4 if name == 'Advisor' else 6)
  - name: Each face of the die develops a different class
    expect: sum(counts(short_classes + double_classes + triple_classes, roll=range(1, 7))) == 6 * teams and distinct(short_classes + double_classes + triple_classes, 'roll', 'roll') == 6
  - name: The schedule has a slot for every starting class
    expect: count(short_classes + double_classes + triple_classes, 'not roll') <= count(spaces(schedule))
    message: "{{ count(short_classes + double_classes + triple_classes, 'not roll') }} classes need a slot, and there are {{ count(spaces(schedule)) }}"
  - name: The starting classes fit at their full length
    expect: total(short_classes + double_classes + triple_classes, 'hours', 'not roll') <= count(spaces(schedule))
    message: "they take {{ total(short_classes + double_classes + triple_classes, 'hours', 'not roll') }} slots, and there are {{ count(spaces(schedule)) }}"
  - name: A department can pay for its classes until it can have a major
    expect: >-
      (starting_money + grant * (ceil(tiles_for_major / tile_cap) - 1)) * teams
      >= ceil(tiles_for_major / tile_cap) * schedule_cost * count(short_classes + double_classes + triple_classes, 'not roll')

questions:
  - name: Stars between the best and the worst starting faculty
    ask: spread(totals(faculty, 'rating'))
  - name: A department starts with no top professor
    each: team
    ask: count(faculty, rating=3) == 0
    expect: below 20%
  - name: The first hire is better than the department's worst professor
    each: team
    ask: count(professors) > 0 and professors.top.rating > lowest(faculty, 'rating')
    expect: above 50%
  - name: Share of new classes that fit beside all the starting ones
    ask: share(catalogue, 'hours <= ' ~ (count(spaces(schedule)) - total(office, 'hours')))

rulebook:
  theme: classic
  color: oak
  accent: brass
  contents: false
  cover: art/campus.svg
  cover_page: true
