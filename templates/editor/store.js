// The one store: what the server last said of the game, and what is selected in it.

/**
 * @typedef {object} Component
 * @property {string} id
 * @property {string} title
 * @property {string} kind
 * @property {string} shape
 * @property {[number, number]} size in mm
 * @property {string} file that holds its table
 * @property {boolean} backs
 * @property {number} rows
 * @property {number} pieces
 */
/**
 * A place to bring into view: a cell (`row`, and `column` as an index), or a `line` of a `file`.
 * @typedef {{file?: string, line?: number | null, row?: number | null, column?: number | null}} Reveal
 */
/**
 * @typedef {object} Problem
 * @property {"error" | "warning" | "note"} severity
 * @property {string} message
 * @property {string | null} hint
 * @property {string} place
 * @property {string} excerpt
 * @property {number} pieces is how many designs it concerns
 * @property {{area: Area | null, component: string | null, row: number | null, reveal: Reveal} | null} target
 */
/**
 * @typedef {object} State
 * @property {string} version
 * @property {string | null} game is null on the start page
 * @property {string} revision changes at every save, wherever it was made
 * @property {string} title
 * @property {string} folder
 * @property {string} file is game.yaml's name
 * @property {Component[]} components
 * @property {number} pieces
 * @property {number | null} sheets
 * @property {Problem[]} problems
 * @property {number} errors
 * @property {number} warnings
 * @property {boolean} behind is true if the last save cannot be loaded, so an earlier one is on show
 * @property {boolean} checking is true while `sheets` and `problems` are still those of an earlier save
 * @property {string | null} undo
 * @property {string | null} redo
 */
/** @typedef {"overview" | "cards" | "design" | "box" | "rules" | "odds" | "play" | "print"} Area */
/**
 * @typedef {object} Selection
 * @property {Area} area
 * @property {string | null} component
 * @property {number} row is an index in the component's table, from 0
 * @property {"front" | "back"} side
 * @property {Reveal | null} reveal is a new object for each request, and is cleared by the next selection
 */

/** @type {State} */
const NO_GAME = {
  version: "", game: null, revision: "", title: "", folder: "", file: "", components: [], pieces: 0, sheets: null,
  problems: [], errors: 0, warnings: 0, behind: false, checking: false, undo: null, redo: null,
};

class Store {
  state = NO_GAME;
  /** @type {Selection} */
  selection = { area: "cards", component: null, row: 0, side: "front", reveal: null };
  /** @type {Set<() => void>} */
  #listeners = new Set();

  /** The selected component. */
  get component() {
    return this.state.components.find((each) => each.id === this.selection.component) ?? null;
  }

  /**
   * Call `listener` after every change. The result stops that.
   * @param {() => void} listener
   */
  subscribe(listener) {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  /**
   * Call `listener` now, and again whenever one of the values that `pick` lists has changed. The result stops that.
   * An area is in the page only while it is shown, so watch in `connectedCallback` and stop in `disconnectedCallback`.
   * @param {(store: Store) => unknown[]} pick
   * @param {() => unknown} listener
   */
  watch(pick, listener) {
    let seen = pick(this);
    const stop = this.subscribe(() => {
      const before = seen;
      seen = pick(this);
      if (seen.some((value, index) => value !== before[index])) listener();
    });
    listener();
    return stop;
  }

  /** @param {Partial<Selection>} changes */
  select(changes) {
    const other = changes.component !== undefined && changes.component !== this.selection.component;
    this.selection = { ...this.selection, ...(other && { row: 0, side: "front" }), reveal: null, ...changes };
    this.#tell();
  }

  /**
   * Take the server's state, unless a newer one overtook it on the way.
   * @param {State} state
   */
  receive(state) {
    const [session, number] = state.version.split(".");
    const [knownSession, known] = this.state.version.split(".");
    if (session === knownSession && Number(number) < Number(known)) return;
    if (!state.game) this.selection = { ...this.selection, side: "front" };
    this.state = { ...NO_GAME, ...state };
    const { components } = this.state;
    const component = this.component ?? components.find(({ kind }) => kind === "card") ?? components[0];
    const row = component?.id === this.selection.component ? Math.min(this.selection.row, component.rows - 1) : 0;
    this.selection = { ...this.selection, component: component?.id ?? null, row: Math.max(row, 0) };
    this.#tell();
  }

  #tell() {
    for (const listener of [...this.#listeners]) if (this.#listeners.has(listener)) listener();
  }
}

export const store = new Store();
