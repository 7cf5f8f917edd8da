// <pb-deck>: one component in the cards area. It joins the table, the gallery and the live card to the store.

import { button, COMMAND, h, icon, iconButton } from "../dom.js";
import { store } from "../store.js";
import { LiveCard } from "./card.js";
import { insertIcon } from "./choosing.js";
import { addColumn } from "./column-commands.js";
import { duplicateRows, removeRows } from "./commands.js";
import { Cursor } from "./cursor.js";
import { Gallery } from "./gallery.js";
import { Grid } from "./grid.js";
import { notices } from "./notices.js";
import { locator } from "./problems.js";
import { Sheet } from "./sheet.js";

/** @import { Reveal } from "../store.js" */

export class Deck extends HTMLElement {
  #view = h("div", { class: "cards-view" });
  #notices = h("div", { class: "cards-notices" });
  #search = h("input", { type: "search", placeholder: "Search", "aria-label": "Search the table" });
  #views = [
    button("Table", () => this.#show(this.grid), { icon: "table" }),
    button("Gallery", () => this.#show(this.gallery), { icon: "view-grid-outline" }),
  ];
  #size = h("input", { type: "range", min: 90, max: 360, value: "150", "aria-label": "Size of the pictures" });
  #editing = h("div", { class: "cards-tools" });
  /** @type {(() => void)[]} */
  #stops = [];
  /** @type {Reveal | null} This is where to go once the table has loaded. */
  #wanted = null;

  /** @param {string} component */
  constructor(component) {
    super();
    this.sheet = new Sheet(component);
    this.cursor = new Cursor(this.sheet);
    this.grid = new Grid(this.cursor);
    this.gallery = new Gallery(this.cursor);
    this.card = new LiveCard(this.cursor);
    this.append(h("section", { class: "cards-main" }, this.#toolbar(), this.#notices, this.#view), this.card);
    this.#show(this.grid);
    this.sheet.addEventListener("change", () => this.#describe());
    this.cursor.addEventListener("change", () => this.#tellStore());
    this.gallery.addEventListener("pb-open", () => this.#show(this.grid));
    this.#search.addEventListener("input", () => {
      this.sheet.arrange({ search: this.#search.value });
      this.cursor.select({ ...this.cursor.active, row: 0 });
    });
    this.#search.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" && event.key !== "ArrowDown") return;
      event.preventDefault();
      this.#current.focus();
    });
    this.#size.addEventListener("input", () => Object.assign(this.gallery, { size: this.#size.valueAsNumber }).draw());
    this.addEventListener("keydown", (event) => {
      if (event.key !== "f" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      this.#search.focus();
      this.#search.select();
    });
  }

  #toolbar() {
    const { grid, cursor } = this;
    const then = (/** @type {() => unknown} */ run) => () => [grid.editor.finish(), run(), grid.focus()];
    const addIcon = button("Icon", () => insertIcon(grid), { icon: "star-four-points-outline", class: "quiet", title: `Put an icon in the cell (${COMMAND}E)`, "aria-label": "Insert an icon" });
    // The cell that is being typed in must keep its caret.
    addIcon.addEventListener("mousedown", (event) => event.preventDefault());
    this.#editing.append(
      button("Row", then(() => [cursor.select({ row: cursor.lastRow, column: 0 }), grid.editor.open()]), { icon: "plus", class: "quiet", "aria-label": "Add a row" }),
      button("Column", () => addColumn(grid), { icon: "plus", class: "quiet", "aria-label": "Add a column at the end" }),
      addIcon,
      iconButton("content-duplicate", "Duplicate the selected rows", then(() => duplicateRows(cursor))),
      iconButton("trash-can-outline", "Delete the selected rows", then(() => removeRows(cursor))),
    );
    const views = h("div", { class: "segmented", role: "group", "aria-label": "View" }, this.#views);
    const search = h("label", { class: "cards-search" }, icon("magnify"), this.#search);
    return h("div", { class: "toolbar" }, views, this.#editing, this.#size, h("span", { class: "spacer" }), search);
  }

  connectedCallback() {
    const own = (/** @type {() => void} */ run) => () => store.selection.component === this.sheet.component && run();
    this.#stops = [
      store.watch(({ state }) => [state.revision], own(() => this.sheet.refresh())),
      store.watch(({ state, selection }) => [state.checking, state.errors, state.warnings, selection.side], own(() => this.#draw())),
      store.watch(({ selection }) => [selection.reveal], own(() => this.#goTo(store.selection.reveal))),
    ];
    if (!store.selection.reveal && this.cursor.row?.item !== store.selection.row) this.#goTo({ row: store.selection.row });
  }

  disconnectedCallback() {
    for (const stop of this.#stops) stop();
  }

  get #current() {
    return this.gallery.parentNode ? this.gallery : this.grid;
  }

  /** @param {Grid | Gallery} view */
  #show(view) {
    if (!view.parentNode) this.#view.replaceChildren(view);
    this.#views[0].ariaPressed = String(view === this.grid);
    this.#views[1].ariaPressed = String(view === this.gallery);
    this.#describe();
    if (!this.isConnected) return;
    this.cursor.select(this.cursor.active);
    view.focus();
  }

  #draw() {
    this.#current.draw();
    this.card.draw();
  }

  #describe() {
    const { sheet } = this;
    this.#editing.hidden = this.#current !== this.grid || Boolean(sheet.readOnly);
    this.#size.hidden = this.#current === this.grid;
    const shown = JSON.stringify([sheet.readOnly, sheet.file, sheet.isArranged && [sheet.sort, sheet.search, sheet.order]]);
    if (this.#notices.dataset.shows !== shown) this.#notices.replaceChildren(...notices(sheet));
    this.#notices.dataset.shows = shown;
    if (this.#search.value !== sheet.search) this.#search.value = sheet.search;
    if (this.#wanted) this.#goTo(this.#wanted);
  }

  #tellStore() {
    const item = this.cursor.row?.item;
    const mine = this.isConnected && !this.#wanted && store.selection.component === this.sheet.component;
    if (mine && typeof item === "number" && item !== store.selection.row) store.select({ row: item });
  }

  /** @param {Reveal | null} target */
  #goTo(target) {
    const { sheet, cursor } = this;
    if (!target) return;
    this.#wanted = sheet.loaded ? null : target;
    if (!sheet.loaded) return;
    const { row, column } = locator(sheet)(target);
    const index = row ? sheet.rows.indexOf(row) : -1;
    if (row && !sheet.order.includes(index)) sheet.arrange({ search: "", filters: new Map() });
    if (row) cursor.select({ row: sheet.order.indexOf(index), column: column < 0 ? cursor.active.column : column });
    if (target.file) this.#show(this.grid);
    else if (document.activeElement === document.body) this.#current.focus();
  }
}

customElements.define("pb-deck", Deck);
