// The page: the start page, or the frame round the area on show. It follows the server's state.

import "./face.js";
import "./header.js";
import "./overview.js";
import "./status.js";
import "../start/start.js";
import "../cards/area.js";
import "../design/area.js";
import "../box/area.js";
import "../rules/area.js";
import "../odds/area.js";
import "../play/area.js";
import "../print/area.js";
import { get } from "../api.js";
import { button, h, icon } from "../dom.js";
import { store } from "../store.js";
import { Banner } from "./banner.js";
import { keepPlace } from "./place.js";
import { showSource } from "./source.js";

const RECONNECT_MS = 1000;

class App extends HTMLElement {
  #banner = new Banner();
  #main = h("main");
  /** @type {Map<string, HTMLElement>} An area keeps its element, and so its own state, until another game is opened. */
  #areas = new Map();

  async connectedCallback() {
    this.append(this.#banner);
    // The table measures its text once, so the font must be there first.
    await document.fonts.load('1em "Page text"').catch(() => {});
    while (!store.state.version) await this.#hear();
    keepPlace();
    store.watch(({ state }) => [state.game], () => this.#showGame());
    store.watch(({ state, selection }) => [state.game, selection.area, this.#broken()], () => this.#showArea());
    for (;;) await this.#hear();
  }

  async #hear() {
    // A browser opens only six connections to one server, so a hidden tab holds none.
    if (document.hidden && store.state.version) {
      await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
    }
    const state = await get("/api/state", { after: store.state.version }, { quiet: true }).catch((error) => {
      this.#banner.offline = error;
    });
    if (!state) return new Promise((resolve) => setTimeout(resolve, RECONNECT_MS));
    this.#banner.offline = null;
    store.receive(state);
  }

  #broken() {
    return store.state.behind && !store.state.components.length;
  }

  #showGame() {
    this.#areas.clear();
    this.#main.replaceChildren();
    if (store.state.game) this.replaceChildren(h("pb-header"), this.#banner, this.#main, h("pb-status"));
    else this.replaceChildren(this.#banner, h("pb-start"));
  }

  #showArea() {
    const { area } = store.selection;
    if (!store.state.game) return;
    if (this.#broken()) return this.#main.replaceChildren(cannotRead());
    const shown = this.#areas.get(area) ?? h(`pb-${area}-area`);
    this.#areas.set(area, shown);
    this.#main.replaceChildren(shown);
  }
}

function cannotRead() {
  const { file, problems } = store.state;
  const open = () => showSource(file, store.state.problems[0]);
  const advice = problems.length > 1 ? "The problems are listed below." : "The problem is shown below.";
  const mend = button(`Open ${file}`, open, { class: "primary" });
  return h("div", { class: "empty" }, icon("file-alert-outline"), h("h2", null, "This game cannot be read"), advice, mend);
}

// A file that misses its target would otherwise replace the whole page.
for (const name of ["dragover", "drop"]) {
  addEventListener(name, (event) => {
    if (event instanceof DragEvent && event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
}

customElements.define("pb-app", App);
