// Typing in a cell. One text box always has the table's focus, unseen until there is typing, so that the first letter
// is never lost and input methods work. The text is saved at each pause, and all those saves are one step to undo.

import { h, toast } from "../dom.js";
import { mayChange } from "./commands.js";
import { titleOf } from "./sheet.js";

/** @import { Grid } from "./grid.js" */
/** @import { Sheet } from "./sheet.js" */

const LEAST_WIDTH = 260;
const PAUSE_MS = 300;

/** The saves of one spell of typing in one cell. */
class Typing {
  /** @type {string[]} The server may find any of these in the cell, and they are no one else's change. */
  #sent = [];
  #busy = false;
  #over = false;
  #timer = 0;

  /** @param {Sheet} sheet @param {number} index @param {number} column */
  constructor(sheet, index, column) {
    this.sheet = sheet;
    this.index = index;
    this.column = column;
    this.original = this.text = this.saved = sheet.rows[index]?.cells[column] ?? "";
    const label = `Edit ${titleOf(sheet.columns[column])}`;
    this.row = sheet.reference(index);
    this.request = { ...sheet.basis(), label, merge: crypto.randomUUID(), typing: true };
    sheet.typingIn = sheet.rows[index] ?? null;
  }

  /** @param {string} text */
  set(text) {
    this.#show(text);
    clearTimeout(this.#timer);
    this.sheet.unsent = true;
    // A new row has no card to draft until it is saved.
    this.#timer = setTimeout(() => this.#catchUp(), this.sheet.typingIn?.item === null ? 0 : PAUSE_MS);
  }

  async #catchUp() {
    this.sheet.unsent = false;
    if (this.#busy) return;
    this.#busy = true;
    while (!this.#over && !this.sheet.unsent && this.text !== (this.#sent.at(-1) ?? this.original)) await this.#save(true);
    this.#busy = false;
  }

  /** @param {string} text */
  #show(text) {
    if (text === this.text) return;
    this.text = text;
    this.sheet.show([{ index: this.index, column: this.column, text }]);
    this.sheet.typingIn = this.sheet.rows[this.index];
    this.sheet.dispatchEvent(new CustomEvent("typed", { detail: { [this.sheet.columns[this.column].name]: text } }));
  }

  /** @param {boolean} quiet */
  async #save(quiet) {
    const { text } = this;
    const row = { ...this.row, cells: { [this.column]: text }, typed: [this.saved, ...this.#sent.slice(-2)] };
    this.#sent.push(text);
    const saved = await this.sheet.send("cells", { ...this.request, rows: [row] }, quiet);
    if (saved) this.saved = text;
    return saved;
  }

  /**
   * Save the last text, and tell whether that worked.
   * @param {string} text
   */
  async end(text) {
    this.#over = true;
    clearTimeout(this.#timer);
    this.sheet.unsent = false;
    this.#show(text);
    this.sheet.typingIn = null;
    if (this.#busy || text !== this.saved) return this.#save(text === this.original && this.saved === text);
    await this.sheet.load();
    return true;
  }
}

export class CellEditor {
  input = h("textarea", { class: "grid-input", dir: "auto", spellcheck: "false", "aria-controls": "cards-grid" });
  /** If this is true the arrow keys move the caret. Otherwise they leave the cell, as in a spreadsheet. */
  deliberate = false;
  /** @type {Typing | null} */
  #typing = null;

  /** @param {Grid} grid */
  constructor(grid) {
    this.grid = grid;
    this.input.addEventListener("beforeinput", (event) => this.isOpen || this.#may() || event.preventDefault());
    this.input.addEventListener("input", () => {
      if (this.isOpen || this.#start(false)) this.#typing?.set(this.input.value);
      else this.input.value = "";
      this.follow();
    });
    this.input.addEventListener("blur", () => document.hasFocus() && !this.held && this.finish());
  }

  /** While a picker is open the cell stays open too, to take what is picked. */
  held = false;

  get isOpen() {
    return this.#typing !== null;
  }

  #may() {
    const { sheet, cursor } = this.grid;
    const column = sheet.columns[cursor.active.column];
    if (!mayChange(sheet)) return false;
    if (column?.computed) toast(`${titleOf(column)} is calculated`, { hint: "change its formula under Box" });
    return Boolean(column) && !column.computed;
  }

  /** @param {boolean} deliberate */
  #start(deliberate) {
    const { sheet, cursor } = this.grid;
    if (!this.#may()) return false;
    cursor.select(cursor.active);
    this.#typing = new Typing(sheet, sheet.indexAt(cursor.active.row), cursor.active.column);
    this.deliberate = deliberate;
    return true;
  }

  /** @param {string} [text] is shown in place of the cell's own, and is saved at the next keystroke or at Enter */
  open(text) {
    if (this.isOpen || !this.#start(true)) return;
    this.input.value = text ?? this.#typing?.original ?? "";
    this.follow();
    this.grid.focus();
    this.input.setSelectionRange(this.input.value.length, this.input.value.length);
  }

  /** @param {string} text takes the place of what is selected in the open cell */
  insert(text) {
    this.input.setRangeText(text, this.input.selectionStart, this.input.selectionEnd, "end");
    this.input.dispatchEvent(new Event("input", { bubbles: true }));
  }

  /** @param {string} mark goes on both sides of what is selected */
  wrap(mark) {
    const { selectionStart: start, selectionEnd: end, value } = this.input;
    this.insert(mark + value.slice(start, end) + mark);
    this.input.setSelectionRange(start + mark.length, end + mark.length);
  }

  async finish(keep = true) {
    const [typing, { cursor }] = [this.#typing, this.grid];
    if (!typing) return;
    const [text, spot] = [keep ? this.input.value : typing.original, cursor.active];
    this.#typing = null;
    this.input.value = "";
    this.input.dispatchEvent(new Event("change", { bubbles: true }));
    this.follow();
    if ((await typing.end(text)) || !keep) return;
    const again = () => {
      this.finish();
      cursor.select(spot);
      this.open(text);
    };
    // What was refused is offered again, so that it need not be typed twice.
    toast(`“${text.slice(0, 80)}” was not saved`, { error: true, action: { label: "Edit it again", run: again } });
  }

  /** Put the text box over the active cell, and say there which cell that is. */
  follow() {
    const [{ cursor, sheet, measures }, { style }] = [this.grid, this.input];
    const { row, column } = cursor.active;
    if (!sheet.columns[column]) return;
    const where = cursor.row ? `row ${cursor.row.number ?? row + 1}` : "new row";
    this.input.ariaLabel = `${titleOf(sheet.columns[column])}, ${where}`;
    if (this.isOpen) this.input.removeAttribute("aria-activedescendant");
    else this.input.setAttribute("aria-activedescendant", `cell-${row}-${column}`);
    this.input.classList.toggle("open", this.isOpen);
    const area = { top: row, bottom: row, left: column, right: column };
    this.grid.place(this.input, area);
    if (!this.isOpen) return;
    const { x, width } = measures.box(area);
    const room = this.grid.scrollLeft + this.grid.clientWidth - x;
    if (this.input.scrollHeight > this.input.clientHeight) style.width = `${Math.max(width + 1, Math.min(LEAST_WIDTH, room))}px`;
    style.height = `${Math.max(this.input.offsetHeight, this.input.scrollHeight + 4)}px`;
  }
}
