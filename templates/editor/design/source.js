// The source view: a template's YAML or a document's Markdown, saved as it is typed, with each problem at its line.

import { ApiError } from "../api.js";
import { button, h, icon, nodes } from "../dom.js";
import { sentence } from "../wording.js";

/** @import { Edit, View } from "./model.js" */
/** @typedef {EventTarget & {view: Pick<View, "files" | "problems"> | null, edit: (make: () => Edit | null) => Promise<unknown>}} Files */

const PAUSE_MS = 350;

export class SourceView extends HTMLElement {
  #design;
  #file = "";
  /** @type {{file: string, base: string} | null} While there is unsaved typing, `base` is the text that it started from. */
  #typing = null;
  /** The file has changed elsewhere since the typing began. */
  #clash = false;
  #timer = 0;
  #sitting = 0;
  #tabs = h("div", { class: "design-files" });
  #notice = h("div", { class: "notice", hidden: true });
  #gutter = h("div", { class: "design-gutter", "aria-hidden": true });
  #text = h("textarea", { "aria-label": "Template source", spellcheck: "false", wrap: "off", autocapitalize: "off" });
  #problems = h("div", { class: "design-findings", role: "status" });

  /** @param {Files} design */
  constructor(design) {
    super();
    this.#design = design;
    design.addEventListener("view", () => this.hidden || this.draw());
    this.#text.addEventListener("input", () => this.#typed());
    this.#text.addEventListener("blur", () => this.#save());
    this.#text.addEventListener("focus", () => (this.#sitting = Date.now()));
    this.#text.addEventListener("scroll", () => (this.#gutter.scrollTop = this.#text.scrollTop));
    this.#text.addEventListener("keydown", (event) => this.#keepIndent(event));
  }

  get field() {
    return this.#text;
  }

  connectedCallback() {
    this.replaceChildren(this.#tabs, this.#notice, h("div", { class: "design-code" }, this.#gutter, this.#text), this.#problems);
  }

  /** @type {(file: string, line?: number | null) => void} */
  reveal(file, line) {
    if (!this.#typing) this.#file = file;
    this.draw();
    if (!line || this.#file !== file) return;
    const lines = this.#text.value.split("\n");
    const start = lines.slice(0, line - 1).reduce((sum, each) => sum + each.length + 1, 0);
    this.#text.focus();
    this.#text.setSelectionRange(start + (lines[line - 1]?.search(/\S|$/) ?? 0), start + (lines[line - 1]?.length ?? 0));
    const above = [...this.#gutter.children].slice(0, Math.max(line - 6, 0));
    this.#text.scrollTop = above.reduce((sum, row) => sum + row.clientHeight, 0);
  }

  #saved() {
    const files = this.#design.view?.files ?? [];
    return files.find(({ name }) => name === this.#file) ?? (this.#typing ? undefined : files[0]);
  }

  draw() {
    const [view, file] = [this.#design.view, this.#saved()];
    this.#file = file?.name ?? this.#file;
    const tab = (/** @type {{name: string, builtIn: boolean}} */ { name, builtIn }) =>
      button(name.replace(/^templates\//, ""), () => this.reveal(name), { class: "quiet", "aria-pressed": name === this.#file, icon: builtIn ? "lock-outline" : null });
    this.#tabs.replaceChildren(...(view?.files ?? []).map(tab));
    if (!this.#typing && this.#text.value !== (file?.text ?? "")) this.#text.value = file?.text ?? "";
    this.#text.readOnly = !this.#typing && (file?.builtIn ?? true);
    this.#explain(file);
    this.#number();
    const found = (view?.problems ?? []).filter((problem) => view?.files.some(({ name }) => name === problem.file));
    this.#problems.replaceChildren(
      ...found.map(({ severity, message, hint, file: name, line }) =>
        h(
          "button",
          { type: "button", class: `design-finding ${severity}`, onclick: () => this.reveal(name ?? "", line) },
          icon(severity === "error" ? "alert-circle-outline" : "alert-outline"),
          h("span", null, h("b", null, line ? `Line ${line}: ` : ""), sentence(message), hint && h("span", { class: "muted" }, ` · ${sentence(hint)}`)),
        ),
      ),
    );
  }

  /** @param {{text: string, builtIn: boolean} | undefined} file */
  #explain(file) {
    const typing = this.#typing;
    this.#clash = Boolean(typing && file?.text !== typing.base);
    const keep = () => {
      if (typing && file) typing.base = file.text;
      this.draw();
      return this.#save();
    };
    const drop = () => {
      this.#typing = null;
      this.draw();
    };
    const copy = () => this.#design.edit(() => ({ action: "copy-look", label: "Copy the look" }));
    const parts = this.#clash
      ? [h("p", null, "This file was changed elsewhere while you were typing."), file && button("Keep mine", keep), button("Drop mine", drop)]
      : file?.builtIn
        ? [h("p", null, "This look is built in. Your own file overrides its parts by their id."), button("Copy it into my file", copy)]
        : [];
    this.#notice.replaceChildren(...nodes(parts));
    this.#notice.classList.toggle("warning", this.#clash);
    this.#notice.hidden = !parts.length;
  }

  #number() {
    const here = (this.#design.view?.problems ?? []).filter((problem) => problem.file === this.#file);
    const rows = this.#text.value.split("\n").map((text, index) => {
      const problem = here.find(({ line }) => line === index + 1);
      return h("div", { class: problem?.severity, title: problem?.message, "data-text": text }, index + 1);
    });
    this.#gutter.replaceChildren(...rows);
    this.#gutter.scrollTop = this.#text.scrollTop;
  }

  #typed() {
    this.#typing ??= { file: this.#file, base: this.#saved()?.text ?? "" };
    this.#number();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#save(), PAUSE_MS);
  }

  /** Typing is saved only over the text that it started from. Otherwise it stays here, and the designer is asked. */
  async #save() {
    clearTimeout(this.#timer);
    const typing = this.#typing;
    if (!typing || this.#clash) return;
    let before = typing.base;
    const make = () => {
      if (this.#typing !== typing || this.#saved()?.text !== typing.base) return null;
      [before, typing.base] = [typing.base, this.#text.value];
      return { action: "source", label: `Type in ${typing.file}`, merge: `source ${typing.file} ${this.#sitting}`, file: typing.file, text: typing.base };
    };
    try {
      await this.#design.edit(make);
      if (this.#typing === typing && this.#saved()?.text === this.#text.value) this.#typing = null;
    } catch (error) {
      typing.base = before;
      if (!(error instanceof ApiError)) throw error;
    }
    this.draw();
  }

  /** @param {KeyboardEvent} event */
  #keepIndent(event) {
    if (event.key !== "Enter" || this.#text.readOnly || event.isComposing) return;
    const line = this.#text.value.slice(0, this.#text.selectionStart).split("\n").at(-1) ?? "";
    event.preventDefault();
    // This command, though old, is the only way to type into a field and keep its own undo.
    document.execCommand("insertText", false, `\n${" ".repeat(line.search(/\S|$/))}`);
  }
}

customElements.define("pb-design-source", SourceView);
