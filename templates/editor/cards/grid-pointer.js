// The pointer in the table: selecting, filling, resizing columns and opening menus.

import { renameColumn } from "./column-commands.js";
import { fill } from "./commands.js";
import { GUTTER, HEAD } from "./measures.js";
import { cellMenu, columnMenu } from "./menus.js";
import { acceptPictures, placePictures } from "./pictures.js";

/** @import { Area, Spot } from "./cursor.js" */
/** @import { Grid } from "./grid.js" */

/** @param {Grid} grid */
export function listenToPointer(grid) {
  const { cursor, editor } = grid;
  /** @type {(event: Event, selector: string) => boolean} */
  const isOn = ({ target }, selector) => target instanceof Element && Boolean(target.closest(selector));

  grid.addEventListener("pointerdown", (event) => {
    if (isOn(event, "textarea")) editor.deliberate = true;
    if (isOn(event, "button, textarea") || !isOn(event, ".grid-row, .grid-fill")) return;
    editor.finish();
    if (event.button) return;
    if (isOn(event, ".grid-fill")) dragFill(grid);
    else if (isOn(event, ".grid-resize")) dragWidth(grid, event);
    else dragSelection(grid, event, isOn(event, ".grid-number"), isOn(event, ".grid-head"));
  });
  grid.addEventListener("mousedown", (event) => {
    if (isOn(event, "textarea")) return;
    event.preventDefault();
    grid.focus();
  });
  grid.addEventListener("dblclick", (event) => {
    if (isOn(event, "button, textarea")) return;
    if (isOn(event, ".grid-resize")) {
      grid.measures.resize(edgeAt(grid, event), null);
      grid.draw();
    } else if (isOn(event, ".grid-column")) renameColumn(grid, grid.spotAt(event).column);
    else if (isOn(event, ".grid-cell")) editor.open();
  });
  grid.addEventListener("contextmenu", (event) => {
    if (isOn(event, "textarea") && editor.isOpen) return;
    event.preventDefault();
    if (!isOn(event, ".grid-row")) return;
    const [spot, { top, left, bottom, right }] = [grid.spotAt(event), cursor.area];
    const inside = spot.row >= top && spot.row <= bottom && spot.column >= left && spot.column <= right;
    if (!inside && !isOn(event, ".grid-head")) cursor.select(spot, spot, false);
    const show = () => (isOn(event, ".grid-column") ? columnMenu(grid, spot.column, event) : cellMenu(grid, event, spot.column));
    // Where the menu is asked for as the button goes down, its release would close the menu again.
    if (event.buttons) addEventListener("pointerup", () => setTimeout(show), { once: true });
    else show();
  });
  acceptPictures(grid, (files, event) => {
    const spot = grid.spotAt(event);
    const column = grid.sheet.columns[spot.column];
    cursor.select(spot);
    placePictures(cursor, spot.row, files, ["art", "back"].includes(column?.part ?? "") ? column.name : undefined);
  });
}

/**
 * Follow the pointer until it is released, scrolling the table while it is beyond an edge.
 * @type {(grid: Grid, move: (event: PointerEvent) => void, end?: () => void) => void}
 */
function follow(grid, move, end) {
  const over = new AbortController();
  /** @type {PointerEvent | null} */
  let last = null;
  /** @type {(at: number, low: number, high: number) => number} */
  const beyond = (at, low, high) => (Math.min(0, at - low) + Math.max(0, at - high)) / 3;
  const scroll = () => {
    if (over.signal.aborted) return;
    const { left, top, right, bottom } = grid.getBoundingClientRect();
    const across = last ? beyond(last.clientX, left + GUTTER / 4, right - 16) : 0;
    const down = last ? beyond(last.clientY, top + (end ? HEAD : 0), bottom - 16) : 0;
    if (last && (across || down)) {
      grid.scrollBy(across, down);
      move(last);
    }
    requestAnimationFrame(scroll);
  };
  addEventListener("pointermove", (event) => {
    last = event;
    move(event);
  }, over);
  addEventListener("pointercancel", () => over.abort(), over);
  addEventListener("pointerup", () => [over.abort(), end?.()], over);
  scroll();
}

/** @type {(grid: Grid, event: PointerEvent, wholeRows: boolean, wholeColumns: boolean) => void} */
function dragSelection(grid, event, wholeRows, wholeColumns) {
  const { cursor, sheet } = grid;
  const start = event.shiftKey ? cursor.active : grid.spotAt(event);
  const reach = (/** @type {PointerEvent} */ pointer) => {
    const to = grid.spotAt(pointer);
    const active = { row: wholeColumns ? 0 : start.row, column: wholeRows ? 0 : start.column };
    const corner = { row: wholeColumns ? sheet.order.length - 1 : to.row, column: wholeRows ? cursor.lastColumn : to.column };
    cursor.select(active, corner, false);
  };
  reach(event);
  follow(grid, reach);
}

/** @param {Grid} grid */
function dragFill(grid) {
  const source = grid.cursor.area;
  let target = source;
  follow(
    grid,
    (event) => {
      target = stretched(source, grid.spotAt(event));
      grid.reach.hidden = false;
      grid.place(grid.reach, target);
    },
    () => {
      grid.reach.hidden = true;
      fill(grid.cursor, source, target);
    },
  );
}

/** @type {(area: Area, spot: Spot) => Area} The area grows along whichever way the spot is further outside it. */
function stretched(area, { row, column }) {
  const taller = { ...area, top: Math.min(area.top, row), bottom: Math.max(area.bottom, row) };
  const wider = { ...area, left: Math.min(area.left, column), right: Math.max(area.right, column) };
  const down = taller.bottom - taller.top - (area.bottom - area.top);
  return down >= wider.right - wider.left - (area.right - area.left) ? taller : wider;
}

/** @type {(grid: Grid, event: MouseEvent) => number} This finds the column whose right edge is under the pointer. */
const edgeAt = (grid, { clientX, clientY }) => grid.spotAt({ clientX: clientX - 12, clientY }).column;

/** @type {(grid: Grid, event: PointerEvent) => void} */
function dragWidth(grid, event) {
  const column = edgeAt(grid, event);
  const width = grid.measures.lefts[column + 1] - grid.measures.lefts[column];
  follow(grid, ({ clientX }) => {
    grid.measures.resize(column, width + clientX - event.clientX);
    grid.draw();
  });
}
