"""All that the table's page does besides answering. Seat 1 holds Ant and Bear, and seat 2 holds Crow and Deer."""

from playwright.sync_api import expect

from table_client import table
from table_page import PHONE, Clicker

expect.set_options(timeout=20_000)

HOSTILE = "<img src=x onerror=a()>seat 1"


def hand(page):
    return page.locator("#hand .piece").evaluate_all("pieces => pieces.map(piece => piece.ariaLabel)")


def play(page, card):
    page.locator("#hand").get_by_role("button", name=card, exact=True).click()


def from_menu(page, item):
    page.get_by_role("button", name="More").click()
    page.get_by_role("menuitem", name=item).click()


def test_two_browsers_and_a_bot_play_a_game_and_a_hostile_name_stays_text(make, records, sit, monkeypatch):
    monkeypatch.setenv("PUNCHBOARD_GUEST_ADDRESS", "127.0.0.1")
    with table(make(), records, ("", "", "random"), guests=True) as played:
        host = sit(played.host)
        link = host.get_by_role("dialog", name="Seats").get_by_label("Link for seat 2")
        expect(link).to_have_value(played.guest(2).address)
        expect(host.get_by_alt_text("QR code for seat 2")).to_have_js_property("complete", True)
        host.get_by_role("button", name="Done").click()
        guest = sit(played.guest(2), PHONE)
        from_menu(guest, "Change your name")
        guest.get_by_role("textbox").fill(HOSTILE)
        guest.keyboard.press("Enter")
        assert (hand(host), hand(guest)) == (["Ant", "Bear"], ["Crow", "Deer"])

        play(host, "Ant")
        expect(host.locator("#asking h2")).to_have_text(f"Waiting for {HOSTILE}…")
        play(guest, "Deer")
        play(host, "Bear")
        for page in host, guest:
            expect(page.locator("[data-result]")).to_contain_text("Four played")
            expect(page.locator("#seats .score")).to_contain_text(["Score 4"])
            expect(page.locator("#log")).to_contain_text(f"Deer: from {HOSTILE}'s hand to shown")
            expect(page.locator("img[src=x]")).to_have_count(0)
        expect(host.locator("#asking")).to_contain_text("You win")
        expect(guest.locator("#asking")).not_to_contain_text("You win")


def test_a_move_is_taken_back_once_the_other_person_agrees(make, records, sit):
    with table(make(), records, ("", "")) as played:
        host, guest = sit(played.host), sit(played.guest(2))
        play(host, "Ant")
        host.get_by_role("button", name="Take back").click()
        expect(guest.get_by_role("alert")).to_contain_text("Player 1 asks to take back")
        guest.get_by_role("button", name="Allow").click()
        expect(host.locator("#hand [data-choice]")).to_have_count(2)
        assert hand(host) == ["Ant", "Bear"]


def test_a_hand_is_sorted_by_any_column_and_a_pile_opens(make, records, sit):
    with table(make(), records) as played:
        page = sit(played.host)
        page.get_by_role("button", name="Sort your hand").click()
        page.get_by_role("menuitem", name="Legs").click()
        assert hand(page) == ["Bear", "Ant"]
        play(page, "Bear")
        page.get_by_role("button", name="Look at Shown, 2 pieces").click()
        page.get_by_role("dialog").get_by_role("button", name="Bear").click()
        expect(page.get_by_role("dialog").get_by_role("heading", level=3)).to_have_text("Bear")


def test_a_fact_marks_its_piece_and_is_in_its_enlargement(make, records, sit):
    rules = """
    def start(table):
        return {"wounds": {table.current.hand.where(name="Bear")[0]: 3}, "coins": dict.fromkeys(table.players, 5)}

    def turn(table, ask):
        ask(table.current, "Go on?", [True, False])
    """
    with table(make(rules), records) as played:
        page = sit(played.host)
        bear = page.locator("#hand").get_by_role("img", name="Bear")
        expect(bear.locator(".mark")).to_have_text("Wounds 3")
        bear.hover()
        expect(page.locator(".closeup dd")).to_have_text("3")
        expect(page.locator(".seat dd")).to_have_text(["5", "5"])


def test_the_rulebook_and_both_sides_of_an_aid_are_one_click_away(make, records, sit):
    game = """
    players: 2
    components:
      deck: { items: [Ant, Bear] }
      guides: { items: [Guide], back: scoring }
    setup:
      - { deal: 1, from: deck, to: hand, each: player }
    """
    rules = "def turn(table, ask):\n    ask(table.current, 'Go on?', [True, False])\n"
    files = {"rulebook.md": "# Zoo\n\nThe most legs win.", "templates/scoring.yaml": "elements: [{ text: Scoring }]"}
    with table(make(rules, game, **files), records) as played:
        page = sit(played.host)
        page.get_by_role("button", name="Rules").click()
        expect(page.frame_locator("iframe").get_by_text("The most legs win.")).to_be_visible()
        page.keyboard.press("Escape")
        page.get_by_role("button", name="Aids").click()
        expect(page.get_by_role("dialog").locator(".piece img[src]")).to_have_count(2)


def test_moves_fly_unless_less_motion_is_wanted(make, records, sit):
    count = """() => new MutationObserver((changes) => {
      const added = changes.flatMap((change) => [...change.addedNodes]);
      window.flown += added.filter((node) => node.matches(".flying")).length;
    }).observe(document.body, { childList: true }) ?? (window.flown = 0)"""
    with table(make(), records, ("", "")) as played:
        pages = sit(played.host, motion="no-preference"), sit(played.guest(2))
        for page in pages:
            expect(page.locator("#hand .piece")).to_have_count(2)
            page.evaluate(count)
        play(pages[0], "Ant")
        for page in pages:
            expect(page.locator("#header")).to_contain_text("Turn 2")
        # One card is played, and one is drawn.
        assert [page.evaluate("flown") for page in pages] == [2, 0]


def test_a_bot_takes_over_and_the_review_shows_a_note_at_its_step(make, records, sit):
    with table(make(), records) as played:
        page = sit(played.host)
        play(page, "Ant")
        expect(page.locator("#header")).to_contain_text("Turn 3")
        page.get_by_role("button", name="Note", exact=True).click()
        page.get_by_role("textbox").fill("Too <b>easy</b>")
        page.get_by_role("button", name="Pin the note").click()
        expect(page.get_by_role("button", name="Notes (1)")).to_be_visible()
        from_menu(page, "Let a bot play for me")
        page.get_by_role("button", name="Review the game").click()
        expect(page.locator("#asking")).to_contain_text("Step 0 of 4")
        page.keyboard.press("ArrowRight")
        expect(page.locator("#asking")).to_contain_text("Step 1 of 4")
        assert hand(page) == ["Crow", "Deer"]
        page.keyboard.press("ArrowRight")
        expect(page.locator("#asking .note")).to_contain_text("Too <b>easy</b>")


def test_a_mistake_shows_at_its_line_and_the_game_goes_on_once_it_is_mended(make, records, sit):
    rules = "def turn(table, ask):\n    card = ask(table.current, 'Play', table.current.hand)\n    {}\n"
    folder = make(rules.format("print(1 / 0)"))
    with table(folder, records) as played:
        page = sit(played.host)
        play(page, "Bear")
        expect(page.get_by_role("alert")).to_contain_text("rules.py:3")
        expect(page.get_by_role("alert")).to_contain_text("print(1 / 0)")
        (folder / "rules.py").write_text(rules.format("table.end(f'Played {card}')"))
        page.get_by_role("button", name="Try again").click()
        expect(page.locator("[data-result]")).to_contain_text("Played Bear")


def test_the_host_starts_a_new_game_and_goes_back_to_the_saved_one(make, records, sit):
    with table(make(), records) as played:
        page = sit(played.host)
        assert Clicker(page).play(3)
        page.get_by_role("button", name="New game").click()
        page.get_by_label("Players").select_option(index=1)
        page.get_by_role("button", name="Deal").click()
        expect(page.locator(".seat")).to_have_count(3)
        from_menu(page, "Saved games")
        page.get_by_role("listitem").filter(has_text="2 players").get_by_role("button", name="Open").click()
        expect(page.locator("[data-result]")).to_contain_text("Four played")
        expect(page.locator(".seat")).to_have_count(2)


def test_the_host_plays_on_from_where_a_record_parts_from_the_rules(make, records, sit):
    folder = make()
    with table(folder, records) as played:
        page = sit(played.host)
        play(page, "Bear")
        played.host.question()
        rules = (folder / "rules.py").read_text()
        (folder / "rules.py").write_text(rules.replace('"Play a card"', '"Play a card" if table.turn == 1 else "Burn"'))
        played.host.post("/host/retry")
        expect(page.get_by_role("alert")).to_contain_text("at move 2, in turn 2")
        page.get_by_role("button", name="Play on from there").click()
        expect(page.get_by_role("heading", name="Burn")).to_be_visible()
        assert "Bear" not in hand(page)
