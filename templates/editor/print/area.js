// The print area.

customElements.define("pb-print-area", class extends HTMLElement {});
