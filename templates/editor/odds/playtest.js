// Letting bots play the game, which needs its rules.py.

import { get } from "../api.js";
import { button, h, icon } from "../dom.js";
import { store } from "../store.js";
import { heading } from "./entries.js";
import { RunForm } from "./run-form.js";
import { Runner } from "./runner.js";

/** @import { Overview } from "./types.js" */

export const RUNS_RULES = "This runs the game's rules.py, which is a program. You are asked first.";

async function downloadStarter() {
  const { text } = await get("/api/odds/starter-rules");
  h("a", { href: `data:text/x-python;charset=utf-8,${encodeURIComponent(text)}`, download: "rules.py" }).click();
}

export function noRules() {
  return h(
    "div",
    { class: "empty" },
    icon("robot-outline"),
    h("h2", null, "Bots need the rules as a program"),
    h("p", null, "It is a file called rules.py, written in Python. The starter plays a very simple game with your cards, and its comments show what to change. Charts, checks and odds need none."),
    button("Download a starter rules.py", downloadStarter, { class: "primary", icon: "download-outline" }),
    h("p", null, "The editor never writes a program, so move it yourself into ", h("code", null, store.state.folder)),
  );
}

export class PlaytestTab {
  /** @type {Overview | null} */ #game = null;
  #runner = new Runner("playtest", { blank: "The report says whether games finish, how long they last, and who wins." });
  /** @type {RunForm} */
  #form = new RunForm("Run the playtest", "200", () => this.#sentences(), () => this.#runner.start(this.#form.request));
  #split = h(
    "div",
    { class: "odds-split" },
    h("section", { class: "odds-column" }, heading("Playtest", "Bots play whole games, and the report says what is wrong. Cleverer bots take longer."), this.#form.element, h("p", { class: "muted" }, RUNS_RULES)),
    this.#runner.element,
  );
  element = h("div", { class: "odds-fill" });

  /** @param {Overview} game */
  show(game) {
    this.#game = game;
    if (!game.hasRules) return this.element.replaceChildren(noRules());
    if (!this.#split.parentNode) this.element.replaceChildren(this.#split);
    this.#form.redraw();
    this.#runner.resume();
  }

  #sentences() {
    const [form, game] = [this.#form, this.#game];
    return game ? [["Play ", form.number("Games"), " games", ...form.players(game)], form.bots(), form.comparison(game)] : [];
  }
}
