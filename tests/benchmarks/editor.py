"""The editor in Chromium: from a keystroke or a released drag to the real picture, and scrolling a long table."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager
from pathlib import Path

from illustrated_deck import make_deck
from playwright.sync_api import sync_playwright

from punchboard.editor import cards_draft
from punchboard.editor.workspace import Workspace

sys.path.insert(0, str(Path(__file__).parents[1]))
from browsing import launch

CHANGES, FRAMES = 21, 200
# Times from an event until the live card has the renderer's new picture, decoded, and a frame has been drawn with it;
# and until the change has also been saved, the game reloaded, and the card drawn from that.
WATCH = """kind => {
  const card = document.querySelector("pb-live-card"), before = card.querySelector("pb-face img").src;
  let start;
  addEventListener(kind, event => { start = event.timeStamp; }, { once: true, capture: true });
  const until = (name, picture) => new Promise(done => card.addEventListener(name, function drawn() {
    if (card.querySelector(picture).src === before) return;
    card.removeEventListener(name, drawn);
    requestAnimationFrame(() => setTimeout(() => done(performance.now() - start)));
  }));
  window.shown = Promise.all([until("pb-draft", ".cards-draft img"), until("pb-drawn", "pb-face img")]);
}"""
# Scrolls by `step` pixels at every frame. For each frame it gives the time since the last, and the time that the
# table took to make and lay out its rows.
SCROLL = """async ([step, frames]) => {
  const grid = document.querySelector("pb-grid"), times = [];
  grid.scrollTop = 0;
  let last = await new Promise(requestAnimationFrame);
  for (let frame = 0; frame < frames; frame++) {
    const start = performance.now();
    grid.scrollTop += step;
    grid.dispatchEvent(new Event("scroll"));
    grid.querySelector(".grid-body > :last-child").getBoundingClientRect();
    const work = performance.now() - start, now = await new Promise(requestAnimationFrame);
    times.push([now - last, work]);
    last = now;
  }
  return times;
}"""


@contextmanager
def editing(browser, cards):
    with tempfile.TemporaryDirectory() as scratch:
        (deck := Path(scratch, "deck")).mkdir()
        make_deck(deck, cards)
        command = [sys.executable, "-m", "punchboard", "edit", deck, "--no-open", "--port", "0"]
        apart = {**os.environ, "PUNCHBOARD_GAMES": scratch, "XDG_CACHE_HOME": scratch}
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=apart) as server:
            try:
                page = browser.new_page(viewport={"width": 1280, "height": 720})
                page.set_default_timeout(600_000)
                page.goto(next(word for line in server.stdout for word in line.split() if word.startswith("http")))
                page.get_by_role("navigation", name="Areas").get_by_role("button", name="Cards").click()
                page.locator("#cell-3-0").click()
                page.locator("pb-status:not([checking])").wait_for()
                yield page
                page.close()
            finally:
                server.terminate()


def timed(page, kind, act):
    times = []
    for turn in range(CHANGES):
        page.wait_for_timeout(600)
        page.evaluate(WATCH, kind)
        act(turn)
        times.append(page.evaluate("shown"))
    shown, saved = zip(*times, strict=True)
    return (
        f"shown in {statistics.median(shown):.0f} ms median, {max(shown):.0f} ms slowest of {CHANGES}; "
        f"saved and reloaded in {statistics.median(saved):.0f} ms median"
    )


def drag(page, turn):
    box = page.locator(".cards-frame").bounding_box()
    page.mouse.move(box["x"] + 100, box["y"] + 50)
    page.mouse.down()
    # No two drags end at the same place, so no picture comes from a cache.
    page.mouse.move(box["x"] + 100 + (12 + turn * 3) * (-1) ** turn, box["y"] + 50)
    page.mouse.up()


def scrolled(page, step):
    gaps, work = (sorted(times) for times in zip(*page.evaluate(SCROLL, [step, FRAMES]), strict=True))
    return (
        f"{statistics.median(gaps):.1f} ms between frames, {gaps[FRAMES * 95 // 100]:.1f} ms at the 95th percentile; "
        f"the table's own work is {statistics.median(work):.1f} ms a frame"
    )


def processor_time():
    """Time the server's share of a keystroke by the processor's clock, which other work affects less."""
    with tempfile.TemporaryDirectory() as scratch:
        make_deck(Path(scratch), 1000)
        workspace, times = Workspace(scratch), []
        for turn in range(CHANGES):
            start = time.process_time()
            face = cards_draft.draw(workspace, {"component": "cards", "row": 3, "cells": f'{{"name": "Imp {turn}"}}'})
            workspace.shown.png(face["picture"], 384)
            times.append(1000 * (time.process_time() - start))
    return f"{statistics.median(times):.0f} ms median of {CHANGES}"


def report(what, figures):
    load = f" (load {os.getloadavg()[0]:.1f})" if hasattr(os, "getloadavg") else ""
    print(f"{what}: {figures}{load}", flush=True)


report("processor time to lay out and draw a keystroke", processor_time())
with sync_playwright() as playwright, closing(launch(playwright)) as chromium:
    with editing(chromium, 1000) as tab:
        tab.keyboard.press("Enter")
        report("a keystroke, 1,000 cards", timed(tab, "keydown", lambda turn: tab.keyboard.press("il"[turn % 2])))
        tab.keyboard.press("Escape")
        for _ in range(10):
            tab.locator(".cards-frame").press("+")
        tab.wait_for_timeout(2000)
        report("a released drag, 1,000 cards", timed(tab, "pointerup", lambda turn: drag(tab, turn)))
    with editing(chromium, 10_000) as tab:
        report("scrolling 10,000 rows, 60 pixels a frame", scrolled(tab, 60))
        report("scrolling 10,000 rows, 2,000 pixels a frame", scrolled(tab, 2000))
