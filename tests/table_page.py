"""Playing any game at the table's page as a person does, by clicking on what is lit."""

import random

DESKTOP = {"viewport": {"width": 1280, "height": 720}}
PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}

# Finds a point at which a click reaches one of the choices, or tells that the game is over. It waits without polling.
_NEXT_CLICK = """(luck) => new Promise((resolve, reject) => {
  const pointOn = (choice) => {
    choice.scrollIntoView({ block: "nearest", inline: "nearest" });
    const box = choice.getBoundingClientRect();
    for (const [across, down] of [[0.5, 0.5], [0.12, 0.5], [0.5, 0.12], [0.5, 0.88]]) {
      const point = [box.x + across * box.width, box.y + down * box.height];
      if (document.elementFromPoint(...point)?.closest("[data-choice]") === choice) return point;
    }
  };
  const look = () => {
    const problem = document.querySelector("#banners .error");
    if (problem) return { problem: problem.textContent };
    if (document.querySelector("[data-result]")) return {};
    const choices = [...document.querySelectorAll("[data-choice]:not([aria-pressed=true])")];
    const done = choices.find((choice) => choice.dataset.choice === "done");
    const start = Math.floor(luck * choices.length);
    for (const choice of [...(done && luck < .85 ? [done] : []), ...choices.slice(start), ...choices.slice(0, start)]) {
      const point = choice.checkVisibility() && pointOn(choice);
      if (point) return { point };
    }
    return choices.length ? { problem: "no choice can be clicked" } : null;
  };
  const settle = () => {
    const found = look();
    if (!found) return;
    watcher.disconnect();
    clearTimeout(timer);
    resolve(found);
  };
  const watcher = new MutationObserver(settle);
  const timer = setTimeout(() => reject(new Error(`nothing to click: ${document.body.innerText}`)), 60000);
  watcher.observe(document.body, { subtree: true, childList: true, attributeFilter: ["data-choice"] });
  settle();
})"""


class Clicker:
    def __init__(self, page, seed=1):
        self.page, self.clicks, self._random = page, 0, random.Random(seed)

    def aim(self):
        """Wait for a choice and return a point on it, or None once the game has ended."""
        found = self.page.evaluate(_NEXT_CLICK, self._random.random())
        assert "problem" not in found, found["problem"]
        return found.get("point")

    def click(self):
        """Click on any choice, and tell whether there was one."""
        if point := self.aim():
            self.page.mouse.click(*point)
            self.clicks += 1
        return point is not None

    def play(self, clicks):
        """Click this many times, or to the game's end, and tell whether the game has ended."""
        return not all(self.click() for _ in range(clicks))
