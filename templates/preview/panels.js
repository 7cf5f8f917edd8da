// What surrounds the pieces: the counts, the checks, the error banner and the downloads.

import { plural } from "../editor/wording.js";
import { $, element, note } from "./dom.js";
import { address } from "./host.js";

/** @import { Finding, Inspection, Piece, State } from "./types.js" */

const MOST_LISTED = 200;
const MOST_IN_BANNER = 5;
/** @type {Record<string, string>} */
const FILES = {
  "components.pdf": "Sheets of pieces",
  "backs.pdf": "Backs",
  "boards.pdf": "Boards",
  "rulebook.pdf": "Rulebook",
  "checklist.pdf": "Checklist",
};

/** @param {Piece[]} pieces */
export const copies = (pieces) => pieces.reduce((sum, piece) => sum + piece.copies, 0);

/** @type {(heading: string, findings: Finding[]) => void} */
export function showBanner(heading, findings) {
  $("banner").hidden = !heading;
  const more = findings.length - MOST_IN_BANNER;
  const notes = findings.slice(0, MOST_IN_BANNER).map(note);
  const list = element("ul", "notes", ...notes, more > 0 && element("li", "", `and ${more} more`));
  $("banner").replaceChildren(element("h2", "", heading), list);
}

/** @param {State} state */
function showStatus({ checking, inspection, broken }) {
  const { error = 0, warning = 0 } = inspection?.totals ?? {};
  const faults = [error && plural(error, "error"), warning && plural(warning, "warning")].filter(Boolean).join(", ");
  const checks = inspection?.checks.length;
  const verdict = faults || (checks ? `${plural(checks, "check")} passed` : "No problems");
  $("status").textContent = checking ? "Checking…" : verdict;
  $("status").className = checking ? "" : error ? "error" : warning || broken.length ? "warning" : "passed";
  $("findings").classList.toggle("checking", checking);
}

/** @type {(inspection: Pick<Inspection, "checks" | "findings">, reveal: (key: string) => void) => void} */
function showFindings({ checks, findings }, reveal) {
  const verdicts = checks.map(({ name, passed, where }) =>
    element("li", passed ? "passed" : "error", passed ? "✓ " : "✗ ", name, where && ` (with ${where})`),
  );
  const notes = findings.slice(0, MOST_LISTED).map((found) => {
    const made = note(found);
    const [key] = found.pieces ?? [];
    if (key) {
      made.appendChild(element("button", "link", "Show the piece")).onclick = () => {
        $("findings").hidePopover();
        reveal(key);
      };
    }
    return made;
  });
  $("findings").replaceChildren(
    ...(checks.length ? [element("h2", "", "Checks"), element("ul", "checks", ...verdicts)] : []),
    element("h2", "", "Problems and notes"),
    notes.length ? element("ul", "notes", ...notes) : element("p", "hint", "There are none."),
    findings.length > MOST_LISTED ? element("p", "hint", "For the rest, run punchboard check --json") : "",
  );
}

/** @param {string} name */
async function download(name) {
  const button = $("download");
  $("files").hidePopover();
  Object.assign(button, { disabled: true, textContent: "Building…" });
  try {
    const reply = await fetch(address(name));
    if (!reply.ok) throw new Error(await reply.text());
    const link = document.createElement("a");
    link.download = reply.headers.get("Content-Disposition")?.match(/"(.*)"/)?.[1] ?? name;
    link.href = URL.createObjectURL(await reply.blob());
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  } catch (error) {
    const reasons = (error instanceof Error ? error.message : "").split("\n").slice(0, MOST_IN_BANNER);
    const notes = reasons.map((message) => note({ severity: "error", message }));
    $("files").querySelector(".notes")?.replaceChildren(...notes);
    $("files").showPopover();
  }
  Object.assign(button, { disabled: false, textContent: "Download PDF" });
}

/** @param {Pick<Inspection, "files" | "totals">} inspection */
function showFiles({ files, totals }) {
  const buttons = (files.length ? files : ["components.pdf"]).map((name) => {
    const button = element("button", "file", FILES[name] ?? name, element("span", "hint", name));
    return Object.assign(button, { onclick: () => download(name) });
  });
  const advice = totals.error ? "While there are errors, only a draft can be made." : "Print at 100%, not “fit to page”.";
  $("files").replaceChildren(...buttons, element("p", "hint", advice), element("ul", "notes"));
}

/** @type {(state: State, reveal: (key: string) => void) => void} */
export function showPanels(state, reveal) {
  const { title, sections, inspection, broken, behind, checking } = state;
  document.title = `${broken.length ? "⚠ " : ""}${title || "Punchboard"} · preview`;
  $("title").textContent = title || (state.edition ? "Punchboard" : "Loading…");
  const pieces = plural(copies(sections.flatMap((section) => section.pieces)), "piece");
  const sheets = inspection?.sheets ? ` on ${plural(inspection.sheets, "sheet")}` : "";
  $("totals").textContent = sections.length ? pieces + sheets : "";
  const fault = broken.length > 1 ? "errors" : "an error";
  const heading = `This save has ${fault}${behind && sections.length ? ", so the last good one is shown" : ""}`;
  showBanner(broken.length ? heading : "", broken);
  showStatus(state);
  if (!checking || !$("files").childElementCount) {
    showFindings(inspection ?? { checks: [], findings: [] }, reveal);
    showFiles(inspection ?? { files: [], totals: {} });
  }
}
