// The real pages of the kit, drawn again whenever the game or its print settings change.

import { address, change } from "../api.js";
import { button, h } from "../dom.js";
import { finding, follow, progressLine } from "../jobs.js";
import { plural } from "../wording.js";

/** @import { Job } from "../jobs.js" */

const TITLES = /** @type {Record<string, string>} */ ({ components: "Pieces", backs: "Backs", boards: "Boards", rulebook: "Rulebook", checklist: "Checklist" });
const WIDTH = 300;

export class Sheets {
  #turn = 0;
  /** @type {Job | null} */ #job = null;
  /** @type {object} */ #choice = {};
  #progress = progressLine();
  #cancel = button("Cancel", () => this.#job && change("/api/print/cancel", { job: this.#job.id }), { class: "quiet", "aria-label": "Stop drawing the sheets" });
  #again = button("Draw the sheets", () => this.draw(this.#choice));
  #status = h("div", { class: "print-status", hidden: true }, this.#progress.element, this.#cancel, this.#again);
  #problems = h("ul", { class: "job-findings" });
  #pages = h("div", { class: "print-documents" });
  #shown = "";
  element = h("div", { class: "print-sheets" }, h("div", { class: "print-scroll", role: "region", "aria-label": "Sheets" }, this.#problems, this.#pages), this.#status);

  /** @param {object} choice This says which components to draw, and for how many players. */
  async draw(choice) {
    const turn = ++this.#turn;
    this.#choice = choice;
    this.element.setAttribute("aria-busy", "true");
    await follow("/api/print/job", await change("/api/print/sheets", choice), (job) => this.#show(job), () => turn === this.#turn);
  }

  stop() {
    this.#turn += 1;
  }

  /** @param {Job} job */
  #show(job) {
    const running = job.state === "running";
    this.#job = job;
    this.#progress.show(job);
    this.#status.hidden = job.state === "done" || job.state === "failed";
    this.#progress.element.hidden = this.#cancel.hidden = !running;
    this.#again.hidden = running;
    this.element.classList.toggle("print-stale", job.state !== "done");
    this.element.setAttribute("aria-busy", String(running));
    if (running || job.id === this.#shown) return;
    this.#shown = job.id;
    this.#problems.replaceChildren(...(job.problems ?? []).slice(0, 3).map(finding));
    if (job.documents) this.#pages.replaceChildren(...job.documents.map((each, at) => this.#document(job, each, at)));
  }

  /** @type {(job: Job, described: NonNullable<Job["documents"]>[number], at: number) => HTMLElement} */
  #document(job, { name, pages, captions }, at) {
    const title = TITLES[name.replace(".pdf", "")] ?? name;
    const caption = (/** @type {number} */ page) => captions[page] ?? `Page ${page + 1}`;
    /** @type {(page: number, width: number) => string} */
    const source = (page, width) => address("/api/print/page", { job: job.id, document: at, page, width: Math.round(width * devicePixelRatio) });
    const figures = pages.map(([width, height], page) => {
      const image = h("img", { loading: "lazy", src: source(page, WIDTH * 1.5), alt: `${title}: ${caption(page)}` });
      image.style.aspectRatio = `${width} / ${height}`;
      const open = h("button", { type: "button", onclick: () => enlarge(page, pages.length, source, (each) => `${title}: ${caption(each)}`) }, image);
      return h("figure", {}, open, h("figcaption", { class: "muted" }, caption(page)));
    });
    return h("section", {}, h("h2", {}, title, h("span", { class: "muted" }, plural(pages.length, "page"))), h("div", { class: "print-pages" }, figures));
  }
}

/** @type {(first: number, count: number, source: (page: number, width: number) => string, caption: (page: number) => string) => void} */
function enlarge(first, count, source, caption) {
  let page = first;
  const [image, heading] = [h("img"), h("h2")];
  const turn = (/** @type {number} */ by) => {
    page = (page + by + count) % count;
    image.src = source(page, 1400);
    image.alt = heading.textContent = caption(page);
  };
  const buttons = [button("Previous", () => turn(-1)), button("Next", () => turn(1)), button("Close", () => dialog.close(), { autofocus: true })];
  /** @type {HTMLDialogElement} */
  const dialog = h("dialog", { class: "print-enlarged", "aria-label": "Enlarged page" }, h("header", {}, heading, buttons), h("div", { tabindex: "0" }, image));
  dialog.addEventListener("keydown", (event) => turn({ ArrowLeft: -1, ArrowRight: 1 }[event.key] ?? 0));
  dialog.addEventListener("close", () => dialog.remove());
  turn(0);
  document.body.append(dialog);
  dialog.showModal();
}
