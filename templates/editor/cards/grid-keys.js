// The table's keys and clipboard, which are those of a spreadsheet.

import { insertIcon } from "./choosing.js";
import * as commands from "./commands.js";
import { cellMenu } from "./menus.js";
import { placePictures } from "./pictures.js";

/** @import { Grid } from "./grid.js" */

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** @param {Grid} grid */
export function listenToKeys(grid) {
  const { editor, cursor } = grid;
  let escaped = false;
  /** @type {number | null} After tabbing along a row, Enter goes back to the column where that began. */
  let tabbedFrom = null;

  /** @param {KeyboardEvent} event */
  function advance({ key, shiftKey }) {
    const { row, column } = cursor.active;
    const by = shiftKey ? -1 : 1;
    editor.finish();
    if (key === "Enter") return cursor.select({ row: row + by, column: tabbedFrom ?? column });
    tabbedFrom ??= column;
    const wraps = column + by < 0 || column + by > cursor.lastColumn;
    if (!wraps) cursor.move(0, by);
    else if (row + by >= 0 && row + by <= cursor.lastRow) cursor.select({ row: row + by, column: cursor.lastColumn - column });
    else return false;
  }

  editor.input.addEventListener("keydown", (event) => {
    if (event.isComposing || ["Shift", "Control", "Alt", "Meta"].includes(event.key)) return;
    const { key, shiftKey, altKey, ctrlKey, metaKey } = event;
    // Escape and then Tab leaves the table, so that it is no trap for the keyboard.
    const leaves = key === "Tab" && escaped;
    escaped = key === "Escape" && !editor.isOpen;
    if (leaves) return;
    const advances = key === "Tab" || (key === "Enter" && editor.isOpen && !(shiftKey || altKey || ctrlKey || metaKey));
    const handled = advances ? advance(event) : editor.isOpen ? whileTyping(grid, event) : whileSelecting(grid, event);
    if (key === "Enter" ? advances : key in ARROWS && !editor.isOpen) tabbedFrom = null;
    if (handled !== false) event.preventDefault();
  });
  grid.addEventListener("pointerdown", () => {
    [escaped, tabbedFrom] = [false, null];
  });

  for (const name of /** @type {const} */ (["copy", "cut"])) {
    editor.input.addEventListener(name, (event) => {
      if (editor.isOpen) return;
      event.preventDefault();
      event.clipboardData?.setData("text/plain", commands.copied(cursor));
      if (name === "cut") commands.clear(cursor);
    });
  }
  editor.input.addEventListener("paste", (event) => {
    if (editor.isOpen || !event.clipboardData) return;
    event.preventDefault();
    // A spreadsheet puts a picture of the cells on the clipboard too, so text comes first.
    const [text, files] = [event.clipboardData.getData("text/plain"), [...event.clipboardData.files]];
    if (text || !files.length) commands.paste(cursor, text);
    else placePictures(cursor, cursor.active.row, files);
  });
}

/** @type {(grid: Grid, event: KeyboardEvent) => unknown} It returns false for a key that is left to the browser. */
function whileTyping(grid, { key, ctrlKey, metaKey, altKey, shiftKey }) {
  const { editor, cursor } = grid;
  const command = (ctrlKey || metaKey) && !altKey;
  if (key === "Escape") return editor.finish(false);
  if (key === "Enter") return editor.insert("\n");
  if (command && key === "b") return editor.wrap("**");
  if (command && key === "i") return editor.wrap("*");
  if (command && key === "e") return insertIcon(grid);
  if (key === "F2") editor.deliberate = true;
  if (!(key in ARROWS) || editor.deliberate || shiftKey || command || editor.input.value.includes("\n")) return false;
  editor.finish();
  return cursor.move(...ARROWS[key]);
}

/** @type {(grid: Grid, event: KeyboardEvent) => unknown} It returns false for a key that is left to the browser. */
function whileSelecting(grid, { key, ctrlKey, metaKey, altKey, shiftKey }) {
  const { cursor, editor, sheet, measures } = grid;
  const command = (ctrlKey || metaKey) && !altKey;
  const from = shiftKey ? cursor.corner : cursor.active;
  const [last, { area }] = [Math.max(0, sheet.order.length - 1), cursor];
  /** @type {(row: number, column: number) => void} */
  const goTo = (row, column) => cursor.move(row - from.row, column - from.column, shiftKey);
  const page = (/** @type {number} */ way) => goTo(measures.rowAt(measures.tops[from.row] + way * (grid.clientHeight - 80)), from.column);
  if (key in ARROWS) {
    const [down, across] = ARROWS[key];
    if (altKey) return down ? commands.moveRows(cursor, down > 0 ? 1 : -1) : false;
    if (!command) return cursor.move(down, across, shiftKey);
    return goTo(down ? Math.max(0, down) * last : from.row, across ? Math.max(0, across) * cursor.lastColumn : from.column);
  }
  const showMenu = () => cellMenu(grid, editor.input);
  /** @type {Record<string, () => unknown>} */
  const plain = {
    Enter: () => editor.open(),
    F2: () => editor.open(),
    Delete: () => commands.clear(cursor),
    Backspace: () => commands.clear(cursor),
    Escape: () => cursor.select(cursor.active),
    Home: () => goTo(from.row, 0),
    End: () => goTo(from.row, cursor.lastColumn),
    PageUp: () => page(-1),
    PageDown: () => page(1),
    ContextMenu: showMenu,
    F10: () => shiftKey && showMenu(),
    " ": () => (shiftKey ? cursor.selectArea({ ...area, left: 0, right: cursor.lastColumn }) : editor.open()),
  };
  /** @type {Record<string, () => unknown>} */
  const withCommand = {
    Home: () => goTo(0, 0),
    End: () => goTo(last, cursor.lastColumn),
    Enter: () => commands.insertRows(cursor, !shiftKey),
    " ": () => cursor.selectArea({ ...area, top: 0, bottom: last }),
    "-": () => commands.removeRows(cursor),
    a: () => cursor.selectArea({ top: 0, left: 0, bottom: last, right: cursor.lastColumn }),
    d: () => commands.fillDown(cursor),
    r: () => area.left < area.right && commands.fillRight(cursor),
    e: () => insertIcon(grid),
  };
  const run = (command ? withCommand : plain)[key];
  return run ? run() : false;
}
