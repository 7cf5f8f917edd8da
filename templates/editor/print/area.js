// The print area: the settings, the sheets that they give, and everything that can be made.

import { get } from "../api.js";
import { followSettings, settingsForm } from "../box/settings.js";
import { button, h, menu, nodes } from "../dom.js";
import { store } from "../store.js";
import { plural } from "../wording.js";
import { askExport } from "./export-dialog.js";
import { Result } from "./result.js";
import { Sheets } from "./sheets.js";

/** @import { Form } from "../forms/form.js" */
/** @import { Target } from "./export-dialog.js" */

const RULEBOOKS = { rulebook: "Rulebook", booklet: "Rulebook as a booklet", "web-page": "Rulebook as a web page" };

class PrintArea extends HTMLElement {
  #sheets = new Sheets();
  #result = new Result();
  #settings = settingsForm(["print"], []);
  /** What is chosen here holds for this visit only, and is not saved. */
  #part = /** @type {Form} */ (h("pb-form"));
  #record = h("span", { class: "muted" });
  /** @type {Target[]} */ #targets = [];
  /** @type {(() => void)[]} */ #stops = [];
  /** @type {string | null} */ #game = null;
  #kit = button("Make the PDF", () => this.#make({ product: "kit", title: "Files to print" }), { icon: "printer-outline", class: "primary" });
  #changed = button("Only what changed", () => this.#make({ product: "changed", title: "What changed" }), { icon: "file-compare" });
  /** @type {HTMLButtonElement} */
  #rulebook = button("Rulebook", () => {
    menu(this.#rulebook, Object.entries(RULEBOOKS).map(([product, title]) => ({ label: title, run: () => this.#make({ product, title }) })));
  }, { icon: "book-open-outline", "aria-haspopup": "menu" });
  #export = button("Export…", async () => {
    const chosen = await askExport(this.#targets);
    if (chosen) await this.#make({ product: "export", ...chosen });
  }, { icon: "export-variant", disabled: true });

  constructor() {
    super();
    this.#part.addEventListener("pb-change", (event) => {
      const { key, value } = /** @type {CustomEvent} */ (event).detail;
      this.#part.values = { ...this.#part.values, [key]: value };
      this.#sheets.draw(this.#choice());
    });
  }

  connectedCallback() {
    if (!this.firstChild) this.#build();
    if (this.#game !== store.state.game) this.#part.values = {};
    this.#game = store.state.game;
    this.#stops = [followSettings(this.#settings.show, () => {}), store.watch(({ state }) => [state.revision], () => this.#refresh())];
    get("/api/print/overview").then(({ job }) => this.#result.follow(job));
  }

  disconnectedCallback() {
    for (const stop of this.#stops) stop();
    this.#sheets.stop();
  }

  #build() {
    const calibrate = button("Calibration page", () => this.#make({ product: "calibration", title: "Calibration page" }), { icon: "crosshairs" });
    const panel = h(
      "aside",
      { class: "print-settings", "aria-label": "Print settings" },
      h("section", {}, h("h3", {}, "Paper and cutting"), this.#settings.form),
      h("section", {}, h("h3", {}, "This time only"), this.#part),
      h("section", {}, h("p", { class: "muted" }, "Do backs miss their fronts? Measure by how much."), calibrate),
    );
    const toolbar = h("div", { class: "toolbar" }, this.#kit, this.#changed, this.#rulebook, this.#export, h("span", { class: "spacer" }), this.#record);
    this.append(toolbar, h("div", { class: "print-body" }, panel, this.#sheets.element, this.#result.element));
  }

  #choice() {
    const { only = null, players = null } = this.#part.values;
    const present = (only ?? []).filter((/** @type {string} */ id) => store.state.components.some((each) => each.id === id));
    return { only: present, players };
  }

  /** @param {Record<string, any>} request */
  #make(request) {
    return this.#result.make({ ...request, ...this.#choice() });
  }

  async #refresh() {
    this.#sheets.draw(this.#choice());
    const { fields, exports, players, rulebook, printed } = await get("/api/print/overview");
    this.#settings.form.fields = fields;
    this.#targets = exports;
    this.#export.disabled = false;
    this.#rulebook.hidden = !rulebook;
    this.#changed.disabled = printed === null;
    this.#changed.title = printed === null ? "First make the PDF, print it, and say that you have" : "";
    this.#record.replaceChildren(...nodes(printed === null ? "Nothing is recorded as printed yet" : `${plural(printed, "piece")} recorded as printed`));
    const choices = players.map((/** @type {number} */ number) => ({ value: String(number), label: plural(number, "player") }));
    this.#part.fields = [
      { key: "only", label: "Print only", kind: "list", noun: "component", part: { key: "", label: "", kind: "component" } },
      ...(players.length > 1 ? [{ key: "players", label: "Enough for", kind: "choice", choices, default: "Any number" }] : []),
    ];
  }
}

customElements.define("pb-print-area", PrintArea);
