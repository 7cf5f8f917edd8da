// <pb-start>: the home page or the import that is under way. Files may be dropped, and cells pasted, anywhere on it.

import { change, get } from "../api.js";
import { h, toast } from "../dom.js";
import { store } from "../store.js";
import { dropped, isTable, send } from "./files.js";
import { home, startFrom } from "./home.js";
import { Importer } from "./importer.js";

/** @import { Dropped } from "./files.js" */
/** @import { Choices } from "./types.js" */

export class Start extends HTMLElement {
  /** @type {Importer | null} */
  #importer = null;
  #progress = h("p", { class: "progress", role: "status" });
  #leaving = new AbortController();

  async connectedCallback() {
    const { signal } = this.#leaving;
    document.title = "Punchboard";
    this.addEventListener("dragover", (event) => this.toggleAttribute("dropping", event.dataTransfer?.types.includes("Files")));
    this.addEventListener("dragleave", (event) => event.relatedTarget || this.removeAttribute("dropping"));
    this.addEventListener("drop", async ({ dataTransfer }) => {
      this.removeAttribute("dropping");
      if (dataTransfer?.types.includes("Files")) this.take(await dropped(dataTransfer));
    });
    addEventListener("paste", (event) => this.#paste(event), { signal });
    await this.refresh();
  }

  disconnectedCallback() {
    this.#leaving.abort();
  }

  async refresh() {
    if (store.state.game) return;
    /** @type {Choices} */
    const choices = await get("/api/start");
    this.#importer = choices.draft && new Importer(this, choices, choices.draft);
    this.replaceChildren(this.#importer ?? home(this, choices), this.#progress);
    const offered = choices.examples.find(({ name }) => name === choices.offered);
    if (offered) startFrom(this, "example", offered, choices.folder);
  }

  /**
   * Say what is being done while it is done, and take nothing else meanwhile.
   * @param {string} words
   * @param {() => Promise<unknown>} work
   */
  async working(words, work) {
    if (this.#progress.textContent) return;
    this.#progress.textContent = words;
    await work().finally(() => this.#progress.replaceChildren());
  }

  /** @param {{text: string} | {link: string}} source */
  begin(source) {
    return this.working("link" in source ? "Fetching the sheet…" : "Reading the cells…", async () => {
      await change("/api/start/import", source);
      await this.refresh();
    });
  }

  /** @param {Dropped[]} files */
  take(files) {
    if (!files.length) return;
    if (!this.#importer && !files.some(isTable)) {
      return toast("Start with the spreadsheet", { error: true, hint: "drop it with its pictures, or add them afterwards" });
    }
    return this.working("Reading…", async () => {
      if (!this.#importer) await change("/api/start/import");
      await send(files, (words) => this.#progress.replaceChildren(words));
      if (this.#importer) this.#importer.show(await get("/api/start/import"));
      else await this.refresh();
    });
  }

  /** @param {ClipboardEvent} event */
  #paste({ clipboardData }) {
    const text = clipboardData?.getData("text/plain") ?? "";
    if (this.#importer || document.querySelector("dialog:modal") || !text.trim()) return;
    this.begin(/^\s*https?:\/\/\S+\s*$/.test(text) ? { link: text } : { text });
  }
}

customElements.define("pb-start", Start);
