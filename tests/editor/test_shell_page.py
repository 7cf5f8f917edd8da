"""The frame of the page, in Chromium."""

GAME = {"game.yaml": "components:\n  cards: { data: cards.csv }\n", "cards.csv": "name,count\nAce,2\nKing,0\n"}


def test_a_face_is_drawn_even_for_a_row_with_no_copies(serve, visit):
    page = visit(serve(GAME), "box")
    page.evaluate("""document.body.insertAdjacentHTML("beforeend", '<pb-face component="cards" row="1"></pb-face>')""")
    page.get_by_role("img", name="King, front").wait_for()
