// Files that are dropped or chosen, whole folders included, and sending them to the import.

import { ApiError, upload } from "../api.js";
import { toast } from "../dom.js";
import { plural } from "../wording.js";

const TABLES = [".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".ods", ".yaml", ".yml", ".xls", ".numbers"];
const PICTURES = [".png", ".jpg", ".jpeg", ".webp", ".svg"];
const MOST_FILES = 5000;
export const ACCEPTED = [...TABLES, ...PICTURES].join();

/** @typedef {{file: File, path: string}} Dropped */

/** @type {(found: Dropped, suffixes: string[]) => boolean} */
const is = ({ path }, suffixes) => suffixes.some((suffix) => path.toLowerCase().endsWith(suffix));
/** @param {Dropped} found */
export const isTable = (found) => is(found, TABLES);
/** @param {File[]} files */
export const loose = (files) => files.map((file) => ({ file, path: file.name }));

/**
 * List what was dropped. Paths start from the spreadsheet's own folder, as the names in its cells do.
 * @param {DataTransfer} transfer
 */
export async function dropped(transfer) {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.length) return loose([...transfer.files]);
  /** @type {Dropped[]} */
  const found = [];
  for (const entry of entries) await gather(entry, found);
  const home = found.find(isTable)?.path.replace(/[^/]*$/, "") ?? "";
  const top = entries.length === 1 && entries[0].isDirectory ? `${entries[0].name}/` : "";
  return found.map(({ file, path }) => ({ file, path: path.slice(path.startsWith(home) ? home.length : top.length) }));
}

/** @type {(entry: FileSystemEntry, found: Dropped[]) => Promise<void>} */
async function gather(entry, found) {
  if (/^(\.|~\$)/.test(entry.name) || found.length > MOST_FILES) return;
  if (entry.isFile) {
    const file = await new Promise((resolve) => /** @type {FileSystemFileEntry} */ (entry).file(resolve, () => resolve(null)));
    if (file) found.push({ file, path: entry.fullPath.slice(1) });
    return;
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((resolve) => reader.readEntries(resolve, () => resolve([])));
    if (!batch.length) return;
    for (const child of batch) await gather(child, found);
  }
}

/**
 * Send the files one by one. Those that are refused are named at the end, and do not hold up the rest.
 * @param {Dropped[]} files
 * @param {(words: string) => void} tell of the progress
 */
export async function send(files, tell) {
  const wanted = files.filter((found) => is(found, [...TABLES, ...PICTURES]));
  const refusals = [];
  for (const [index, { file, path }] of wanted.entries()) {
    tell(`Reading ${file.name} (${index + 1} of ${wanted.length})…`);
    try {
      await upload("/api/start/import/file", file, { name: path }, { quiet: true });
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      refusals.push(error);
    }
  }
  const [first, others] = [refusals[0], files.length - wanted.length];
  const more = refusals.length > 1 ? `, and ${plural(refusals.length - 1, "other file")} could not be used` : "";
  if (first) toast(first.message + more, { error: true, hint: first.hint });
  if (others) toast(`Left out ${plural(others, "file")}`, { hint: "only spreadsheets, and PNG, JPEG, WebP or SVG pictures are used" });
}
