// One document: its saved text and its problems, as the source view needs them, and its typeset pages.

import { ApiError, change, get } from "../api.js";
import { toast } from "../dom.js";

/** @import { Edit, Finding } from "../design/model.js" */
/** @import { Face } from "../shell/face.js" */

/** It fires `view` when the text or the problems have been read again, and `pages` when it has been typeset. */
export class Manuscript extends EventTarget {
  /** @type {{files: {name: string, text: string, builtIn: boolean}[], problems: Finding[]} | null} */
  view = null;
  /** @type {Face[]} These are the last pages that could be set. */
  pages = [];
  /** Why the text cannot be read, or why its pages cannot be set. */
  trouble = "";
  /** @type {Promise<unknown>} */ #queue = Promise.resolve();
  #wanted = false;
  #busy = false;

  /** @param {{name: string, file: string}} listed */
  constructor({ name, file }) {
    super();
    this.name = name;
    this.file = file;
  }

  /** Reads the text again. The pages are slower, so they follow, and typing is saved meanwhile. */
  async refresh() {
    await this.#inTurn(async () => {
      try {
        this.#show((await get("/api/file", { name: this.file }, { quiet: true })).text);
      } catch (error) {
        if (!(error instanceof ApiError)) throw error;
        // A document that is listed but has no file gets one at the first letter typed.
        if (error.code === "missing-file") this.#show("");
        else if (!this.view) toast(error.message, { error: true, hint: error.hint });
      }
    });
    this.#typeset();
  }

  /**
   * Saves typing. `make` is called when the saves before it are done, so it sees their result.
   * @param {() => Edit | null} make
   */
  edit(make) {
    return this.#inTurn(async () => {
      const [was, edit] = [this.view?.files[0].text, make()];
      if (!edit) return;
      try {
        await change("/api/file", { name: this.file, was, text: edit.text, merge: edit.merge }, { quiet: true });
      } catch (error) {
        if (!(error instanceof ApiError)) throw error;
        // The source view asks what to do about a conflict, once it has the other text.
        if (error.code === "conflict") this.refresh();
        else toast(error.message, { error: true, hint: error.hint });
        throw error;
      }
      this.#show(edit.text);
    });
  }

  /** One request is under way at a time, and whatever is saved meanwhile is set by the next. */
  async #typeset() {
    this.#wanted = true;
    if (this.#busy) return;
    this.#busy = true;
    while (this.#wanted) {
      this.#wanted = false;
      /** @type {{pages: Face[], problems: Finding[]} | null} */
      const set = await get("/api/documents/pages", { name: this.name }, { quiet: true }).catch(() => null);
      if (!set) continue;
      const errors = set.problems.filter(({ severity }) => severity === "error");
      const cause = errors.find(({ file }) => file === this.file) ?? errors[0];
      this.trouble = set.pages.length ? "" : (cause?.message ?? "there are no pages");
      if (set.pages.length) this.pages = set.pages;
      this.dispatchEvent(new Event("pages"));
      this.#inTurn(async () => this.view && this.#show(this.view.files[0].text, set.problems));
    }
    this.#busy = false;
  }

  /** @param {string} text */
  #show(text, problems = this.view?.problems ?? []) {
    this.view = { files: [{ name: this.file, text, builtIn: false }], problems };
    this.dispatchEvent(new Event("view"));
  }

  /** @param {() => Promise<unknown>} work */
  #inTurn(work) {
    const done = this.#queue.then(work);
    this.#queue = done.catch(() => {});
    return done;
  }
}
