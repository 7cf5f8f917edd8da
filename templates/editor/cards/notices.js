// The lines above the table: why it cannot be edited, and how it is sorted and filtered.

import { change } from "../api.js";
import { button, h, icon, nodes, toast } from "../dom.js";
import { store } from "../store.js";
import { plural } from "../wording.js";
import { titleOf } from "./sheet.js";

/** @import { Sheet } from "./sheet.js" */

/** @type {Record<string, (file: string) => string>} */
const READ_ONLY = {
  workbook: (file) => `A workbook cannot be edited here. Open the ${file} in the game's folder, and each save shows at once.`,
  pulled: (file) => `${file} is a copy of a Google Sheet. Edit it there, and each pull shows here at once.`,
  combined: () => "These rows are every combination of some lists, which can be changed under Box.",
  none: () => "This component has no table, so all its pieces are alike.",
  unusual: (file) => `${file} is written in a way that cannot be changed safely here. Each save shows at once.`,
};

/** @param {Sheet} sheet */
async function convert(sheet) {
  const { file } = await change("/api/cards/convert", { component: sheet.component });
  const hint = sheet.readOnly === "workbook" ? "the workbook is untouched, and its formulas have become plain values" : null;
  toast(`The table is now ${file}`, { hint });
}

/** @param {Sheet} sheet */
export function notices(sheet) {
  const { readOnly, sort, search, filters, order, rows, columns } = sheet;
  const filtered = Boolean(search || filters.size);
  const how = [filtered && `Showing ${order.length.toLocaleString("en")} of ${plural(rows.length, "row")}`, sort && `${filtered ? "sorted" : "Sorted"} by ${titleOf(columns[sort.column])}`];
  return nodes(
    readOnly &&
      h("div", { class: "notice" }, icon("lock-outline"), h("p", { class: "spacer" }, READ_ONLY[readOnly](sheet.file)),
        readOnly === "workbook" && button("Open the folder", () => change("/api/cards/show-folder", {}), { title: store.state.folder }),
        button(readOnly === "none" ? "Give it a table" : "Convert to CSV and edit here", () => convert(sheet))),
    sheet.isArranged &&
      h("div", { class: "notice", role: "status" }, icon(filtered ? "filter-outline" : "sort"), h("p", { class: "spacer" }, how.filter(Boolean).join(", ")),
        sort && !filtered && !readOnly && button("Keep this order", () => sheet.reorderRows(order)),
        button(filtered ? "Show all" : "Back to the file's order", () => sheet.arrange({ sort: null, search: "", filters: new Map() }), { class: "quiet" })),
  );
}
