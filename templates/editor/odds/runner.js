// The panel that follows a run of odds, a playtest or a tuning, and then shows its report.

import { address, change, get } from "../api.js";
import { changeWithConsent } from "../consent.js";
import { button, h, icon, nodes } from "../dom.js";
import { finding, follow, progressLine } from "../jobs.js";
import { store } from "../store.js";

/** @import { Child } from "../dom.js" */
/** @import { Run } from "./types.js" */

export class Runner {
  /** @type {Run | null} */
  job = null;
  #tools = h("div", { class: "toolbar" });
  #body = h("div", { class: "odds-report" });
  element = h("section", { class: "odds-result", "aria-label": "Report" }, this.#tools, this.#body);
  #progress = progressLine();
  #turn = 0;
  #drawn = { tools: "", body: "" };
  /** @type {Promise<unknown> | null} */ #resumed = null;
  #kind;
  #options;

  /**
   * @param {"simulate" | "playtest" | "tune"} kind
   * @param {{blank: string, changed?: () => void, tools?: (job: Run) => Child | Child[]}} options
   *   `blank` is said until there is a run, `changed` hears when one ends, and `tools` adds to a finished one's toolbar.
   */
  constructor(kind, options) {
    this.#kind = kind;
    this.#options = options;
  }

  /** The game has been saved since the run began. */
  get stale() {
    return this.job?.request.revision !== store.state.revision;
  }

  /** Show how things stand, picking up any run that began before the page was loaded. */
  async resume() {
    this.#resumed ??= get("/api/odds/latest", { kind: this.#kind }).then((job) => void (job && !this.job && this.#follow(job)));
    await this.#resumed;
    this.#draw();
  }

  /** @param {Record<string, unknown>} request */
  async start(request) {
    const job = await changeWithConsent("/api/odds/run", { ...request, kind: this.#kind });
    if (job) this.#follow(job);
  }

  /** @param {Run} job */
  #follow(job) {
    const turn = ++this.#turn;
    const show = (/** @type {Run} */ now) => {
      this.job = now;
      this.#progress.show(now);
      this.#draw();
    };
    follow("/api/odds/job", job, show, () => turn === this.#turn);
  }

  #draw() {
    const { job } = this;
    const body = `${job?.id} ${job?.state}`;
    const tools = `${body} ${this.stale}`;
    const before = this.#drawn;
    this.#drawn = { tools, body };
    if (before.tools !== tools) {
      this.#tools.hidden = !job || ["failed", "cancelled"].includes(job.state);
      this.#tools.replaceChildren(...nodes(job && this.#toolsFor(job)));
      this.#options.changed?.();
    }
    if (before.body === body) return;
    // The last report stays in view, faded, until the next is ready.
    this.#body.classList.toggle("odds-stale", job?.state === "running");
    if (job?.state !== "running" || !this.#body.querySelector("iframe")) this.#body.replaceChildren(...nodes(this.#bodyFor(job)));
  }

  /** @type {(job: Run) => Child[]} */
  #toolsFor(job) {
    if (job.state === "running") return [this.#progress.element, button("Stop", () => change("/api/odds/stop", { job: job.id }), { icon: "stop" })];
    if (job.state !== "done") return [];
    const save = h("a", { class: "button", href: address("/api/odds/report", { job: job.id, download: 1 }), download: "" }, icon("download-outline"), "Save the report");
    const note = this.stale && h("span", { class: "odds-outdated" }, icon("history"), "The game has changed since this run");
    return [...nodes(this.#options.tools?.(job)), note, h("span", { class: "spacer" }), save];
  }

  /** @type {(job: Run | null) => Child} */
  #bodyFor(job) {
    if (!job) return h("div", { class: "empty" }, icon("chart-box-outline"), this.#options.blank);
    if (job.state === "running") return null;
    if (job.state === "cancelled") return h("div", { class: "empty", role: "status" }, "Stopped.");
    if (job.state === "done") return h("iframe", { src: address("/api/odds/report", { job: job.id }), title: "Report" });
    const problems = (job.problems ?? []).map((found) => ({ ...found, message: found.message.replace(/^--\w+: /, "") }));
    return h("div", { class: "odds-failure", role: "alert" }, h("h2", null, "This could not be run"), h("ul", { class: "job-findings" }, problems.map(finding)));
  }
}
