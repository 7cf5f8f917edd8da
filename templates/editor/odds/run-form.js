// The form that starts a run: a sentence of its settings, and a button.

import { button, h, iconButton, nodes } from "../dom.js";
import { blank, choice, redrawKeepingFocus } from "./fields.js";

/** @import { Child } from "../dom.js" */
/** @import { Option, Overview } from "./types.js" */

/** @type {Option[]} */
export const BOTS = [
  ["random", "play at random"], ["greedy", "are greedy: they take the best move in sight"], ["search", "search: they plan ahead"],
  ["greedy,random", "are greedy, against random ones"], ["search,greedy", "search, against greedy ones"],
];

export class RunForm {
  /** These are the run's settings, as the server takes them. */
  asked = { number: "", players: "", bots: "random", seed: "1" };
  /** @type {{name: string, values: string} | null} */ #sweep = null;
  #lines = h("div", { class: "odds-lines" });
  #build;

  /**
   * @param {string} action
   * @param {string} number of games or deals, to begin with
   * @param {() => Child[][]} build gives the form's sentences
   * @param {() => unknown} run
   */
  constructor(action, number, build, run) {
    this.asked.number = number;
    this.#build = build;
    this.button = button(action, () => {}, { type: "submit", class: "primary", icon: "play" });
    this.element = h("form", { class: "odds-form", "aria-label": action }, this.#lines, h("div", { class: "actions" }, this.button));
    this.element.addEventListener("submit", (event) => [event.preventDefault(), run()]);
  }

  redraw = () => redrawKeepingFocus(this.#lines, this.#build().map((line) => h("div", { class: "odds-sentence" }, nodes(line))));

  get request() {
    const { number, ...rest } = this.asked;
    const digits = number.replace(/\D/g, "");
    return { ...rest, games: digits, runs: digits, sweep: this.#sweep && { [this.#sweep.name]: this.#sweep.values } };
  }

  /** @type {(key: keyof RunForm["asked"]) => (value: string) => void} */
  #setter = (key) => (value) => void Object.assign(this.asked, { [key]: value });

  /** @param {string} label */
  number(label) {
    return blank(label, this.asked.number, this.#setter("number"), { inputmode: "numeric", pattern: "0*[1-9][\\d, ]*", title: "A whole number" });
  }

  /** @param {Overview} game */
  players({ players }) {
    if (!players.includes(Number(this.asked.players))) this.asked.players = "";
    /** @type {Option[]} */
    const options = [["", "each number of players"], ...players.map((number) => /** @type {Option} */ ([String(number), `${number} player${number === 1 ? "" : "s"}`]))];
    return players.length > 1 ? [" with ", choice("Players", options, this.asked.players, this.#setter("players"))] : [];
  }

  bots() {
    return ["The bots ", choice("Bots", BOTS, this.asked.bots, this.#setter("bots"))];
  }

  /**
   * Offer to compare several values of one parameter.
   * @param {Overview} game
   * @returns {Child[]}
   */
  comparison({ parameters }) {
    const compare = (/** @type {string | null} */ name) => {
      const now = parameters.find((each) => each.name === name)?.values[0];
      this.#sweep = name && now !== undefined ? { name, values: [now - 1, now, now + 1].filter((each) => each > 0 || each >= now).join(", ") } : null;
      this.redraw();
    };
    if (!parameters.some(({ name }) => name === this.#sweep?.name)) this.#sweep = null;
    const sweep = this.#sweep;
    if (!sweep) return [parameters.length > 0 && button("compare values of a parameter…", () => compare(parameters[0].name), { class: "odds-more" })];
    return [
      "Compare ", choice("Parameter", parameters.map(({ name }) => [name, name]), sweep.name, compare),
      " at ", blank("Values to compare", sweep.values, (values) => Object.assign(sweep, { values })),
      iconButton("close", "Compare nothing", () => compare(null)),
    ];
  }
}
