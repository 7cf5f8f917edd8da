// <pb-overview-area>: the preview's own page, from which a piece can be taken to the other areas.

import { address } from "../api.js";
import { h } from "../dom.js";
import { store } from "../store.js";

class Overview extends HTMLElement {
  connectedCallback() {
    this.replaceChildren(h("iframe", { src: address("/overview"), title: "Every piece" }));
  }
}

addEventListener("message", ({ origin, data }) => {
  if (origin === location.origin && data.select) store.select(data.select);
});

customElements.define("pb-overview-area", Overview);
