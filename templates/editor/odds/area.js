// The odds area: a deck's charts, checks, the setup, questions, playtests and tuning, a tab at a time.

import { get } from "../api.js";
import { explain } from "../box/settings.js";
import { button, h } from "../dom.js";
import { store } from "../store.js";
import { DeckTab } from "./deck.js";
import { ChecksTab, covers } from "./entries.js";
import { PlaytestTab } from "./playtest.js";
import { QuestionsTab } from "./questions.js";
import { SetupTab } from "./setup.js";
import { TuneTab } from "./tune.js";

/** @import { Overview, Tab } from "./types.js" */

/** @type {Record<string, [label: string, icon: string]>} */
const TABS = {
  deck: ["Charts", "chart-bar"],
  checks: ["Checks", "checkbox-marked-circle-outline"],
  setup: ["Setup", "cards-playing-outline"],
  questions: ["Questions", "help-circle-outline"],
  playtest: ["Playtest", "robot-outline"],
  tune: ["Tune", "tune-variant"],
};

class OddsArea extends HTMLElement {
  /** @type {Record<string, Tab>} */
  #tabs = { deck: new DeckTab(), checks: new ChecksTab(), setup: new SetupTab(), questions: new QuestionsTab(), playtest: new PlaytestTab(), tune: new TuneTab() };
  #buttons = Object.entries(TABS).map(([name, [label, icon]]) => button(label, () => this.#open(name), { icon, "data-tab": name }));
  #fault = h("p", { class: "notice error", role: "alert", hidden: true });
  #lists = h("div");
  #name = sessionStorage.getItem("odds") ?? "deck";
  /** @type {Overview | null} */ #game = null;
  /** @type {(() => void)[]} */ #stops = [];
  /** @type {unknown} This is the last request to bring a line into view that was carried out. */ #revealed = null;
  #turn = 0;

  connectedCallback() {
    if (!this.firstChild) {
      const tabs = h("nav", { class: "segmented", "aria-label": "Odds" }, this.#buttons);
      this.append(h("div", { class: "toolbar" }, tabs), this.#fault, ...Object.values(this.#tabs).map((tab) => tab.element), this.#lists);
    }
    this.#game = null;
    this.#open(this.#name in TABS ? this.#name : "deck");
    this.#stops = [
      store.watch(({ state, selection }) => [state.revision, selection.component, selection.reveal], () => this.#read()),
      store.watch(({ state }) => [state.checking, JSON.stringify(state.problems)], () => this.#tabs[this.#name].annotate?.()),
    ];
  }

  disconnectedCallback() {
    this.#turn += 1;
    for (const stop of this.#stops) stop();
  }

  /** @param {string} name */
  #open(name) {
    this.#name = name;
    sessionStorage.setItem("odds", name);
    for (const each of this.#buttons) each.ariaPressed = String(each.dataset.tab === name);
    for (const [own, tab] of Object.entries(this.#tabs)) tab.element.hidden = own !== name;
    if (this.#game) this.#tabs[name].show(this.#game);
  }

  async #read() {
    const turn = ++this.#turn;
    /** @type {Overview | null} */
    const game = await get("/api/odds/overview", {}, { quiet: true }).catch((error) => {
      if (turn === this.#turn && error.code !== "offline") Object.assign(this.#fault, { hidden: false, textContent: explain(error) });
      return null;
    });
    if (!game || turn !== this.#turn) return;
    this.#fault.hidden = true;
    this.#game = game;
    const names = game.parameters.map(({ name }) => name);
    const list = (/** @type {string} */ id, /** @type {string[]} */ values) => h("datalist", { id }, values.map((value) => h("option", { value })));
    this.#lists.replaceChildren(list("odds-parameters", names), list("odds-amounts", ["all", ...names]));
    const { reveal } = store.selection;
    const line = reveal !== this.#revealed && reveal?.line;
    const section = line && Object.entries(game.entries).find(([, entries]) => entries.some((entry) => covers(entry, line)))?.[0];
    this.#revealed = reveal;
    this.#open(section || this.#name);
    if (line && section) this.#tabs[section].reveal?.(line);
  }
}

customElements.define("pb-odds-area", OddsArea);
