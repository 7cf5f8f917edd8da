// The cards area.

customElements.define("pb-cards-area", class extends HTMLElement {});
