// Following work that the server does in another process.

import { get } from "./api.js";
import { h } from "./dom.js";
import { sentence } from "./wording.js";

/** @typedef {{severity: string, code: string, message: string, hint: string | null, place?: string}} Finding */
/** @typedef {[copies: number, component: string, name: string, reason: string]} Change */
/**
 * @typedef {object} Job
 * @property {string} id
 * @property {"running" | "done" | "failed" | "cancelled"} state
 * @property {Record<string, any>} request
 * @property {{task: string, done: number, total: number} | null} progress
 * @property {Finding[]} [problems]
 * @property {{path: string, pages: number | null, bytes: number}[]} [files]
 * @property {{print: Change[], remove: Change[]}} [changes]
 * @property {{name: string, pages: [number, number][], captions: string[]}[]} [documents]
 */

/**
 * Show a job until it ends, or until it is no longer `wanted`. The route at `path` holds each question for a moment.
 * @type {<Own extends Job>(path: string, job: Own, show: (job: Own) => void, wanted: () => boolean) => Promise<void>}
 */
export async function follow(path, job, show, wanted) {
  let now = job;
  while (wanted()) {
    show(now);
    if (now.state !== "running") return;
    now = await get(path, { job: job.id }, { quiet: true }).catch((error) =>
      error.code === "conflict" ? { ...now, state: "cancelled" } : { ...now, state: "failed", problems: [{ ...error, message: error.message, severity: "error" }] },
    );
  }
}

/** Make a progress bar with a line that says what is being done. */
export function progressLine() {
  const [bar, words] = [h("progress", { "aria-label": "Progress" }), h("span", { class: "muted" })];
  return {
    element: h("div", { class: "job-progress" }, words, bar),
    show(/** @type {Job} */ { progress }) {
      words.textContent = progress ? `${progress.task}${progress.total ? `, ${progress.done.toLocaleString("en")} of ${progress.total.toLocaleString("en")}` : ""}` : "Starting…";
      if (progress?.total) bar.value = progress.done / progress.total;
      else bar.removeAttribute("value");
    },
  };
}

/** @param {Finding} found */
export function finding({ severity, message, hint, place }) {
  // A hint that names a flag or a command is for the terminal, and here a button does what it says. One that spells
  // out a table's setting is for those who write game.yaml.
  const useful = hint && !/(^|\s)(--\w|-o\b|punchboard \w|under data:)/.test(hint);
  const notes = [place && h("p", { class: "muted" }, place), useful && h("p", { class: "muted" }, sentence(hint))];
  return h("li", { class: `job-finding ${severity}` }, h("p", {}, sentence(message)), notes);
}
