# The checklist's own words. Each language has a file with the same keys. A bar parts a singular from its plural.
and: and
or: or
decimal: .
sheet: sheet|sheets
page: page|pages
player: player|players
team: team|teams
design: design|designs
spare: blank spare|blank spares
colour: colour|colours
other: other
guide: How to make the game
group: for {group}
version: version {version}
draft: draft
footer: Page {number} of {total}

gather: Get ready
card: Card
card_how: "{paper}, 200–300 g/m², or the heaviest that your printer takes."
opaque: Opaque card
opaque_how: "Nobody may see through these: {pieces}. Hold a printed sheet up to a lamp, and if the front shows, glue dark paper between front and back or use opaque sleeves."
sleeves: Sleeves with opaque backs
sleeves_how: "Backs are not printed, so sleeve these: {pieces}."
tools: Tools
knife: A craft knife, a steel ruler and a cutting mat.
scissors: Scissors, for curves and corners.
scorer: An empty ballpoint, to score the folds.
glue: A glue stick.
mount: Grey board, if you want stiff boards.
bring: Bring
bring_how: These are not printed. Borrow them from other games.

save: Save some work
smaller: Fewer sheets for {group}
skip: "{file}: skip {sheets}."
deck: Ordinary playing cards
deck_how: "They can stand in for: {pieces}."
cubes: Cubes, coins or beads
cubes_how: "They can stand in for: {pieces}."

print: Print
print_how: On {paper} paper at **100% (actual size)**, never “fit to page”. The ruler in a sheet’s margin must measure 50 mm.
test: Test the backs first
test_how: Print sheet 1 and its back on plain paper, and hold it to the light. If the back is more than 1 mm off, measure that with **punchboard calibrate** and build again with **--back-offset**.
one_sided: One-sided, on {sheets} of card.
long: "**Two-sided, flipped on the long edge**, on {sheets} of card."
short: "**Two-sided, flipped on the short edge**, on {sheets} of card."
blank_pages: "Blank pages keep the backs in step."
fold_sheets: Fold {sheets} in half and glue, then cut.
separate: One-sided, on {sheets}. Glue each behind the sheet with its number, or print it on that sheet’s back.
rulebook: On plain paper.

silhouette: Cut with the Silhouette
silhouette_how: "Set the page to {paper}, upright, with three registration marks: **inset {inset}, length {length}, thickness {thickness}**. Open each DXF or SVG file at the size below, group it and centre it on the page. Load the sheet front up."
score: Score the blue lines and cut the red.
cricut: Print and cut with the Cricut
cricut_how: Upload each picture to Design Space as Print Then Cut, set it to the size below, and print it from there on card, with bleed on.
cricut_backs: Glue these behind their fronts.

cut: Cut out and count
by_hand: Cut from mark to mark, but not to the paper’s edge, so that the other marks stay. Sheets are numbered in the margin.
whole_game: This is all that the game should now hold.
round: Round, {size}
hexagonal: Hexagonal, {size} across the flats
of_each: "{number} of each: {names}"
each_for: "{number} each for {sides}."
share: "{number} for {sides}"
joins: Joins from {sheets}, {columns} across and {rows} down. Trim each seam, then glue it over the next flap.
board_back: "The back prints as a board of its own ({sheets}): glue it behind the front."
back_cards: "Backs printed as cards of their own: {number}. Each follows its front. Slip the two into one clear sleeve, back to back."

fold: Fold
fold_how: Score the dashed lines first, and fold with the printed side out.
standee_1: Cut out the strip.
standee_2: Fold it at the head, and turn both feet in.
standee_3: Glue one foot over the other.
tuck_1: Cut the solid lines.
tuck_2: Glue the side tab to make a tube.
tuck_3: Fold in the small flaps, glue the floor, and tuck in the lid.
wrapper_1: Cut it out, and lay it face down.
wrapper_2: Fold the back up.
wrapper_3: Fold both flaps round the back. Tape is optional.
