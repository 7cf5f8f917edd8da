// One piece in a dialog: both sides, as large as is asked for, beside its row's cells.

import { $, element } from "./dom.js";
import { inEditor, openInEditor } from "./host.js";
import { Tile } from "./tile.js";

const ZOOM_STEP = 1.4;
const MOST_PIXELS_PER_MM = 40;

export class Detail {
  /** @type {Tile | null} */
  tile = null;
  /** In pixels to the mm. */
  scale = 1;
  #box = /** @type {HTMLDialogElement} */ ($("detail"));
  #redraw;

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.#redraw = redraw;
    this.#box.onclick = ({ target }) => (target === this.#box || target === $("close")) && this.#box.close();
    this.#box.onclose = () => {
      if (!this.#box.open) this.tile = null;
    };
    $("closer").onclick = () => this.#zoom(this.scale * ZOOM_STEP);
    $("further").onclick = () => this.#zoom(this.scale / ZOOM_STEP);
    $("fit").onclick = () => this.#zoom(this.#fitting());
    $("edit").hidden = !inEditor;
    for (const area of ["cards", "design"]) $(`edit-${area}`).onclick = () => this.#edit(area);
  }

  /** @param {Tile} small the piece's tile on the page */
  open(small) {
    const stepping = this.tile !== null;
    this.tile = new Tile(small.section, small.piece);
    this.#describe(small);
    $("large").replaceChildren(this.tile.root);
    if (!this.#box.open) this.#box.showModal();
    // A board or a page may already be larger than the window, and a click must still enlarge it.
    const shown = (small.faces.firstElementChild?.clientWidth ?? 0) / (small.section.size[0] || 1);
    this.#zoom(stepping ? this.scale : Math.max(this.#fitting(), shown * ZOOM_STEP));
  }

  /**
   * Show the piece as a save has left it. A renamed piece has another key, so it is known by its row.
   * @param {Map<string, Tile>} tiles
   */
  follow(tiles) {
    if (!this.tile) return;
    const { key, section, piece } = this.tile;
    /** @param {Tile} other */
    const sameRow = (other) => other.section.id === section.id && other.piece.row === piece.row;
    const small = tiles.get(key) ?? (piece.row === undefined ? null : [...tiles.values()].find(sameRow));
    if (small) this.#describe(small);
    else this.#box.close();
  }

  /** @param {Tile} small */
  #describe({ section, piece, told }) {
    if (!this.tile) return;
    this.tile.describe(section, piece);
    this.tile.told = told;
    const cells = piece.cells.flatMap((cell, at) => (cell ? [element("dt", "", section.columns[at]), element("dd", "", cell)] : []));
    const facts = element("p", "hint", [section.title, piece.place].filter(Boolean).join(" · "));
    $("cells").replaceChildren(element("h2", "", piece.name), facts, element("dl", "", ...cells), this.tile.notes);
    $("edit").hidden = !inEditor || section.kind === "page";
    this.#box.className = section.kind;
  }

  #fitting() {
    const { size, backs, bleed } = this.tile?.section ?? { size: [60, 60], backs: false, bleed: 0 };
    const [across, down] = size.map((side) => Math.max(side, 10) + 2 * bleed);
    const room = (innerWidth > 720 ? 0.96 * innerWidth - 300 : 0.96 * innerWidth) - 56;
    return Math.min(14, (0.94 * innerHeight - 50) / down, room / across / (backs ? 2 : 1));
  }

  /** @param {number} scale */
  #zoom(scale) {
    const [pane, before] = [$("large"), this.scale];
    const middle = [pane.scrollLeft + pane.clientWidth / 2, pane.scrollTop + pane.clientHeight / 2];
    this.scale = Math.min(Math.max(scale, this.#fitting() / 2), MOST_PIXELS_PER_MM);
    pane.style.setProperty("--mm", `${this.scale}px`);
    if (this.tile?.faces.childElementCount) {
      const ratio = this.scale / before;
      pane.scrollTo(middle[0] * ratio - pane.clientWidth / 2, middle[1] * ratio - pane.clientHeight / 2);
    }
    if (this.tile) this.tile.drawn = "";
    this.#redraw();
  }

  /** @param {string} area */
  #edit(area) {
    if (this.tile) openInEditor({ area, component: this.tile.section.id, row: Math.max(this.tile.piece.row ?? 0, 0) });
  }
}
