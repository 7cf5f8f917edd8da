// <pb-cards-area>: the selected component's table beside its live card.

import { button, h } from "../dom.js";
import { store } from "../store.js";
import { Deck } from "./deck.js";

class CardsArea extends HTMLElement {
  /** @type {Map<string, Deck>} Each component keeps its selection, sorting and column widths while another is shown. */
  #decks = new Map();
  #stop = () => {};

  connectedCallback() {
    this.#stop = store.watch(({ selection }) => [selection.component], () => this.#show());
  }

  disconnectedCallback() {
    this.#stop();
    this.replaceChildren();
  }

  #show() {
    const { component } = store.selection;
    if (component === null) {
      const add = button("Add a component", () => store.select({ area: "box" }), { class: "primary" });
      this.replaceChildren(h("div", { class: "empty" }, "There is nothing in the box yet.", add));
      return;
    }
    const deck = this.#decks.get(component) ?? new Deck(component);
    this.#decks.set(component, deck);
    this.replaceChildren(deck);
  }
}

customElements.define("pb-cards-area", CardsArea);
