"""Time from a click at the browser's table to the next question or scene on screen, in Chromium.

The bots are random and do not pause, so they take next to no time. The target is 100 ms (median).
Name some bundled games to time only those.
"""

import statistics
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).parents[1]))
from browsing import launch
from punchboard import api
from punchboard.game.loading import bundled_games
from table_client import table
from table_page import DESKTOP, Clicker

ANSWERS = 30
# Times a click to the end of the first frame that shows its outcome. For an answer, that is the server's reply.
WATCH = """() => {
  const dock = document.getElementById("dock");
  let clicked = 0;
  addEventListener("click", ({ timeStamp }) => { clicked = timeStamp; }, { once: true, capture: true });
  window.shown = new Promise((done) => addEventListener("click", () => {
    const answered = dock.dataset.state === "sent";
    const finish = () => requestAnimationFrame(() => setTimeout(() => done([answered, performance.now() - clicked])));
    if (!answered) return finish();
    new MutationObserver((_, watcher) => {
      if (dock.dataset.state === "sent") return;
      watcher.disconnect();
      finish();
    }).observe(dock, { attributes: true });
  }, { once: true }));
}"""
# A person looks at the table before clicking, and meanwhile its pictures arrive and its pieces land.
AT_REST = """() => !document.querySelector(".flying")
  && ![...document.querySelectorAll("img[data-picture]:not([src])")].some((image) => image.offsetWidth)"""


def measure(page):
    """Return the times of the clicks that answered, and of those that only narrowed the choice."""
    player, answers, steps = Clicker(page), [], []
    while len(answers) < ANSWERS and player.aim():
        page.wait_for_function(AT_REST, timeout=120_000)
        page.evaluate(WATCH)
        if not player.click():
            break
        answered, time = page.evaluate("window.shown")
        (answers if answered else steps).append(time)
    return answers, steps


def summary(times):
    return f"{statistics.median(times):4.0f} ms median, {max(times):4.0f} ms slowest of {len(times):3}" if times else ""


def main():
    every_answer, every_step = [], []
    print(f"{'':22}{'a click that answers':42}a click that narrows")
    with sync_playwright() as playwright, closing(launch(playwright)) as browser:
        for name in sys.argv[1:] or sorted(bundled_games()):
            bots = ["random"] * (min(seating.players for seating in api.load(name).seatings) - 1)
            with (
                tempfile.TemporaryDirectory() as records,
                table(name, Path(records), ["", *bots]) as played,
                closing(browser.new_context(**DESKTOP)) as context,
            ):
                page = context.new_page()
                page.goto(played.host.address)
                answers, steps = measure(page)
            print(f"{name:22}{summary(answers):42}{summary(steps)}", flush=True)
            every_answer += answers
            every_step += steps
    print(f"{'all':22}{summary(every_answer):42}{summary(every_step)}")


if __name__ == "__main__":
    main()
