// Tuning: what may change, what to aim for, and applying what is found.

import { change } from "../api.js";
import { button, h, iconButton, menu, toast } from "../dom.js";
import { store } from "../store.js";
import { columnOptions, likeliest } from "./choices.js";
import { heading } from "./entries.js";
import { NUMERIC, blank, choice, goalFields } from "./fields.js";
import { RUNS_RULES } from "./playtest.js";
import { RunForm } from "./run-form.js";
import { Runner } from "./runner.js";

/** @import { Child } from "../dom.js" */
/** @import { Column, Overview, Run } from "./types.js" */
/** @typedef {{parameter?: string, component?: string, row?: string, column?: string, low: string, high: string}} Varied */
/** @typedef {{measure: string, name: string, goal: string}} Aim */
/** @typedef {{measure: string, label: string, goal: string, asks?: string, played?: boolean}} Measure A goal in % is for a chance. */

/** @type {Measure[]} */
const PLAYED = [
  { measure: "turns", label: "The number of turns", goal: "20..30" },
  { measure: "seat gap", label: "The gap between seats' wins", goal: "below 5%" },
  { measure: "role gap", label: "The gap between roles' wins", goal: "below 10%" },
  { measure: "wins", label: "The share of wins of", goal: "45..55%", asks: "seat 1" },
  { measure: "ending", label: "The share of games that end in", goal: "at least 20%", asks: "the ending's name" },
  { measure: "top score", label: "The top score", goal: "20..30" },
  { measure: "draws", label: "The share of draws", goal: "below 5%" },
  { measure: "finished", label: "The share of games that finish", goal: "at least 99%" },
].map((each) => ({ ...each, played: true }));

/** @type {(game: Overview) => Measure[]} */
function measures(game) {
  const questions = game.entries.questions.map(({ sentence, parts, others }) => {
    const name = parts?.name ?? others.name;
    const words = game.sentences.questions.find((each) => each.name === sentence)?.words;
    const chance = words ? words.startsWith("How often") : /[<>=]/.test((others.ask ?? "").replace(/\(.*?\)/g, ""));
    return { measure: name, label: name, goal: parts?.goal ?? others.expect ?? (chance ? "at least 90%" : "2..4") };
  });
  return [...questions.filter(({ measure }) => measure), ...(game.hasRules ? PLAYED : [])];
}

/** @type {(game: Overview, component: string) => Column[]} */
const numberColumns = (game, component) => (game.columns[component] ?? []).filter((each) => each.numbers && each.part !== "id");

/** @type {(number: number) => {low: string, high: string}} */
const around = (number) => ({ low: String(number > 0 ? Math.max(Math.min(1, number), number - 2) : number), high: String(number + 2) });

export class TuneTab {
  /** @type {Overview | null} */ #game = null;
  /** @type {Varied[]} */ #varied = [];
  /** @type {Aim[]} */ #aims = [];
  #runner = new Runner("tune", { blank: "The report gives the smallest change that meets your targets. Nothing changes until you apply it.", tools: (job) => applying(job) });
  /** @type {RunForm} */
  #form = new RunForm("Tune", "500", () => (this.#game ? this.#sentences(this.#game) : []), () => this.#run());
  element = h(
    "div",
    { class: "odds-split" },
    h("section", { class: "odds-column" }, heading("Tune", "Say what may change and what you want. Punchboard searches for the numbers."), this.#form.element),
    this.#runner.element,
  );

  /** @param {Overview} game */
  show(game) {
    this.#game = game;
    this.#form.redraw();
    this.#runner.resume();
  }

  #run() {
    const number = (/** @type {string} */ typed) => typed.trim().replace(",", ".");
    const vary = this.#varied.map(({ parameter, component, row, column, low, high }) => [parameter ?? `${component}:${row}.${column}`, `${number(low)}..${number(high)}`]);
    const target = this.#aims.map(({ measure, name, goal }) => [`${measure} ${name}`.trim(), goal]);
    const twice = [vary, target].find((pairs) => new Map(/** @type {[string, string][]} */ (pairs)).size < pairs.length);
    if (twice) return toast(`The same ${twice === vary ? "number is varied" : "target is named"} twice`, { error: true, hint: "leave one of them out" });
    return this.#runner.start({ ...this.#form.request, vary: Object.fromEntries(vary), target: Object.fromEntries(target) });
  }

  /** @type {(game: Overview) => Child[][]} */
  #sentences(game) {
    const form = this.#form;
    const known = measures(game);
    const played = this.#aims.some((aim) => known.find(({ measure }) => measure === aim.measure)?.played);
    /** @type {(list: unknown[], index: number) => HTMLElement} */
    const drop = (list, index) => iconButton("close", "Leave this out", () => [list.splice(index, 1), form.redraw()]);
    const aim = (/** @type {Measure} */ { measure, goal }) => [this.#aims.push({ measure, name: "", goal }), form.redraw()];
    form.button.disabled = !this.#varied.length || !this.#aims.length;
    return [
      [h("h3", null, "What may change")],
      ...this.#varied.map((each, index) => [...this.#variedFields(game, each), drop(this.#varied, index)]),
      [offer("add a number…", this.#variables(game), "Give the game a parameter in Box, or a column of numbers.")],
      [h("h3", null, "What you want")],
      ...this.#aims.map((each, index) => [...this.#aimFields(known, each), drop(this.#aims, index)]),
      [offer("add a target…", known.map((each) => ({ label: each.label + (each.asks ? "…" : ""), run: () => aim(each) })), "First add a question, or a rules.py under Playtest.")],
      [h("h3", null, "How hard to look")],
      ["Judge each setting on up to ", form.number("Games"), played ? " games" : " deals", ...form.players(game)],
      ...(played ? [form.bots(), [h("p", { class: "muted" }, RUNS_RULES)]] : []),
    ];
  }

  /** @param {Overview} game */
  #variables(game) {
    const add = (/** @type {Varied} */ varied) => () => [this.#varied.push(varied), this.#form.redraw()];
    const cells = store.state.components.flatMap(({ id, title }) => {
      const [columns, row] = [numberColumns(game, id), game.rows[id]?.[0]?.[0]];
      if (!columns.length || !row) return [];
      const column = columns.find(({ part }) => part === "count") ?? likeliest(columns, true);
      return { label: `A cell of ${title}`, icon: "table", run: add({ component: id, row, column: column.name, ...span(column) }) };
    });
    return [...game.parameters.map(({ name, values }) => ({ label: name, icon: "tune-variant", run: add({ parameter: name, ...around(values[0]) }) })), ...cells];
  }

  /** @type {(game: Overview, varied: Varied) => Child[]} */
  #variedFields(game, varied) {
    const { parameter, component = "", row = "", column = "" } = varied;
    const columns = numberColumns(game, component);
    const chooseColumn = (/** @type {string} */ name) => [Object.assign(varied, { column: name }, span(columns.find((each) => each.name === name))), this.#form.redraw()];
    const what = parameter
      ? [h("b", null, parameter)]
      : ["the ", choice("Column", columnOptions(columns), column, chooseColumn), " of ", choice("Row", game.rows[component] ?? [], row, (id) => Object.assign(varied, { row: id }))];
    const end = (/** @type {"low" | "high"} */ key) => blank(key === "low" ? "Lowest" : "Highest", varied[key], (typed) => Object.assign(varied, { [key]: typed }), NUMERIC);
    return ["Try ", ...what, " from ", end("low"), " to ", end("high")];
  }

  /** @type {(known: Measure[], aim: Aim) => Child[]} */
  #aimFields(known, aim) {
    const own = known.find(({ measure }) => measure === aim.measure);
    return [
      h("b", null, own?.label ?? aim.measure),
      own?.asks && blank("Name", aim.name, (name) => Object.assign(aim, { name }), { placeholder: own.asks }),
      " should be ",
      ...goalFields(aim.goal, /%|never|always/.test(own?.goal ?? ""), (goal) => Object.assign(aim, { goal }), this.#form.redraw),
    ];
  }
}

/** Suggest trying the whole range that a column has now. */
function span(/** @type {Column | undefined} */ column) {
  const numbers = (column?.values ?? []).map(([value]) => Number(value)).filter(Number.isFinite);
  return numbers.length > 1 ? { low: String(numbers[0]), high: String(numbers.at(-1)) } : around(numbers[0] ?? 1);
}

/** @type {(label: string, items: import("../dom.js").MenuItem[], otherwise: string) => HTMLElement} */
function offer(label, items, otherwise) {
  /** @type {HTMLElement} */
  const made = items.length ? button(label, () => menu(made, items), { class: "odds-more", "aria-haspopup": "menu" }) : h("p", { class: "muted" }, otherwise);
  return made;
}

/** @param {Run} job */
function applying({ id, met, settings = [] }) {
  const apply = async () => {
    await change("/api/odds/apply", { job: id });
    toast("The tuning is applied", { hint: "one undo takes it all back" });
  };
  return settings.length > 0 && button(met ? "Apply these changes" : "Apply the nearest anyway", apply, { class: met && "primary", icon: "check" });
}
