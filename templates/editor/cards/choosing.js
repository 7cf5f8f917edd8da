// Filling cells by sight, with the pickers for icons, pictures and colours.

import { pickColor, pickIcon, pickPicture } from "../forms/pickers.js";
import { mayChange } from "./commands.js";
import { spelledFor } from "./pictures.js";

/** @import { Grid } from "./grid.js" */

/** @type {Record<string, {label: string, icon: string, pick: (options: {value: string}) => Promise<string | null>}>} */
const PICKERS = {
  icon: { label: "Choose an icon", icon: "star-four-points-outline", pick: pickIcon },
  color: { label: "Choose a colour", icon: "palette-outline", pick: pickColor },
  art: { label: "Choose a picture", icon: "image-outline", pick: pickPicture },
  back: { label: "Choose a picture for the back", icon: "image-outline", pick: pickPicture },
};

/**
 * Return the picker that suits the active cell, if one does. What is picked goes into every selected row.
 * @param {Grid} grid
 */
export function pickerFor(grid) {
  const { sheet, cursor } = grid;
  const { column } = cursor.active;
  const { part, name, computed } = sheet.columns[column] ?? {};
  const picker = PICKERS[part ?? ""] ?? PICKERS[{ icon: "icon", color: "color", colour: "color" }[name] ?? ""];
  if (!picker || sheet.readOnly || computed) return null;
  const run = async () => {
    const picked = await picker.pick({ value: cursor.row?.cells[column] ?? "" });
    grid.focus();
    if (picked === null) return;
    const text = picker.pick === pickPicture ? await spelledFor(sheet, name, picked) : picked;
    const indexes = cursor.indexes.length ? cursor.indexes : [sheet.rows.length];
    sheet.setCells(indexes.map((index) => ({ index, column, text })), picker.label);
  };
  return { ...picker, run };
}

/**
 * Put an icon at the caret, or use the cell's own picker if it has one.
 * @param {Grid} grid
 */
export async function insertIcon(grid) {
  const { editor } = grid;
  if (!mayChange(grid.sheet)) return;
  const own = editor.isOpen ? null : pickerFor(grid);
  if (own?.pick === pickIcon) return own.run();
  editor.open();
  if (!editor.isOpen) return;
  const { selectionStart, selectionEnd } = editor.input;
  editor.held = true;
  const name = await pickIcon();
  editor.held = false;
  grid.focus();
  editor.input.setSelectionRange(selectionStart, selectionEnd);
  const before = editor.input.value.slice(0, selectionStart);
  if (name) editor.insert(`${/[\p{L}.,;]$/u.test(before) ? " " : ""}:${name}:`);
}
