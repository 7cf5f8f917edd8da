// The design area.

customElements.define("pb-design-area", class extends HTMLElement {});
