// The box area.

customElements.define("pb-box-area", class extends HTMLElement {});
