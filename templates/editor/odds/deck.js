// A deck's make-up: a chart for each column that sorts it into groups, and one that the designer chooses.

import { get } from "../api.js";
import { h, nodes } from "../dom.js";
import { store } from "../store.js";
import { plural } from "../wording.js";
import { bars, grid, sum, withoutNumber } from "./charts.js";
import { columnOptions, grouping, likeliest } from "./choices.js";
import { choice, redrawKeepingFocus } from "./fields.js";

/** @import { Chart, Column, Overview } from "./types.js" */

const MOST_CHARTS = 12;

export class DeckTab {
  #line = h("div", { class: "odds-sentence" });
  #chosen = h("div", { class: "odds-chosen" });
  #others = h("div", { class: "odds-charts" });
  element = h("div", { class: "odds-page" }, h("div", { class: "odds-wide" }, h("section", { class: "odds-card", "aria-label": "Your chart" }, this.#line, this.#chosen), this.#others));
  #asked = { component: "", column: "", against: "", designs: "false" };
  #turn = 0;
  /** This is the component that was last chosen in this tab. */
  #picked = "";

  /** Follow the selection, unless it is a board that was selected elsewhere: a board has little to count. */
  #component() {
    const selected = store.component;
    if (selected?.kind !== "board" || selected.id === this.#picked) return selected;
    const others = store.state.components.filter(({ kind }) => kind !== "board");
    return others.find(({ id }) => id === this.#asked.component) ?? others.find(({ kind }) => kind === "card") ?? others[0] ?? selected;
  }

  /**
   * @param {string} component
   * @param {Overview} game
   */
  #pick(component, game) {
    this.#picked = component;
    if (component === store.selection.component) this.show(game);
    else store.select({ component });
  }

  /** @param {Overview} game */
  async show(game) {
    const [asked, turn, component] = [this.#asked, ++this.#turn, this.#component()];
    const columns = game.columns[component?.id ?? ""];
    if (!component || !columns) return this.#chosen.replaceChildren(h("p", { class: "empty" }, "There is nothing to count yet. Add some cards in Box."));
    const header = (/** @type {string} */ name) => columns.find((each) => each.name === name)?.header;
    if (asked.component !== component.id || !header(asked.column)) {
      const column = likeliest(columns, true);
      const second = grouping(columns).find((each) => each !== column && !each.numbers && each.different <= 8);
      Object.assign(asked, { component: component.id, column: column.name, against: second?.name ?? "" });
    }
    if (!header(asked.against)) asked.against = "";
    // A board's zone holds what lies on its spaces, so that zone's noun is not the board's.
    const kind = component.kind === "board" ? "board" : (game.zones.find(({ home }) => home === component.id)?.noun ?? "piece");
    const noun = asked.designs === "true" ? "design" : kind;
    const set = (/** @type {string} */ key) => (/** @type {string} */ value) => [Object.assign(asked, { [key]: value }), this.show(game)];
    const decks = store.state.components.map(({ id, title }) => /** @type {[string, string]} */ ([id, title]));
    redrawKeepingFocus(this.#line, nodes(
      "Count ", choice("What to count", [["false", `every ${kind}`], ["true", "each design once"]], asked.designs, set("designs")),
      " in ", choice("Component", decks, component.id, (id) => this.#pick(id, game)),
      " by ", choice("Column", columnOptions(columns), asked.column, set("column")),
      " against ", choice("Second column", [["", "nothing else"], ...columnOptions(columns)], asked.against, set("against")),
    ));
    const others = grouping(columns).slice(0, MOST_CHARTS);
    const queries = [asked, ...others.map(({ name }) => ({ ...asked, column: name, against: "" }))];
    /** @type {Chart[]} */
    const [own, ...charts] = await Promise.all(queries.map((query) => get("/api/odds/chart", query, { quiet: true })));
    if (turn !== this.#turn) return;
    this.#chosen.replaceChildren(...nodes(h("div", null, facts(own, noun), bars(own, noun)), asked.against && grid(own, header(asked.against) ?? "")));
    this.#others.replaceChildren(...charts.map((chart, index) => card(others[index], chart, noun)));
  }
}

/** @type {(chart: Chart, noun: string) => HTMLElement} */
function facts(chart, noun) {
  const [{ counts, mean }, empty] = [chart, withoutNumber(chart)];
  const average = mean !== null && ` · the numbers average ${mean.toLocaleString("en", { maximumFractionDigits: 2 })}`;
  return h("p", { class: "muted" }, plural(sum(counts.flat()), noun), empty > 0 && `, ${empty} with none`, average);
}

/** @type {(column: Column, chart: Chart, noun: string) => HTMLElement} */
const card = ({ header }, chart, noun) => h("section", { class: "odds-card", "aria-label": `By ${header}` }, h("h3", null, header), facts(chart, noun), bars(chart, noun));
