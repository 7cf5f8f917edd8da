"""The odds area, in Chromium."""

import re

from playwright.sync_api import expect

from support import write

CARDS = "Name,Type,Cost,Count\nForest,Land,,8\nWolf,Beast,1,8\nBear,Giant's <b>,4,4\n"
GAME = {"game.yaml": "title: Wood\ncomponents:\n  cards: { data: cards.csv }\n", "cards.csv": CARDS}

expect.set_options(timeout=30_000)


def open_tab(page, name):
    page.get_by_role("navigation", name="Odds").get_by_role("button", name=name).click()


def click(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def add(page, noun, label):
    click(page, f"Add a {noun}")
    page.get_by_role("menuitem", name=label).click()


def test_a_card_list_gets_charts_a_check_a_deal_and_odds_with_no_typing_of_expressions(serve, visit):
    served = serve(GAME)
    page = visit(served, "odds")
    expect(page.get_by_role("region", name="By Type").get_by_label("Land: 8 cards")).to_be_visible()

    open_tab(page, "Checks")
    add(page, "check", "How many cards there are")
    page.get_by_label("Number", exact=True).fill("21")
    click(page, "Add")
    expect(page.locator(".odds-notes")).to_contain_text("is 20, but should be at least 21")
    page.get_by_role("button", name="There must be at least 21 cards in Cards.").click()
    page.get_by_label("Number: comparison").select_option(label="at most")
    click(page, "Save")
    expect(page.locator(".odds-notes")).to_have_text("Holds")

    open_tab(page, "Setup")
    click(page, "Shuffle Cards and deal 5 to each player")
    table = page.get_by_role("img", name=re.compile("The table:.*Hand"))
    first = table.get_attribute("src")
    click(page, "Deal again")
    expect(table).not_to_have_attribute("src", first)

    open_tab(page, "Questions")
    add(page, "question", "How often a hand holds some cards")
    page.get_by_role("combobox", name="Value").select_option(index=2)
    click(page, "Add")
    # One hand in C(20, 5) / C(16, 5) has none of four cards, so 71.8% have one.
    expect(page.locator(".odds-answer b").first).to_have_text(re.compile(r"^(69|7[0-4])\.\d%$"))
    expect(page.frame_locator("iframe").get_by_role("heading", name="How often does a player's hand")).to_be_visible()
    text = (served.folder / "game.yaml").read_text()
    assert """    ask: count(hand, type="Giant's <b>") >= 1\n    each: player\n""" in text
    assert "  - name: There must be at most 21 cards in Cards\n    expect: count(cards) <= 21\n" in text


def test_rules_wait_for_a_deliberate_click_each_time_that_they_change(serve, visit):
    served = serve({**GAME, "game.yaml": GAME["game.yaml"] + "players: 2\n"})
    page = visit(served, "odds")
    open_tab(page, "Playtest")
    with page.expect_download() as download:
        click(page, "Download a starter rules.py")
    assert not (served.folder / "rules.py").exists()
    download.value.save_as(served.folder / download.value.suggested_filename)
    click(page, "Run the playtest")
    expect(page.get_by_role("dialog")).to_contain_text("It runs with your permissions")
    page.keyboard.press("Escape")
    assert served.get("/api/odds/latest", kind="playtest") is None
    click(page, "Run the playtest")
    click(page, "Run rules.py")
    expect(page.frame_locator("iframe").get_by_role("cell", name="Last round")).to_be_visible()
    write(served.folder, {"rules.py": "# Something else\n"})
    click(page, "Run the playtest")
    expect(page.get_by_role("dialog")).to_contain_text("has changed since you allowed it")


def test_a_failed_check_leads_to_its_place_and_a_hand_written_one_can_be_moved(serve, visit):
    checks = ["  - count(cards) == 20\n", "  - count(cards) * 2 == 7  # by hand\n"]
    start = GAME["game.yaml"] + "checks:\n"
    served = serve({**GAME, "game.yaml": start + "".join(checks)})
    page = visit(served, "box")
    page.locator("footer").get_by_role("button", name="fails").click()
    expect(page.locator(".odds-words code")).to_have_text("count(cards) * 2 == 7")
    click(page, "More for check 2")
    page.get_by_role("menuitem", name="Move up").click()
    expect(page.locator(".odds-words").last).to_have_text("There must be exactly 20 cards in Cards.")
    assert (served.folder / "game.yaml").read_text() == start + "".join(reversed(checks))


def test_the_usual_setup_deals_the_games_own_hand_size(serve, visit):
    served = serve({**GAME, "game.yaml": GAME["game.yaml"] + "parameters: { hand_size: 3 }\n"})
    page = visit(served, "odds")
    open_tab(page, "Setup")
    click(page, "Shuffle Cards and deal a hand to each player")
    expect(page.get_by_role("img", name=re.compile("The table:.*Hand"))).to_be_visible()
    assert "deal: hand_size" in (served.folder / "game.yaml").read_text()


def test_the_charts_open_on_a_deck_after_a_board_but_a_board_can_be_chosen(serve, visit):
    board = "  field: { kind: board, grid: { radius: 1, shape: hex, size: 40 } }\n"
    page = visit(serve({**GAME, "game.yaml": GAME["game.yaml"] + board}), "box")
    page.get_by_role("group", name="Components").get_by_role("button", name="Field").click()
    page.get_by_role("heading", name="Field").wait_for()
    page.get_by_role("navigation", name="Areas").get_by_role("button", name="Odds").click()
    chart = page.get_by_role("region", name="Your chart")
    expect(chart.get_by_label("Component")).to_have_value("cards")
    expect(chart).to_contain_text("20 cards")
    chart.get_by_label("Component").select_option("field")
    expect(chart).to_contain_text("1 board")
