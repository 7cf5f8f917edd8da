"""Time from releasing a drag on the editor's canvas to the renderer's new picture on screen, in Chromium.

The deck has 1,000 illustrated cards. The target is 150 ms (median).
"""

import os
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
from punchboard.editor import design
from punchboard.editor.design_view import view
from punchboard.editor.workspace import Workspace

DRAGS = 21
TEMPLATE = 'extends: card\nelements:\n  - { text: "{{ type }}", box: [10, 24, 100% - 40, 8], fill: white }\n'
# Times the release of the pointer to the first frame that is drawn with a new picture.
WATCH = """() => {
  const canvas = document.querySelector("pb-design-canvas");
  window.shown = new Promise(done => canvas.addEventListener("pointerup", ({ timeStamp }) => {
    const finish = () => requestAnimationFrame(() => setTimeout(() => done(performance.now() - timeStamp)));
    canvas.addEventListener("pb-drawn", finish, { once: true });
  }, { once: true }));
}"""


def measure(page, pause):
    """Each drag goes somewhere new, so that no picture comes from a cache."""
    times = []
    for _ in range(DRAGS):
        time.sleep(pause)
        box = page.locator(".design-piece .selected").first.bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        page.evaluate(WATCH)
        page.mouse.move(x, y)
        page.mouse.down()
        page.mouse.move(x + 1, y + 4, steps=3)
        page.mouse.up()
        times.append(page.evaluate("window.shown"))
    return f"{statistics.median(times):.0f} ms median, {max(times):.0f} ms slowest of {DRAGS}"


def server_work(folder):
    """Time the save, the layout and the picture in CPU time, which a busy computer does not inflate as much."""
    workspace, times = Workspace(folder), []
    shown = view(workspace, "cards", 0, "front")
    for _ in range(DRAGS):
        drag = {"at": shown["placed"][-1]["at"], "box": [0, 0, 0, 0], "by": [0.2, 0, 0, 0], "within": [63.5, 88.9]}
        asked = {key: shown[key] for key in ("component", "row", "side", "version")}
        start = time.process_time()
        shown = design.edit(workspace, asked | {"action": "place", "label": "Move", "drags": [drag]})["view"]
        workspace.shown.png(shown["face"]["picture"], 384)
        times.append(1000 * (time.process_time() - start))
    return f"{statistics.median(times):.0f} ms median, {max(times):.0f} ms slowest of {DRAGS}"


def main():
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        make_deck(Path(name), 1000, TEMPLATE)
        print("the server's CPU time:    ", server_work(Path(name)))
        command = [sys.executable, "-m", "punchboard", "edit", name, "--no-open"]
        environment = os.environ | {"PUNCHBOARD_GAMES": str(Path(name) / "games")}
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as server:
            try:
                address = next(word for line in server.stdout for word in line.split() if word.startswith("http"))
                page = launch(playwright).new_page(viewport={"width": 1280, "height": 720})
                page.goto(address)
                page.get_by_role("navigation", name="Areas").get_by_role("button", name="Design").click()
                page.get_by_role("treeitem").first.click()
                page.get_by_role("button", name="Snap to guides").click()
                print("a drag each second:       ", measure(page, 1))
                print("drags in quick succession:", measure(page, 0.1))
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
