customElements.define("pb-start", class extends HTMLElement {});
