// Questions about the dealt table, each with its answer. They are answered again after every save.

import { h } from "../dom.js";
import { Entries, covers, heading } from "./entries.js";
import { RunForm } from "./run-form.js";
import { Runner } from "./runner.js";
import { usualSetup } from "./setup.js";

/** @import { Entry, Overview } from "./types.js" */

const MOST_FIGURES = 6;
/** A game with more seatings than this starts with fewer deals at each, so that its answers come as soon. */
const FEW_SEATINGS = 4;

export class QuestionsTab {
  /** @type {Overview | null} */ #game = null;
  /** @type {Entries} */
  #entries = new Entries("questions", (entry) => this.#answer(entry));
  /** @type {Runner} */
  #runner = new Runner("simulate", { blank: "Add a question, and its odds appear here.", changed: () => this.annotate() });
  /** @type {RunForm} */
  #form = new RunForm("Work out the odds", "2,000", () => this.#sentences(), () => this.#runner.start(this.#form.request));
  #split = h(
    "div",
    { class: "odds-split" },
    h("section", { class: "odds-column" }, heading("Questions", "Punchboard deals the setup thousands of times, and counts."), this.#entries.element, this.#form.element),
    this.#runner.element,
  );
  element = h("div", { class: "odds-fill" });

  annotate = () => this.#entries.annotate();
  reveal = (/** @type {number} */ line) => this.#entries.reveal(line);

  /** @param {Overview} game */
  async show(game) {
    if (!this.#game && game.seatings.length > FEW_SEATINGS) this.#form.asked.number = "500";
    this.#game = game;
    const { setup, questions } = game.entries;
    if (!setup.length && !questions.length) return this.element.replaceChildren(usualSetup(game));
    if (!this.#split.parentNode) this.element.replaceChildren(this.#split);
    this.#entries.show(game);
    this.#form.element.hidden = !questions.length;
    this.#form.redraw();
    await this.#runner.resume();
    if (game === this.#game && questions.length && this.#runner.stale && this.#form.element.checkValidity()) await this.#runner.start(this.#form.request);
  }

  #sentences() {
    const [form, game] = [this.#form, this.#game];
    return game ? [["Deal ", form.number("Deals"), " times", ...form.players(game)], form.comparison(game)] : [];
  }

  /** @param {Entry} entry */
  #answer(entry) {
    const { job } = this.#runner;
    const figures = job?.request.revision === this.#game?.revision && job?.answers?.find(({ line }) => covers(entry, line))?.figures;
    if (!figures) return null;
    const shown = figures.slice(0, MOST_FIGURES).map(({ label, text, target }) =>
      h("span", { "data-target": target }, h("b", null, text), h("span", { class: "muted" }, label), target && h("span", null, target)),
    );
    return h("p", { class: "odds-answer" }, shown, figures.length > MOST_FIGURES && h("span", { class: "muted" }, "more in the report"));
  }
}
