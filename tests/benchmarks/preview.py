"""Time from a save to the changed card on screen, in Chromium, in a deck of 1,000 illustrated cards.

Give a game's folder to time that instead. It needs a cards.csv with a `text` column, and templates/card.yaml.
"""

import csv
import io
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from illustrated_deck import make_deck
from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).parents[1]))
from browsing import launch

SAVES, ROW = 9, 500
# Notes when the card has a new picture, decoded and marked as current, and a frame has been drawn with it.
WATCH = """row => {
  const tile = document.querySelectorAll(".piece")[row], before = tile.querySelector("img").src;
  window.shown = new Promise(done => {
    new MutationObserver((changes, observer) => {
      if (tile.dataset.state !== "current" || tile.querySelector("img").src === before) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => done(Date.now())));
    }).observe(tile, { attributes: true });
  });
}"""


def save(path, text):
    path.with_suffix(".tmp").write_text(text, encoding="utf-8")
    path.with_suffix(".tmp").replace(path)


def edit_cell(folder, turn):
    rows, text = list(csv.reader(io.StringIO((folder / "cards.csv").read_text("utf-8")))), io.StringIO()
    rows[ROW + 1][rows[0].index("text")] = f"Saved at {time.time()}."
    csv.writer(text, lineterminator="\n").writerows(rows)
    return folder / "cards.csv", text.getvalue()


def edit_template(folder, turn):
    path = folder / "templates/card.yaml"
    return path, path.read_text("utf-8") + f"  - {{ shape: circle, box: [{turn * 3}, 86, 2, 2], fill: red }}\n"


def measure(page, folder, edit, settled):
    times = []
    for turn in range(SAVES):
        page.wait_for_function(
            "() => !document.querySelector('#status').textContent.includes('…')" if settled else "() => 1"
        )
        page.wait_for_timeout(500)
        page.evaluate(WATCH, ROW)
        change, start = edit(folder, turn), time.time()
        save(*change)
        times.append(page.evaluate("shown") - start * 1000)
    return f"{statistics.median(times):.0f} ms median, {max(times):.0f} ms slowest of {SAVES}"


with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
    deck = Path(scratch)
    if sys.argv[1:]:
        shutil.copytree(sys.argv[1], deck, dirs_exist_ok=True)
    else:
        make_deck(deck, 1000, "extends: card\nelements:\n")
    command = [sys.executable, "-m", "punchboard", "preview", deck, "--no-open", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            page = launch(playwright).new_page(viewport={"width": 1280, "height": 800})
            page.goto(server.stdout.readline().split()[2])
            card = page.locator(".piece").nth(ROW)
            card.evaluate("tile => tile.scrollIntoView({ block: 'center' })")
            card.locator("img").wait_for()
            print("a cell:                     ", measure(page, deck, edit_cell, settled=True))
            print("a cell, while still checking:", measure(page, deck, edit_cell, settled=False))
            print("the template:               ", measure(page, deck, edit_template, settled=True))
        finally:
            server.terminate()
