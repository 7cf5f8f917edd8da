// The side on the canvas: what the server last said of it, which layers are selected, and the one way to change it.

import { ApiError, change, get } from "../api.js";
import { toast } from "../dom.js";
import { store } from "../store.js";

/** @import { Box, Matrix, Point } from "./geometry.js" */

/**
 * One element of the template.
 * @typedef {object} Layer
 * @property {number[]} at is its position in each container on the way to it
 * @property {string} kind
 * @property {string} label
 * @property {Record<string, any>} values are those that the game's own files set
 * @property {Record<string, any>} inherited are those of the look, or what a formula comes to on this piece
 * @property {Record<string, any>} written has every key as it is written, wherever that is
 * @property {string | null} from is the file that it is inherited from
 * @property {boolean} removed is true if it is inherited and switched off
 * @property {boolean} flows is true if its container decides where it goes
 * @property {string | null} arrangement says how it sets out the layers in it, and is null if it can hold none
 * @property {string} file
 * @property {number} line
 * @property {[string, number][]} lines
 * @property {Layer[]} children
 * @property {Layer | null} parent
 * @property {Placed[]} placed has one for each time that it is drawn on this piece
 */
/**
 * Where a layer was drawn. Boxes are in the template's millimetres, which `matrix` takes to the face.
 * @typedef {object} Placed
 * @property {Layer} layer
 * @property {Placed | null} parent
 * @property {Box} box
 * @property {Box} inner is the box from which its children are measured
 * @property {Box} frame is the box that has the handles
 * @property {Matrix} matrix
 * @property {number} angle
 * @property {"box" | "points" | "path" | "outline"} grip says what a drag changes
 * @property {boolean} solid is true if a click anywhere inside it meets something drawn
 * @property {Record<string, any>} settings are what its keys come to on this piece
 * @property {Point[]} [outline] of a shape
 */
/** @typedef {{severity: string, message: string, hint: string | null, file: string | null, line: number | null}} Finding */
/**
 * @typedef {object} View
 * @property {string} revision
 * @property {string} version names the template's texts
 * @property {string} component
 * @property {number} row
 * @property {"front" | "back"} side
 * @property {boolean} repeats is true for a back that is the front again
 * @property {string} name
 * @property {{picture: string, size: [number, number], shape: string} | null} face
 * @property {{name: string, header: string}[]} columns
 * @property {Record<string, string>} parts has the column that plays each part
 * @property {Finding[]} problems
 * @property {{name: string, text: string, builtIn: boolean}[]} files
 * @property {boolean} [isNew] is true until the first change makes the game's own template
 * @property {Layer | null} root
 * @property {Placed[]} placed in the order of drawing
 */
/** @typedef {{action: string, label: string, merge?: string} & Record<string, any>} Edit */

/** These actions leave every layer at its address. */
const STEADY = ["place", "set", "copy-look"];

/** @type {(layer: Layer) => Layer[]} */
export const everyLayer = (layer) => [layer, ...layer.children.flatMap(everyLayer)];

/**
 * An include may have no box of its own, and is then drawn only through its children.
 * @type {(layer: Layer) => boolean}
 */
export const isDrawn = (layer) => layer.placed.length > 0 || layer.children.some(isDrawn);

/**
 * A line or shape that is repeated many times, such as hatching, is a pattern and not a thing to take hold of.
 * @type {(layer: Layer) => boolean}
 */
export const isPattern = (layer) => layer.kind === "shape" && layer.placed.length > 12;

/** @type {(outer: Layer, inner: Layer | null) => boolean} */
export const contains = (outer, inner) => Boolean(inner) && (outer === inner || contains(outer, inner?.parent ?? null));

/** It fires `view` when the side has been read again, `selection`, `busy`, and the requests `source` and `inspect`. */
export class Design extends EventTarget {
  /** @type {View | null} */ view = null;
  /** Why there is no view. */
  trouble = "";
  /** This goes up whenever addresses may have changed, so that a drag which began before can give up. */
  epoch = 0;
  /** @type {Map<string, Layer>} */ #layers = new Map();
  /** @type {Map<string, number>} Each selected address, and which turn of its loop was clicked. */
  #selected = new Map();
  /** @type {Promise<unknown>} */ #queue = Promise.resolve();
  #waiting = 0;
  #reading = false;

  get selection() {
    return [...this.#selected.keys()].flatMap((key) => this.#layers.get(key) ?? []);
  }

  /** The selected layers that are drawn on this piece, without those that are inside another. */
  get held() {
    const layers = this.selection;
    const outermost = layers.filter((layer) => !layers.some((other) => contains(other, layer.parent)));
    /** @type {(layer: Layer) => Placed | Placed[]} */
    const drawn = (layer) => layer.placed[this.#selected.get(layer.at.join()) ?? 0] ?? layer.placed[0] ?? layer.children.flatMap(drawn);
    return outermost.flatMap(drawn);
  }

  /** @param {(Layer | Placed)[]} chosen */
  select(chosen) {
    this.#selected = new Map(chosen.map(entry));
    this.#selected.delete("");
    this.tell("selection");
  }

  /** @param {Layer | Placed} chosen */
  toggle(chosen) {
    const [key, turn] = entry(chosen);
    if (!this.#selected.delete(key)) this.#selected.set(key, turn);
    this.tell("selection");
  }

  /** @type {(name: string, detail?: unknown) => void} */
  tell(name, detail) {
    this.dispatchEvent(new CustomEvent(name, { detail }));
  }

  /** Reads the selected side again, unless the view already shows it as it is. */
  refresh() {
    if (this.#reading) return this.#queue;
    this.#reading = true;
    return this.inTurn(async () => {
      this.#reading = false;
      const { component, row, side } = store.selection;
      const view = this.view;
      const same = view?.component === component && view.row === row && view.side === side;
      if (same && view.revision === store.state.revision) return;
      try {
        this.#show(component ? await get("/api/design/view", { component, row, side }, { quiet: true }) : null, false);
      } catch (error) {
        if (!(error instanceof ApiError)) throw error;
        this.trouble = [error.message, error.hint].filter(Boolean).join("; ");
        if (error.code !== "offline") this.#show(null, false);
      }
    });
  }

  /**
   * Saves a change. `make` is called when the changes before it are done, so it sees their result.
   * @param {() => Edit | null | undefined | false} make
   * @param {{quiet?: boolean}} [options]
   */
  edit(make, options) {
    return this.inTurn(async () => {
      const edit = this.view && make();
      if (!edit || !this.view) return;
      const { component, row, side, version } = this.view;
      const done = await change("/api/design/edit", { component, row, side, version, ...edit }, options);
      const steady = STEADY.includes(edit.action);
      if (done.select && !steady) this.#selected = new Map(done.select.map((/** @type {number[]} */ at) => [at.join(), 0]));
      this.#show(done.view, steady);
      if (done.notes.length) toast(done.notes[0], { hint: done.notes.slice(1).join(" ") });
    });
  }

  /**
   * Saves a change whose addresses were read at `epoch`, unless they may by now mean other layers.
   * @type {(epoch: number, edit: Edit, options?: {quiet?: boolean}) => Promise<void>}
   */
  editAt(epoch, edit, options) {
    const hint = typeof edit.value === "string" ? `you had typed: ${edit.value}` : "make your change again";
    const refuse = () => void toast("the design changed before that could be saved", { error: true, hint });
    return this.edit(() => (epoch === this.epoch ? edit : refuse()), options);
  }

  /**
   * Runs work once all that was asked for before it is done.
   * @param {() => Promise<void>} work
   */
  inTurn(work) {
    this.#count(1);
    const done = this.#queue.then(work).finally(() => this.#count(-1));
    this.#queue = done.catch(() => {});
    return done;
  }

  /** @param {number} more */
  #count(more) {
    this.#waiting += more;
    this.tell("busy", this.#waiting > 0);
  }

  /** @type {(view: View | null, steady: boolean) => void} */
  #show(view, steady) {
    const before = this.view;
    const sameDesign = view?.component === before?.component && view?.side === before?.side && view?.files[0]?.name === before?.files[0]?.name;
    if (!sameDesign || (!steady && view?.version !== before?.version)) this.epoch += 1;
    if (!sameDesign) this.#selected.clear();
    this.view = view;
    this.#layers = view ? linked(view) : new Map();
    for (const key of this.#selected.keys()) if (this.#layers.get(key)?.removed ?? true) this.#selected.delete(key);
    this.tell("view");
    this.tell("selection");
  }
}

/** @type {(chosen: Layer | Placed) => [string, number]} */
function entry(chosen) {
  return "layer" in chosen ? [chosen.layer.at.join(), chosen.layer.placed.indexOf(chosen)] : [chosen.at.join(), 0];
}

/**
 * Joins up what the server sent as addresses and indexes, and lists the layers by address.
 * @param {View} view
 */
function linked(view) {
  const layers = new Map((view.root ? everyLayer(view.root) : []).map((layer) => [layer.at.join(), layer]));
  for (const layer of layers.values()) {
    layer.placed = [];
    layer.parent = layer.at.length ? (layers.get(layer.at.slice(0, -1).join()) ?? null) : null;
  }
  for (const placed of /** @type {any[]} */ (view.placed)) {
    placed.parent = view.placed[placed.parent] ?? null;
    placed.layer = layers.get(placed.at.join());
    placed.layer.placed.push(placed);
  }
  return layers;
}
