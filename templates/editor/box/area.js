// The box area: every component, and the game's own settings.

import { get } from "../api.js";
import { button, h, icon } from "../dom.js";
import { isMapping } from "../forms/values.js";
import { store } from "../store.js";
import { addComponent } from "./actions.js";
import { GamePanels } from "./game.js";
import { Inspector } from "./inspector.js";
import { explain, followSettings } from "./settings.js";
import { Shelf } from "./shelf.js";

/** @import { Settings } from "./settings.js" */

class BoxArea extends HTMLElement {
  /** @type {Promise<{shelf: Shelf, inspector: Inspector, panels: GamePanels}> | null} */ #parts = null;
  /** @type {Settings | null} */ #settings = null;
  /** @type {(() => void)[]} */ #stops = [];
  /** A component that cannot be read is unknown to the store, so its selection is kept here. */
  #unreadable = "";
  #notice = h("p", { class: "notice error", hidden: true });

  connectedCallback() {
    this.#parts ??= this.#build();
    const read = (/** @type {Settings} */ settings) => {
      this.#settings = settings;
      this.#notice.hidden = true;
      this.#show();
    };
    this.#stops = [
      followSettings(read, (error) => {
        this.#notice.replaceChildren(icon("alert-circle-outline"), `${store.state.file} cannot be read. ${explain(error)}`);
        this.#notice.hidden = false;
      }),
      store.watch(({ selection }) => [selection.component], () => {
        this.#unreadable = "";
        this.#show();
      }),
    ];
  }

  disconnectedCallback() {
    for (const stop of this.#stops) stop();
    this.#settings = null;
  }

  async #build() {
    const forms = await get("/api/box/forms");
    const add = () => addComponent(forms.starters);
    const shelf = new Shelf((id) => this.#select(id), add);
    const [inspector, panels] = [new Inspector(forms), new GamePanels(forms.game)];
    const adder = button("Add", add, { icon: "plus", class: "primary", "aria-label": "Add a component" });
    const views = { Components: h("div", { class: "box-components" }, shelf.element, inspector.element), "The game": panels.element };
    const tabs = Object.entries(views).map(([name, view]) => ({ view, tab: button(name, () => open(view)) }));
    const open = (/** @type {HTMLElement} */ wanted) => {
      for (const { view, tab } of tabs) {
        view.hidden = view !== wanted;
        tab.setAttribute("aria-pressed", String(view === wanted));
      }
      adder.hidden = wanted !== views.Components;
    };
    open(views.Components);
    const toolbar = h("div", { class: "toolbar" }, h("div", { class: "segmented" }, tabs.map(({ tab }) => tab)), adder);
    this.replaceChildren(toolbar, this.#notice, ...Object.values(views));
    return { shelf, inspector, panels };
  }

  /** @param {string} id */
  #select(id) {
    const readable = store.state.components.some((each) => each.id === id);
    if (readable) store.select({ component: id });
    this.#unreadable = readable ? "" : id;
    this.#show();
  }

  async #show() {
    const parts = await this.#parts;
    const settings = this.#settings;
    if (!parts || !settings) return;
    const listing = Object.entries(isMapping(settings.components) ? settings.components : {}).map(([id, entry]) => {
      const title = store.state.components.find((each) => each.id === id)?.title ?? id;
      return { id, title, entry: isMapping(entry) ? entry : {} };
    });
    const selected = listing.find((each) => each.id === (this.#unreadable || store.selection.component)) ?? listing[0];
    parts.shelf.show(listing, selected?.id);
    parts.inspector.show(selected, settings);
    parts.panels.show(settings);
  }
}

customElements.define("pb-box-area", BoxArea);
