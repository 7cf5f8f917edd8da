"""Answering at the table's page. Seat 1 holds Ant and Bear, and seat 2 holds Crow and Deer."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from playwright.sync_api import expect

from table_client import table
from table_page import PHONE

expect.set_options(timeout=20_000)

ENDLESS = """
def turn(table, ask):
    table.next = table.current
    table.current.score += ask(table.current, f"Question {table.turn}", [1, 2])
"""


def asking(options, call="ask", limits=""):
    """Make rules that ask one question, and end the game with its answer."""
    return f"""
def turn(table, ask):
    me, rival = table.players
    ant, bear = sorted(me.hand, key=str)
    table.shown.add(table.bag)
    eel, flea, goat, hen = sorted(table.shown, key=str)
    table.end(f"Answered {{{call}(me, 'Choose', {options}{limits})}}".replace("'", ""), [])
"""


def choice(page, name, within="body"):
    return page.locator(within).get_by_role("button", name=name, exact=True).and_(page.locator("[data-choice]")).first


def answered(played):
    """Return the last thing that seat 1 chose, as its log has it."""
    log = played.host.ended()["scene"]["log"]
    return [entry["text"] for entry in log if entry["kind"] == "choice"][-1].partition("→ ")[2]


def test_a_compound_option_is_narrowed_by_clicking_its_things_with_a_way_back(make, records, sit):
    options = "[(verb, card, who) for verb in ('Give', 'Show') for card in (ant, bear) for who in (me, rival)]"
    with table(make(asking(options)), records) as played:
        page = sit(played.host)
        expect(page.locator("[data-choice]")).to_have_text(["Give", "Show"])
        choice(page, "Give").click()
        choice(page, "Ant", "#hand").click()
        page.get_by_role("button", name="Back", exact=True).click()
        page.keyboard.press("Escape")
        choice(page, "Show").click()
        choice(page, "Bear", "#hand").click()
        choice(page, "Bot 2", "#seats").click()
        assert answered(played) == "Show: Bear, seat 2"


def test_several_pieces_are_picked_in_any_order_and_a_shorter_option_needs_done(make, records, sit):
    with table(make(asking("[(ant, bear), (ant, bear, hen), (eel, flea)]")), records) as played:
        page = sit(played.host)
        choice(page, "Bear", "#hand").click()
        choice(page, "Ant", "#hand").click()
        expect(page.locator("#hand .picked")).to_have_count(2)
        choice(page, "Done").click()
        assert answered(played) == "Ant, Bear"


def test_the_order_of_the_clicks_decides_between_options_with_the_same_pieces(make, records, sit):
    with table(make(asking("[(ant, bear), (bear, ant)]")), records) as played:
        page = sit(played.host)
        choice(page, "Bear", "#hand").click()
        choice(page, "Ant", "#hand").click()
        assert answered(played) == "Bear, Ant"


def test_a_buried_piece_is_chosen_beside_the_question(make, records, sit):
    with table(make(asking("[eel, flea, goat, hen]")), records) as played:
        page = sit(played.host)
        expect(page.locator(".strip [data-choice]")).to_have_count(4)
        choice(page, "Goat", "#asking").click()
        assert answered(played) == "Goat"


@pytest.mark.parametrize("options", ["spaces", "[str(space) for space in spaces]"])
def test_a_space_is_chosen_through_its_piece_but_not_by_dragging_the_board(make, records, sit, options):
    game = """
    players: 2
    components:
      field: { kind: board, size: 120 x 120, grid: { columns: 3, rows: 3 } }
      pawns: { kind: token, size: 20, items: [Pawn] }
    """
    rules = f"""
    def turn(table, ask):
        spaces = table.board("field").spaces
        table.board("field")["B2"].add(table.pawns)
        ask(table.current, "Where?", {options})
        table.end("Chosen")
    """
    with table(make(rules, game), records) as played:
        page = sit(played.host)
        expect(page.locator(".board [data-choice]")).to_have_count(9)
        for _ in range(3):
            page.get_by_role("button", name="Zoom in").click()
        before = page.locator(".board .piece").bounding_box()
        x, y = before["x"] + before["width"] / 2, before["y"] + before["height"] / 2
        page.mouse.move(x, y + 120)
        page.mouse.down()
        page.mouse.move(x, y + 160, steps=4)
        page.mouse.up()
        assert page.locator(".board .piece").bounding_box()["y"] == pytest.approx(before["y"] + 40, abs=2)
        page.mouse.click(x, y + 40)
        assert answered(played).endswith("B2")


def test_some_are_toggled_and_then_confirmed(make, records, sit):
    with table(make(asking("[ant, bear, hen]", "ask.some", ", 2")), records) as played:
        page = sit(played.host)
        choice(page, "Ant", "#hand").click()
        expect(page.get_by_role("button", name="Confirm")).to_be_disabled()
        for name in "Hen", "Ant", "Bear":
            choice(page, name, "#dock").click()
        choice(page, "Confirm").click()
        assert sorted(answered(played).split(", ")) == ["Bear", "Hen"]


def test_none_true_and_false_read_as_words_with_their_hints_and_are_chosen_by_keyboard(make, records, sit):
    hint = "def option_hint(table, player, prompt, option):\n    return 'costs 2' if option else None\n"
    with table(make(asking("[True, False, None]") + hint), records) as played:
        page = sit(played.host)
        expect(page.locator("[data-choice]")).to_have_text(["Yescosts 2", "No", "None"])
        page.locator("[data-choice]").first.focus()
        page.keyboard.press("ArrowRight")
        page.keyboard.press("Enter")
        assert answered(played) == "no"
        expect(page.locator("#asking h2")).to_be_focused()


def test_the_second_click_of_a_double_click_does_not_answer_the_next_question(make, records, sit):
    with table(make(ENDLESS), records) as played:
        page = sit(played.host)
        choice(page, "1").dblclick()
        expect(page.locator("#asking h2")).to_have_text("Question 2")
        # This time the next question is on screen before the second click.
        choice(page, "1").click()
        expect(page.locator("#asking h2")).to_have_text("Question 3")
        page.mouse.down(click_count=2)
        page.mouse.up(click_count=2)
        choice(page, "2").click()
        expect(page.locator("#asking h2")).to_have_text("Question 4")
        assert played.host.get("/view")["scene"]["players"][0]["score"] == 1 + 1 + 2


def test_a_reload_or_a_lost_connection_returns_to_the_same_question(make, records, sit):
    with table(make(ENDLESS), records) as played:
        page = sit(played.host)
        choice(page, "2").click()
        expect(page.locator("#asking h2")).to_have_text("Question 2")
        page.reload()
        expect(page.locator("#asking h2")).to_have_text("Question 2")
        page.route("**/view*", lambda route: route.abort())
        played.host.post("/name", name="Ada")
        expect(page.get_by_role("alert")).to_contain_text("connection to the table is lost")
        page.unroute("**/view*")
        expect(page.get_by_role("alert")).to_have_count(0)
        choice(page, "1").click()
        expect(page.locator("#asking h2")).to_have_text("Question 3")


def test_on_a_phone_a_tap_chooses_and_a_long_press_only_enlarges(make, records, sit):
    with table(make(asking("[ant, bear]")), records) as played:
        page = sit(played.host, PHONE)
        box = choice(page, "Ant", "#hand").bounding_box()
        touch = page.context.new_cdp_session(page)
        point = {"x": box["x"] + 20, "y": box["y"] + 20}
        touch.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [point]})
        expect(page.get_by_role("dialog").get_by_role("heading", name="Ant")).to_be_visible()
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        page.get_by_role("button", name="Close").tap()
        choice(page, "Bear", "#hand").tap()
        assert answered(played) == "Bear"


PARTS = [{"text": word} for word in ("Play", "onto")]
PARTS += [{"text": face, "face": face, "at": [["hand:0", at]]} for at, face in enumerate("aabc")]
PARTS += [{"text": "B3", "pile": "board:7"}, {"text": "seat 2", "seat": 2}]
# Picks each option's parts in turn, as far as they are not forced, and gives the texts of the answers then on offer.
SPELL_OUT = """async (question) => {
  const { branches, candidates, completed, keyOf, withForcedParts } = await import("/table/narrowing.js");
  return question.options.map(({ parts }) => {
    let picks = withForcedParts(question, []);
    while (picks.length < parts.length) {
      const part = parts[picks.length];
      if (!branches(candidates(question, picks)).some((branch) => keyOf(branch.parts[0]) === keyOf(part))) return [];
      picks = withForcedParts(question, [...picks, { part }]);
    }
    return completed(candidates(question, picks), picks).map(({ option }) => option.text);
  });
}"""


def test_every_option_is_reached_by_picking_its_parts(make, records, sit):
    with table(make(), records) as played:
        page = sit(played.host)

        @given(st.lists(st.lists(st.sampled_from(PARTS), min_size=1, max_size=4), min_size=1, max_size=12))
        def check(options):
            texts = [" ".join(part["text"] for part in parts) for parts in options]
            offered = [{"text": text, "parts": parts, "hint": ""} for text, parts in zip(texts, options, strict=True)]
            assert page.evaluate(SPELL_OUT, {"options": offered}) == [[text] for text in texts]

        check()
