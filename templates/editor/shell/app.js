// The frame of the page: navigation, undo and redo, and the area on show.

import "./face.js";
import "../cards/area.js";
import "../design/area.js";
import "../box/area.js";
import "../print/area.js";
import { change, get } from "../api.js";
import { button, h, iconButton } from "../dom.js";
import { store } from "../store.js";

const AREAS = /** @type {const} */ (["cards", "design", "box", "print"]);

class App extends HTMLElement {
  async connectedCallback() {
    store.receive(await get("/api/state"));
    const areas = Object.fromEntries(AREAS.map((name) => [name, h(`pb-${name}-area`)]));
    const tabs = AREAS.map((area) => button(area[0].toUpperCase() + area.slice(1), () => store.select({ area })));
    const undo = iconButton("undo", "Undo", () => change("/api/undo"));
    const redo = iconButton("redo", "Redo", () => change("/api/redo"));
    const main = h("main");
    this.append(h("header", { class: "toolbar" }, h("nav", { "aria-label": "Areas" }, tabs), undo, redo), main);
    store.watch(({ selection }) => [selection.area], () => main.replaceChildren(areas[store.selection.area]));
    for (;;) {
      await get("/api/state", { after: store.state.version }, { quiet: true }).then(
        (state) => store.receive(state),
        () => new Promise((resolve) => setTimeout(resolve, 1000)),
      );
    }
  }
}

customElements.define("pb-app", App);
