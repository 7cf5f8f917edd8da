// The panel that follows a kit or an export while it is made, and then offers its files.

import { address, change } from "../api.js";
import { button, h, icon, iconButton, nodes, toast } from "../dom.js";
import { store } from "../store.js";
import { finding, follow, progressLine } from "../jobs.js";
import { plural } from "../wording.js";

/** @import { Change, Job } from "../jobs.js" */

const MOST_LISTED = 8;
const MOST_CHANGES = 200;

/** @param {number} bytes */
const fileSize = (bytes) => (bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`);

export class Result {
  #turn = 0;
  #drawn = "";
  #progress = progressLine();
  element = h("aside", { class: "print-result", "aria-label": "Your files", hidden: true });

  /** @param {Record<string, any>} request Its `title` names the work, and the rest is for the server. */
  async make(request) {
    await this.follow(await change("/api/print/make", request));
  }

  /** @param {Job | null} job */
  async follow(job) {
    const turn = ++this.#turn;
    this.element.hidden = !job;
    if (job) await follow("/api/print/job", job, (now) => this.#show(now), () => turn === this.#turn);
  }

  /** @param {Job} job */
  #show(job) {
    this.#progress.show(job);
    if (this.#drawn === job.id + job.state) return;
    this.#drawn = job.id + job.state;
    const close = iconButton("close", "Close", async () => {
      this.element.hidden = true;
      await change("/api/print/dismiss", { job: job.id });
    });
    const body = {
      running: () => [this.#progress.element, button("Cancel", () => change("/api/print/cancel", { job: job.id }))],
      cancelled: () => [h("p", { role: "status" }, "Cancelled. Nothing was written.")],
      failed: () => this.#failure(job),
      done: () => success(job),
    }[job.state]();
    const findings = h("ul", { class: "job-findings" }, (job.problems ?? []).slice(0, 50).map(finding));
    this.element.replaceChildren(...nodes(h("header", {}, h("h2", {}, job.request.title), job.state !== "running" && close), body, findings));
  }

  /** @param {Job} job */
  #failure({ request, problems = [] }) {
    const inTheWay = problems.some((found) => found.code === "cannot-write" && found.hint?.includes("--force"));
    const mayDraft = !request.draft && !inTheWay && request.product !== "calibration";
    return [
      h("p", { role: "alert" }, "This could not be made, for the reasons below."),
      inTheWay && button("Replace those files", () => this.make({ ...request, force: true }), { class: "danger" }),
      mayDraft && button("Make a draft anyway", () => this.make({ ...request, draft: true })),
    ];
  }
}

/** @param {Job} job */
function success(job) {
  const { files = [], changes, request } = job;
  const unchanged = changes && !files.length && !changes.remove.length;
  const recordable = ["kit", "changed"].includes(request.product) && !unchanged;
  return [
    unchanged && h("p", { role: "status" }, "Nothing has changed since the game was printed."),
    files.length > 0 && downloads(job),
    changes && changeList("Print", changes.print),
    changes && changeList("Take out of the box", changes.remove),
    recordable && recording(),
  ];
}

/** @param {Job} job */
function downloads({ id, files = [], request }) {
  const numbered = files.map((file, at) => ({ ...file, at }));
  // Among many files, the ones to open are an export's last and a kit's PDFs. A cutter's come with the rest.
  const chief = request.product === "export" ? numbered.slice(-1) : numbered.filter(({ pages }) => pages);
  const listed = files.length > MOST_LISTED ? chief : numbered;
  const links = listed.map(({ path, pages, bytes, at }) => {
    const facts = [pages && plural(pages, "page"), fileSize(bytes)].filter(Boolean).join(" · ");
    const words = h("span", {}, h("strong", {}, path.split("/").pop()), h("span", { class: "muted" }, facts));
    return h("a", { class: "button print-file", href: address("/api/print/download", { job: id, file: at }), download: true }, icon("download"), words);
  });
  const all = h("a", { class: "button primary", href: address("/api/print/download", { job: id }), download: true }, files.length === 2 ? "Download both files" : `Download all ${files.length} files`);
  const folder = files[files.length - 1].path.replace(/\/[^/]*$/, "");
  return h(
    "section",
    {},
    files.length > 1 && all,
    links,
    request.product !== "export" && request.product !== "web-page" && h("p", {}, ADVICE[request.product] ?? "Print at 100% (actual size), not “fit to page”."),
    h("p", { class: "muted", title: `${store.state.folder}/${folder}` }, `Also saved in the game's folder, under ${folder}.`),
    button("Open that folder", () => change("/api/print/show-folder", { job: id }), { icon: "folder-open-outline" }),
  );
}

const ADVICE = /** @type {Record<string, string>} */ ({
  booklet: "Print on both sides at 100%, turning on the short edge. Fold the stack, and staple it.",
  calibration: "Print it on both sides at 100%, follow the steps on it, and enter the two numbers under “Shift the backs”.",
});

/** @type {(heading: string, changes: Change[]) => HTMLElement | false} */
function changeList(heading, changes) {
  const pieces = changes.reduce((sum, [copies]) => sum + copies, 0);
  const lines = changes.slice(0, MOST_CHANGES).map(([copies, , name, reason]) => h("li", {}, `${copies} × ${name} `, h("span", { class: "muted" }, reason)));
  if (changes.length > MOST_CHANGES) lines.push(h("li", { class: "muted" }, `and ${changes.length - MOST_CHANGES} more`));
  return pieces > 0 && h("section", {}, h("h3", {}, `${heading}: ${plural(pieces, "piece")}`), h("ul", { class: "print-changes" }, lines));
}

function recording() {
  const record = button("I have printed this", async () => {
    const { pieces } = await change("/api/print/record");
    toast(`Recorded ${plural(pieces, "piece")} as printed`);
  }, { icon: "check" });
  return h("section", {}, h("p", { class: "muted" }, "Once it is printed, say so. Next time you can print only what has changed."), record);
}
