// The rules area: a document's Markdown beside its pages.

import { change, get } from "../api.js";
import { SourceView } from "../design/source.js";
import { askText, button, h, icon, menu } from "../dom.js";
import { store } from "../store.js";
import { plural, sentence } from "../wording.js";
import { tools } from "./inserts.js";
import { Manuscript } from "./manuscript.js";
import { Pages } from "./pages.js";

/** @typedef {{name: string, file: string}} Listed */
/** @typedef {{manuscript: Manuscript, source: SourceView, pages: Pages}} Opened */

/** @param {string} name */
const titleOf = (name) => sentence(name.replaceAll("-", " "));

class RulesArea extends HTMLElement {
  /** @type {Listed[]} */ #listed = [];
  /** @type {Map<string, Opened>} Each document keeps its own text area, and so any typing that is not saved yet. */
  #opened = new Map();
  /** @type {Opened | null} */ #shown = null;
  #name = "rulebook";
  #chooser = h("button", { class: "rules-chooser", "aria-haspopup": "menu", onclick: () => this.#menu() });
  #count = h("span", { class: "muted rules-count" });
  #toolbar = h("div", { class: "toolbar" }, this.#chooser, tools(() => this.#shown?.source.field), h("span", { class: "spacer" }), this.#count);
  #stop = () => {};

  connectedCallback() {
    let followed = /** @type {unknown} */ (null);
    this.#stop = store.watch(
      ({ state, selection }) => [state.revision, selection.reveal],
      async () => {
        const { reveal } = store.selection;
        const at = reveal === followed ? null : reveal;
        followed = reveal;
        this.#listed = await get("/api/documents");
        const led = this.#listed.find(({ file }) => file === at?.file);
        await this.#show(led?.name ?? this.#name);
        if (led) this.#shown?.source.reveal(led.file, at?.line);
      },
    );
  }

  disconnectedCallback() {
    this.#stop();
  }

  /** @param {string} name of a document. If the game has none of that name, its first is shown. */
  async #show(name) {
    this.#name = name;
    const listed = this.#listed.find((each) => each.name === name) ?? this.#listed[0];
    const opened = listed ? this.#open(listed) : null;
    if (!opened) this.replaceChildren(this.#offer());
    else if (opened !== this.#shown) {
      this.#chooser.ariaLabel = `Document: ${titleOf(listed.name)}`;
      this.#chooser.replaceChildren(icon("book-open-page-variant-outline"), h("bdi", null, titleOf(listed.name)), icon("chevron-down"));
      this.replaceChildren(this.#toolbar, opened.source, opened.pages);
    }
    this.#shown = opened;
    this.#countPages();
    await opened?.manuscript.refresh();
  }

  /** @param {Listed} listed */
  #open(listed) {
    const key = `${listed.name} ${listed.file}`;
    let opened = this.#opened.get(key);
    if (!opened) {
      const manuscript = new Manuscript(listed);
      opened = { manuscript, source: new SourceView(manuscript), pages: new Pages(manuscript) };
      Object.assign(opened.source.field, { ariaLabel: listed.file, wrap: "soft", spellcheck: true, readOnly: true });
      manuscript.addEventListener("pages", () => this.#countPages());
      this.#opened.set(key, opened);
    }
    return opened;
  }

  #countPages() {
    const { file, pages } = this.#shown?.manuscript ?? {};
    this.#count.textContent = pages?.length ? `${file} · ${plural(pages.length, "page")}` : "";
  }

  #offer() {
    const start = button("Start a rulebook", () => this.#make("start"), { class: "primary" });
    const other = button("Add another kind of document…", () => this.#add(), { class: "quiet" });
    const advice = "Its pictures and numbers come from the game, so they change when the game does.";
    return h("div", { class: "empty" }, icon("book-open-page-variant-outline"), h("h2", null, "This game has no rulebook yet"), advice, start, other);
  }

  #menu() {
    const current = this.#shown?.manuscript.name;
    const items = this.#listed.map(({ name, file }) => ({ label: titleOf(name), icon: name === current ? "check" : "file-document-outline", keys: file, run: () => this.#show(name) }));
    const start = this.#listed.some(({ name }) => name === "rulebook") ? [] : [{ label: "Start a rulebook", icon: "plus", run: () => this.#make("start") }];
    menu(this.#chooser, [...items, null, ...start, { label: "Add a document…", icon: "plus", run: () => this.#add() }]);
  }

  async #add() {
    const title = await askText("Add a document", "Its title, such as Scenarios or Quick reference", "", "Add");
    if (title) await this.#make("add", { title });
  }

  /** @param {"start" | "add"} action */
  async #make(action, body = {}) {
    const name = await change(`/api/documents/${action}`, body);
    this.#listed = await get("/api/documents");
    await this.#show(name);
    this.#shown?.source.field.focus();
  }
}

customElements.define("pb-rules-area", RulesArea);
